import { defineConfig } from "vitest/config";

export default defineConfig({
  root: import.meta.dirname,
  test: {
    include: [process.env.VITEST_INSTALL_PREFIXES ? "install/*.test.mjs" : "*.test.mjs"],
    setupFiles: ["../support/isolate.mjs"],
    // Each test keeps several Claude Code processes busy.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 90_000,
  },
});
