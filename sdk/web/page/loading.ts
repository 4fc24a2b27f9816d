import { useEffect, useRef, useState } from "preact/hooks";
import { client } from "./server.js";

export interface Loaded<T> {
  value?: T | undefined;
  error?: unknown;
}

type Task<T> = (signal: AbortSignal, show: (value: T) => void) => Promise<T | undefined>;

/**
 * Runs a task whenever `keys` change, and again after a lost link. Gives what it last showed or
 * returned. With `keep`, the old value stands while the new one loads.
 */
export function useLoad<T>(task: Task<T>, keys: unknown[], { keep = false } = {}): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { keys: unknown[] }>({ keys });
  useEffect(() => {
    const stop = new AbortController();
    const set = (loaded: Loaded<T>) => stop.signal.aborted || setState({ ...loaded, keys });
    const attempt = async (succeeded: () => void) => {
      const value = await task(stop.signal, (shown) => {
        succeeded();
        set({ value: shown });
      });
      if (value !== undefined) set({ value });
    };
    client.persist(attempt, stop.signal).catch((error) => set({ error }));
    return () => stop.abort();
  }, keys);
  return keep || state.keys.every((key, at) => key === keys[at]) ? state : {};
}

/**
 * Shows what `task` gives, again and again while the tab is in sight. With a `version`, only when
 * that has changed.
 */
export function usePoll<T>(
  task: (signal: AbortSignal) => Promise<T>,
  keys: unknown[],
  version?: string | number,
): Loaded<T> {
  const latest = useRef(version);
  latest.current = version;
  return useLoad<T>(async (signal, show) => {
    let shown: typeof version;
    while (!signal.aborted) {
      const isStale = shown === undefined || shown !== latest.current;
      shown = latest.current;
      if (isStale) show(await task(signal));
      await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 1500));
    }
    return undefined;
  }, keys);
}

/** For a button: whether its work is under way, and how that last failed. */
export function useWork(): [
  (work: () => Promise<void>) => void,
  { busy: boolean; error?: unknown },
] {
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  const run = (work: () => Promise<void>) => {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error) => setState({ busy: false, error }),
    );
  };
  return [run, state];
}
