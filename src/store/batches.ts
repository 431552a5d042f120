import type { Rows } from "./rows.js";
import { createRows } from "./rows.js";
import { batches } from "./schema/topics.js";

export const batchRows: Rows<typeof batches> = createRows(batches);
