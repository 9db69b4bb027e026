// Runs before every test file, so that no test can reach the developer's own home, terminal or Claude Code.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

const KEPT_VARIABLES = /^(PATH|CI|NODE_ENV|VITEST.*)$/;

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "recap-")));
for (const name of Object.keys(process.env)) if (!KEPT_VARIABLES.test(name)) delete process.env[name];
Object.assign(process.env, {
  HOME: root,
  CLAUDE_CONFIG_DIR: path.join(root, ".claude"),
  TMPDIR: root,
  TMUX_TMPDIR: root,
  TZ: "UTC",
  LANG: "C.UTF-8",
});

fc.configureGlobal({ seed: 20270102 });
afterAll(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
