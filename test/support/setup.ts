import fc from "fast-check";
import { afterEach } from "vitest";
import { Refusal } from "../../src/core/refusal.js";
import { english } from "../../src/language/translator.js";
import { runCleanups } from "./cleanup.js";

fc.configureGlobal({ seed: 20261225 });
afterEach(runCleanups);

// A refusal holds a code, and tests check what a student would read.
Object.defineProperty(Refusal.prototype, "message", {
  configurable: true,
  get() {
    return english.textOf(this.reason);
  },
});
