import type { Seat } from "odeon-web";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { arenaSize } from "../drawing/arena.js";
import { isSpokenFor } from "../keys.js";
import { listed } from "../words.js";
import { Gamepad } from "./gamepad.js";

// By `KeyboardEvent.code`, which goes by a key's place and not by the layout.
const KEYS = new Map([
  ["left", { face: "←", codes: ["ArrowLeft", "KeyA"] }],
  ["up", { face: "↑", codes: ["ArrowUp", "KeyW"] }],
  ["down", { face: "↓", codes: ["ArrowDown", "KeyS"] }],
  ["right", { face: "→", codes: ["ArrowRight", "KeyD"] }],
  ["fire", { face: "Space", codes: ["Space"] }],
  ["jump", { face: "Z", codes: ["KeyZ"] }],
  ["use", { face: "X", codes: ["KeyX"] }],
  ["click", { face: "C", codes: ["KeyC"] }],
]);

function listen(pad: Gamepad, seat: Seat, arena: HTMLElement, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent) => {
    const key = pad.keys.find((each) => KEYS.get(each)?.codes.includes(event.code));
    const down = event.type === "keydown";
    const isOurs = !isSpokenFor(event);
    // An arrow that the game does not use must not scroll it away either.
    if (isOurs && (key || event.code.startsWith("Arrow"))) event.preventDefault();
    if (key && (isOurs || !down)) pad.hold(key, down);
  };
  const onPointer = (event: PointerEvent) => {
    const [width, height] = arenaSize(seat.view.schema);
    const box = arena.getBoundingClientRect();
    if (event.type === "pointerdown") arena.setPointerCapture(event.pointerId);
    pad.point(
      ((event.clientX - box.x) * width) / box.width,
      ((event.clientY - box.y) * height) / box.height,
    );
    // A finger cannot point without pressing, so it fires only by the button.
    const key = pad.keys.includes("click") ? "click" : event.pointerType === "mouse" && "fire";
    if (key && event.type !== "pointermove") pad.hold(key, event.type === "pointerdown");
  };
  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", onKey, { signal });
  addEventListener("blur", () => pad.releaseAll(), { signal });
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    arena.addEventListener(type, onPointer, { signal });
  }
}

/** Keys, the pointer over the arena in `stage`, and buttons for fingers. */
export function ArcadeControls({
  seat,
  stage,
}: {
  seat: Seat;
  stage: RefObject<HTMLElement | null>;
}) {
  const pad = useMemo(() => new Gamepad(seat), [seat]);
  useLayoutEffect(() => {
    const stop = new AbortController();
    const arena = stage.current?.querySelector<HTMLElement>(".arena");
    if (arena) listen(pad, seat, arena, stop.signal);
    return () => stop.abort();
  }, [pad]);
  useLayoutEffect(() => pad.flush());

  const shown = [...KEYS].filter(([key]) => pad.keys.includes(key));
  const means = [shown.length > 0 && "these keys", pad.points && "the pointer"];
  return (
    <fieldset class="choices gamepad">
      <legend>
        Play with {listed.format(means.filter((each) => each !== false)) || "patience"}
      </legend>
      {shown.map(([key, { face }]) => (
        <button
          key={key}
          type="button"
          aria-label={key}
          tabIndex={-1}
          onPointerDown={() => pad.hold(key, true)}
          onPointerUp={() => pad.hold(key, false)}
          onPointerLeave={() => pad.hold(key, false)}
          onContextMenu={(event) => event.preventDefault()}
        >
          {face} {/\w/.test(face) && <small>{key}</small>}
        </button>
      ))}
    </fieldset>
  );
}
