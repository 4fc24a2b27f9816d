import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { isArena } from "../drawing/hints.js";
import { Scene } from "../drawing/scene.js";
import { Problem } from "../parts/failure.js";
import { outcome } from "../words.js";
import { ArcadeControls } from "./arcade.js";
import { Choices } from "./choices.js";
import { SeatClock } from "./clock.js";
import type { Following } from "./following.js";
import { usePicker } from "./picker.js";
import { MuteButton } from "./sound.js";

function statusOf({ sight, seat }: Following, labels: string[]): string {
  if (sight.ended) return outcome(sight.ended, labels, sight.seat);
  if (!seat) return "Watching live";
  if (seat.unseated) return "This seat is now played elsewhere. Reload to take it back.";
  if (isArena(sight.view.schema)) return "Playing";
  return seat.turn ? "Your move" : "Waiting for the others";
}

function ResignButton({ resign }: { resign: () => void }) {
  const [sure, setSure] = useState(false);
  return (
    <button
      type="button"
      onClick={() => (sure ? resign() : setSure(true))}
      onBlur={() => setSure(false)}
    >
      {sure ? "Really resign?" : "Resign"}
    </button>
  );
}

function Log({ lines }: { lines: Following["log"] }) {
  if (lines.length === 0) return null;
  return (
    <ol class="log" aria-label="Events">
      {lines.map(({ number, text }) => (
        <li key={number}>{text}</li>
      ))}
    </ol>
  );
}

interface StageProps {
  following: Following;
  labels: string[];
  /** They go beside the scene. */
  children?: ComponentChildren;
}

/** A live match, with all that it takes to play a seat. */
export function Stage({ following, labels, children }: StageProps) {
  const { sight, seat, log } = following;
  const { view } = sight;
  const arcade = isArena(view.schema);
  const stage = useRef<HTMLDivElement>(null);
  // An answer closes the turn before the server says anything, and that must show at once.
  const [, redraw] = useState(0);
  const picker = usePicker(arcade ? undefined : seat, () => redraw((count) => count + 1));
  const plays = seat && !seat.ended && !seat.unseated;
  const named = useMemo(
    () => labels.map((label, at) => (at === sight.seat ? "You" : label)),
    [labels],
  );
  const notes = named.slice(0, 12).flatMap((label, at) => {
    return [...view.notes(at)].map(([key, value]) => ({ title: `${label}, ${key}`, value }));
  });
  return (
    <div class={`stage${plays ? " played" : ""}`} ref={stage}>
      <Scene
        view={view}
        seat={sight.seat}
        labels={named}
        picks={plays ? picker.picks : undefined}
      />
      <aside>
        <div class="status">
          <p role="status">{statusOf(following, labels)}</p>
          {seat && <SeatClock seat={seat} />}
        </div>
        <Problem error={seat?.refusal} />
        {plays &&
          (arcade ? (
            <ArcadeControls seat={seat} stage={stage} />
          ) : (
            <Choices seat={seat} picker={picker} />
          ))}
        {children}
        <p class="row">
          <MuteButton schema={view.schema} />
          {plays && <ResignButton resign={() => seat.resign()} />}
        </p>
        {notes.map(({ title, value }) => (
          <p key={title} class="note">
            <b>{title}</b> {value}
          </p>
        ))}
        <Log lines={log} />
      </aside>
    </div>
  );
}
