const SESSION_ID = /^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$/i;

export const isSessionId = (text: string): boolean => SESSION_ID.test(text);

/** The session whose Bash tool or hook ran this process. */
export const callingSessionId = (): string | undefined => process.env.CLAUDE_CODE_SESSION_ID || undefined;
