#!/usr/bin/env node
import { createProgram } from "./cli/program.js";
import { Refusal } from "./parsing/refusal.js";

// A reader that stops early, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

/** Node would print the whole error, and an SDK's can hold a token. */
function report(error: unknown): void {
  const { code, message, stack } = Object(error);
  if (error instanceof Refusal) console.error(`ebbing: ${message}`);
  else if (/^SQLITE_(BUSY|FULL|IOERR|READONLY|CORRUPT)/.test(code))
    console.error(`ebbing: Nothing was saved: ${message} (${code}).`);
  else console.error(stack ?? String(error));
  process.exitCode = 1;
}

process.on("uncaughtException", (error) => {
  report(error);
  process.exit();
});

await createProgram().parseAsync().catch(report);
// An SDK's sockets can outlive it, so the process ends once its output has gone.
process.stdout.write("", () => process.stderr.write("", () => process.exit()));
