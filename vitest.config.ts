import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 30_000,
    hookTimeout: 30_000,
    // No test keeps state in a module, and loading discord.js once per file would double the run.
    isolate: false,
    chaiConfig: { truncateThreshold: 1_000 },
    // Much of the time goes in waiting on stand-ins and child processes.
    maxWorkers: 3,
  },
});
