// The drawing process. It holds MathJax and nothing else of the bot, so it stays small and waits behind no import.
import { createBirpc } from "birpc";
import type { Sheet, SheetPiece } from "../../charts/sheet.js";
import { drawSheet } from "../../charts/sheet.js";
import { measureKeptBytes } from "./resident-size.js";

export type DrawerFunctions = typeof functions;

const functions = {
  draw: async (lines: SheetPiece[][]): Promise<{ sheet: Sheet; residentBytes: number }> => ({
    sheet: await drawSheet(lines),
    residentBytes: await measureKeptBytes(),
  }),
};

createBirpc(functions, {
  post: (data) => process.connected && process.send?.(data),
  on: (listener) => process.on("message", listener),
});
process.on("disconnect", () => process.exit());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
