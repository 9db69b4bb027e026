// Run by run.sh, which has installed Recap under a prefix for each way.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { createWorld } from "../harness/world.mjs";

it.each(["tarball", "git"])(
  "installed from %s, it lists sessions and installs a plugin that outlives it",
  async (way) => {
    const prefix = path.join(process.env.VITEST_INSTALL_PREFIXES, way);
    const world = await createWorld();
    const { home } = world;
    const recap = async (...args) =>
      (await promisify(execFile)(path.join(prefix, "bin", "recap"), args, { env: home.env, cwd: home.path })).stdout;

    home.session().exchange("Fix the leak");
    expect(await recap()).toContain("Fix the leak");
    await recap("memory", "remember", "--global", "Always use pnpm");
    await recap("plugin", "install");
    expect(await recap("doctor")).toMatch(/✓ Plugin/);

    fs.rmSync(prefix, { recursive: true });
    const { body } = await (await world.start("shop")).say("Hello");
    expect(JSON.stringify(body)).toContain("Always use pnpm");
  },
);
