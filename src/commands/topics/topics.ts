import type { Feature } from "../define.js";
import { add } from "./add.js";
import { list, listActions } from "./list.js";

export const topics: Feature = {
  name: "topics",
  description: "List and add your topics",
  example: "/topics list",
  subcommands: [list, add],
  implied: "list",
  actions: listActions,
};
