import { defineConfig } from "vitest/config";

/** Tests run most code too briefly to repay optimising it, and leave no core free. Each V8 has flags of its own. */
const SHORT_JOBS = [
  "--interrupt-budget=1500000",
  "--max-bytecode-size-for-early-opt=0",
  "--single-threaded-gc",
  "--min-semi-space-size=32",
];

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
    execArgv: process.versions.node.startsWith("20.") ? SHORT_JOBS : [],
    // The tests run the build as it ships in dist/, and reach inner parts in build/.
    server: { deps: { external: [/\/(dist|build)\//, /plain-\w+\.js/] } },
  },
});
