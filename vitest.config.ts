import { defineConfig } from "vitest/config";

/** It replaces a module, which must not reach the other files. */
const PSEUDO_LANGUAGE = "test/language/pseudo.test.ts";

export default defineConfig({
  test: {
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 30_000,
    hookTimeout: 30_000,
    chaiConfig: { truncateThreshold: 1_000 },
    // Much of the time goes in waiting on stand-ins and child processes.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        // No test keeps state in a module, and loading discord.js once per file would double the run.
        test: { name: "shared", include: ["test/**/*.test.ts"], exclude: [PSEUDO_LANGUAGE], isolate: false },
      },
      { extends: true, test: { name: "isolated", include: [PSEUDO_LANGUAGE] } },
    ],
  },
});
