import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    // Installing needs the network and a minute, so it has a run of its own.
    include: [mode === "install" ? "test/install.check.ts" : "test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Many tests wait on child processes, so even two cores have room for more than one file.
    maxWorkers: 3,
    // The tests run the build as it ships, which threads and WebAssembly need.
    server: { deps: { external: [/\/dist\//, /plain-\w+\.js/] } },
  },
}));
