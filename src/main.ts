#!/usr/bin/env node

import { setFlagsFromString } from "node:v8";
import { asTyped } from "./cli/command-name.js";
import { OperatorError } from "./core/operator-error.js";
import { Refusal } from "./core/refusal.js";

// On a roomy machine V8 lets garbage grow to several times the live heap. These keep it near, and must precede
// the loading of the program, which would grow the young generation for good.
setFlagsFromString("--semi-space-growth-factor=1");
setFlagsFromString("--heap-growing-percent=25");

// The database, its backups and exports hold students' marks, so no other user of the machine may read them.
process.umask(0o077);

// A reader that stops early, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const { english } = await import("./language/translator.js");

/** Node would print the whole error, and an SDK's can hold a token. */
function report(error: unknown): void {
  const { code, message, stack } = Object(error);
  if (error instanceof OperatorError) console.error(`ebbing: ${asTyped(message)}`);
  else if (error instanceof Refusal) console.error(`ebbing: ${english.textOf(error.reason)}`);
  else if (/^SQLITE_(BUSY|FULL|IOERR|READONLY|CORRUPT)/.test(code))
    console.error(`ebbing: Nothing was saved: ${message} (${code}).`);
  else console.error(stack ?? String(error));
  process.exitCode = 1;
}

process.on("uncaughtException", (error) => {
  report(error);
  process.exit();
});

const { createProgram } = await import("./cli/program.js");
await createProgram().parseAsync().catch(report);
// An SDK's sockets can outlive it, so the process ends once its output has gone.
process.stdout.write("", () => process.stderr.write("", () => process.exit()));
