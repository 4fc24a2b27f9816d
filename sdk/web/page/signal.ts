import { useLayoutEffect, useState } from "preact/hooks";

/** A value outside any component, which redraws those that use it. */
export class Signal<T> {
  readonly #listeners = new Set<(value: T) => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set value(value: T) {
    this.current = value;
    for (const listener of this.#listeners) listener(value);
  }

  subscribe(listener: (value: T) => void): () => void {
    this.#listeners.add(listener);
    listener(this.current);
    return () => this.#listeners.delete(listener);
  }
}

export function useSignal<T>(signal: Signal<T>): T {
  const [, set] = useState(signal.value);
  useLayoutEffect(() => signal.subscribe(set), [signal]);
  return signal.value;
}
