import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    tags: [{ name: "slow", description: "Left out of npm test; npm run test:slow runs them.", timeout: 600_000 }],
    globalSetup: "test/support/fresh-build.js",
    setupFiles: "test/support/setup.ts",
    // Files in one process share its solvers and its compiled code.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests wait on child processes, so even two cores have room for more than one file.
    maxWorkers: 3,
    // The tests run the build as it ships in dist/, and reach inner parts in build/.
    server: { deps: { external: [/\/(dist|build)\//, /plain-\w+\.js/] } },
  },
});
