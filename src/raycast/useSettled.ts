import { useCallback, useEffect, useRef } from "react";

/** A stable function that gives the value once loading has ended, so that no action works on half a list. */
export function useSettled<Value>(value: Value, isLoading: boolean): () => Promise<Value> {
  const state = useRef({ value, isLoading, waiting: [] as ((value: Value) => void)[] }).current;
  useEffect(() => {
    Object.assign(state, { value, isLoading });
    if (!isLoading) for (const resolve of state.waiting.splice(0)) resolve(value);
  });
  return useCallback(
    () => new Promise((resolve) => (state.isLoading ? state.waiting.push(resolve) : resolve(state.value))),
    [state],
  );
}
