import { CallError, Code } from "./errors.js";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 2000;

/**
 * Runs `attempt` again after each lost link, for `patience` milliseconds since it last called
 * `succeeded`. One that had succeeded is also repeated if it has fallen too far behind.
 */
export async function persist<T>(
  attempt: (succeeded: () => void) => Promise<T>,
  patience: number,
  signal?: AbortSignal,
): Promise<T> {
  let pause = FIRST_PAUSE_MS;
  let lostAt: number | undefined;
  const passing = new Set([Code.UNAVAILABLE]);
  const succeeded = () => {
    pause = FIRST_PAUSE_MS;
    lostAt = undefined;
    passing.add(Code.RESOURCE_EXHAUSTED);
  };
  for (;;) {
    signal?.throwIfAborted();
    try {
      return await attempt(succeeded);
    } catch (error) {
      lostAt ??= performance.now();
      const passes = error instanceof CallError && passing.has(error.code);
      if (!passes || performance.now() - lostAt >= patience) throw error;
    }
    await new Promise((done) => setTimeout(done, pause * (1 - Math.random() / 2)));
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
  }
}
