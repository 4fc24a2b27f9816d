import { useLayoutEffect, useRef } from "preact/hooks";

/** Whether the key belongs to a shortcut, or to the field that has the focus. */
export function isSpokenFor(event: KeyboardEvent): boolean {
  const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
  return typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
}

/** What keys do anywhere on the page, by `KeyboardEvent.key`. */
export function useKeys(deeds: Record<string, (() => void) | undefined>): void {
  const latest = useRef(deeds);
  latest.current = deeds;
  useLayoutEffect(() => {
    const hear = (event: KeyboardEvent) => {
      const deed = latest.current[event.key];
      const presses = event.key === " " && event.target instanceof HTMLButtonElement;
      if (!deed || presses || isSpokenFor(event)) return;
      event.preventDefault();
      deed();
    };
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  }, []);
}
