import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.mjs"],
    exclude: ["test/e2e/**"],
    setupFiles: ["test/support/isolate.mjs"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
