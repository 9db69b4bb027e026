import raycast from "@raycast/eslint-config";
import { defineConfig, globalIgnores } from "eslint/config";

export default defineConfig([
  globalIgnores(["dist/", "assets/claude-plugin/plugin/cli/", "raycast-env.d.ts"]),
  ...raycast,
]);
