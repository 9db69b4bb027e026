// Measured inside the worker, so that starting the host and talking to it do not count.
import v8 from "node:v8";

const TICK_MS = 2;

const timings = {
  /** Reading and evaluating the bundle. This and the next three count from the start of that. */
  bundleMs: undefined,
  firstRowsMs: undefined,
  commitMs: undefined,
  /** To the commit that ended loading. */
  loadedMs: undefined,
  /** `{ text, commitMs, loadedMs }`, each counted from its keystroke. */
  keystrokes: [],
  /** After the bundle has loaded. Describing a large screen, as `until` keeps doing, is a stall too. */
  longestStallMs: 0,
  /** Sampled between tasks, garbage included. */
  peakHeapMb: 0,
};

let loadStart;
/** The opening or the latest keystroke. */
let latest;
let lastTick;

export function timeLoading(load) {
  loadStart = performance.now();
  latest = { start: loadStart, result: timings };
  const loaded = load();
  lastTick = performance.now();
  timings.bundleMs = lastTick - loadStart;
  setInterval(tick, TICK_MS).unref();
  return loaded;
}

export function noteKeystroke(text) {
  latest = { start: performance.now(), result: { text } };
  timings.keystrokes.push(latest.result);
}

export function noteCommit({ isLoading, hasRows }) {
  const now = performance.now();
  const { start, result } = latest;
  if (hasRows) timings.firstRowsMs ??= now - loadStart;
  result.commitMs ??= now - start;
  // A view may commit once more with its old rows before an effect starts the loading.
  result.loadedMs = isLoading ? undefined : (result.loadedMs ?? now - start);
}

export function readTimings() {
  if (lastTick) tick();
  return timings;
}

function tick() {
  const now = performance.now();
  timings.longestStallMs = Math.max(timings.longestStallMs, now - lastTick - TICK_MS);
  timings.peakHeapMb = Math.max(timings.peakHeapMb, v8.getHeapStatistics().used_heap_size / 2 ** 20);
  lastTick = now;
}
