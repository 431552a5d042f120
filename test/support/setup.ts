import fc from "fast-check";
import { afterEach } from "vitest";
import { runCleanups } from "./cleanup.js";

fc.configureGlobal({ seed: 20261225 });
afterEach(runCleanups);
