import { desc } from "drizzle-orm";
import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { nicknames } from "./schema/topics.js";

export const nicknameRows: Rows<typeof nicknames> = createRows(nicknames, {
  order: [desc(nicknames.entryId)],
  key: [nicknames.entryId],
});
