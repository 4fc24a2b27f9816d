import { readEvent } from "odeon-web";
import { useLayoutEffect, useRef } from "preact/hooks";
import { happenings } from "../playing/following.js";
import { lapse } from "../words.js";
import type { Frame } from "./tape.js";

const MOST_SHOWN = 12;

/** What was played at this step, how long it took, what the bots noted, and what came of it. */
export function StepReport({ frame: { view, step }, labels }: { frame: Frame; labels: string[] }) {
  const events = step.events.map((event) => readEvent(view.schema, event));
  return (
    <section class="report" aria-label="This step">
      {step.step === 0 && <p>The start.</p>}
      {step.moves.slice(0, MOST_SHOWN).map(({ seat, move, chargedMicros, late, opening }) => (
        <p key={seat}>
          {labels[seat]}: <b>{move || "declined"}</b>{" "}
          <small>
            {opening
              ? "from the opening"
              : `${late ? "late, after" : "thought for"} ${lapse(Number(chargedMicros) / 1e6)}`}
          </small>
        </p>
      ))}
      {step.notes.slice(0, 4 * MOST_SHOWN).map(({ subject, key, value }) => (
        <p key={`${subject.value} ${key}`} class="note">
          <b>
            {labels[subject.value ?? 0]}, {key}
          </b>{" "}
          {value}
        </p>
      ))}
      {happenings(view, events, step.moves.length === 0)
        .slice(0, MOST_SHOWN)
        .map((text, at) => (
          <p key={at}>
            <small>{text}</small>
          </p>
        ))}
    </section>
  );
}

/** The moves near this step, each a way to its own. */
export function MoveList({
  frame: { step, around },
  seek,
}: {
  frame: Frame;
  seek: (step: number) => void;
}) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=step]");
    if (current) list.current?.scrollTo(0, current.offsetTop - 48);
  }, [step]);
  const played = around.filter(({ moves }) => moves.length > 0);
  if (played.length === 0) return null;
  return (
    <ol class="moves" aria-label="Moves" ref={list}>
      {played.map(({ step: number, moves }) => (
        <li key={number}>
          <button
            type="button"
            tabIndex={-1}
            aria-current={number === step.step && "step"}
            onClick={() => seek(number)}
          >
            <small>{number}</small>{" "}
            {moves
              .slice(0, 3)
              .map(({ move }) => move || "–")
              .join(", ")}
          </button>
        </li>
      ))}
    </ol>
  );
}
