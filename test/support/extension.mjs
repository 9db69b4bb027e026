import { afterEach } from "vitest";
import { FAKE_CLOCK } from "./machine.mjs";
import { closeAll, openCommand, runTool } from "./raycast/index.mjs";

afterEach(closeAll);

function optionsFor(home, { preferences, ...options }) {
  return {
    home: home.path,
    env: home.env,
    preload: [FAKE_CLOCK],
    preferences: { terminal: "tmux", ...preferences },
    ...options,
  };
}

/** Opens a command of the built extension in a home, and waits until it has loaded. */
export async function openIn(home, name, options = {}) {
  const app = await openCommand(name, optionsFor(home, options));
  await app.loaded();
  return app;
}

export const runToolIn = (home, name, input, options = {}) => runTool(name, input, optionsFor(home, options));

export const titlesOf = ({ rows }) => rows.map((row) => row.title);

export const tagsOf = (row) => row.accessories.flatMap(({ tag }) => tag ?? []);

export const failureIn = (app) => app.toasts.findLast(({ style }) => /failure/i.test(style));
