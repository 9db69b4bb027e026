const RAYCAST = [
  "ASSETS_PATH",
  "COMMAND_NAME",
  "EXTENSION_NAME",
  "FAVICON_PROVIDER",
  "SUPPORT_PATH",
  "NODE_ENV",
  "NODE_PATH",
  "LC_ALL",
];

// Named one by one, because the user's own settings (CLAUDE_CODE_USE_BEDROCK and the like) share the prefix.
const CLAUDE_SESSION = [
  "AI_AGENT",
  "CLAUDECODE",
  "CLAUDE_CODE_CHILD_SESSION",
  "CLAUDE_CODE_ENTRYPOINT",
  "CLAUDE_CODE_EXECPATH",
  "CLAUDE_CODE_SESSION_ID",
  "CLAUDE_CODE_SSE_PORT",
  "CLAUDE_CONFIG_DIR",
  "CLAUDE_EFFORT",
  "CLAUDE_ENV_FILE",
  "CLAUDE_PID",
  "CLAUDE_PROJECT_DIR",
];
const PREFIXES = /^(RAYCAST_|CLAUDE_PLUGIN_|CLAUDE_CODE_(SESSION|MESSAGING)_)/;

/** Whether a variable of `env` describes the Raycast or Claude Code process that started us. */
export function isInherited(name: string, env: NodeJS.ProcessEnv): boolean {
  // Claude Code turns git's editor off for its own commands. Any other value is the user's.
  if (name === "GIT_EDITOR") return env[name] === "true";
  return RAYCAST.includes(name) || CLAUDE_SESSION.includes(name) || PREFIXES.test(name);
}
