import { End } from "odeon-web/v1/match";
import { useState } from "preact/hooks";
import { turnAttribute } from "../drawing/hints.js";
import { useWork } from "../loading.js";
import { Problem } from "../parts/failure.js";
import { startMatch } from "../playing/new_match.js";
import { type Seating, SeatingFields } from "../playing/seating.js";
import type { Frame, Tape } from "./tape.js";

/** Forks the match at this step. */
export function PlayOn({ tape, frame: { step, view } }: { tape: Tape; frame: Frame }) {
  const { schema, match, lastStep } = tape;
  const [chosen, choose] = useState<Seating>();
  const [work, { busy, error }] = useWork();
  const toMove = (view.integer(turnAttribute(schema)) || 1) - 1;
  const seating = chosen ?? { seat: tape.seat ?? toMove, opponent: "strong" };
  const isOver =
    step.step === lastStep && [End.FINISHED, End.TRUNCATED].includes(match.result?.end ?? 0);
  const request = { fork: { matchId: match.id, step: step.step } };
  return (
    <div class="row panel">
      <SeatingFields schema={schema} seating={seating} set={choose} />
      <button
        type="button"
        disabled={busy || isOver}
        onClick={() => work(() => startMatch({ request, schema, ...seating }))}
      >
        Play on from here
      </button>
      <Problem error={error} />
    </div>
  );
}
