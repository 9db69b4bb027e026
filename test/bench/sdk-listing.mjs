// The peer for listings: prints the newest N sessions (all, without an argument) and how long the call itself took.
import { listSessions } from "@anthropic-ai/claude-agent-sdk";

const options = process.argv[2] ? { limit: Number(process.argv[2]) } : {};
const start = performance.now();
const sessions = await listSessions(options);
console.log(JSON.stringify({ callMs: performance.now() - start, sessions }));
