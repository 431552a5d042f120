import type { Feature } from "../define.js";
import { add } from "./add.js";
import { editActions, editCommands } from "./edit.js";
import { list, listActions } from "./list.js";

export const topics: Feature = {
  name: "topics",
  description: "List, add, rename, merge or archive your topics",
  example: "/topics list",
  subcommands: [list, add, ...editCommands],
  implied: "list",
  actions: [...listActions, ...editActions],
};
