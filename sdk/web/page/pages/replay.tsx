import { readEvent } from "odeon-web";
import { GameRunner } from "odeon-web/v1/game_runner";
import { Replays } from "odeon-web/v1/replays";
import { useEffect, useRef, useState } from "preact/hooks";
import { isArena, paceOf } from "../drawing/hints.js";
import { Scene } from "../drawing/scene.js";
import { useLoad, useWork } from "../loading.js";
import { go, linkTo, useTitle } from "../location.js";
import { Failure, Problem } from "../parts/failure.js";
import { Select } from "../parts/fields.js";
import { MatchFacts } from "../parts/match_table.js";
import { Shareable, saveFile } from "../parts/sharing.js";
import { seatOptions } from "../playing/seating.js";
import { MuteButton, playSounds } from "../playing/sound.js";
import { tokenFor } from "../playing/tickets.js";
import { Chart } from "../replay/chart.js";
import { PlayOn } from "../replay/play_on.js";
import { MoveList, StepReport } from "../replay/step_report.js";
import { Tape } from "../replay/tape.js";
import { Transport } from "../replay/transport.js";
import { allPages, client } from "../server.js";
import { outcome, seatLabels, titled } from "../words.js";

const USUAL_PACE = 1.5;

async function download(matchId: string): Promise<void> {
  const options = { token: tokenFor(matchId) };
  const pages = await allPages((pageToken) =>
    client.call(Replays.method.exportReplays, { matchId, pageToken }, options),
  );
  const parts = pages.map(({ data }) => new Uint8Array(data));
  saveFile(`${matchId}.replay`, parts);
}

function Player({
  tape,
  first,
  setViewer,
}: {
  tape: Tape;
  first: number;
  setViewer: (viewer: string) => void;
}) {
  const { match, schema, lastStep, viewer } = tape;
  const [step, seek] = useState(Math.min(first, lastStep));
  const [work, { busy, error: failed }] = useWork();
  const { value: frame, error } = useLoad((signal) => tape.at(step, signal), [tape, step], {
    keep: true,
  });
  const link = linkTo(["replays", match.id], {
    step: step > 0 ? `${step}` : undefined,
    as: viewer === "referee" ? undefined : viewer,
  });
  // Browsers limit how often the address may change.
  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, "", link), 200);
    return () => clearTimeout(timer);
  }, [link]);
  const heard = useRef(step);
  useEffect(() => {
    if (frame?.step.step === heard.current + 1) {
      playSounds(
        schema,
        frame.step.events.map((event) => readEvent(schema, event)),
      );
    }
    heard.current = frame?.step.step ?? step;
  }, [frame]);
  if (!frame) return <Failure error={error} />;

  const labels = seatLabels(match);
  const viewers: [string, string][] = [
    ["referee", "The referee, who sees all"],
    ["public", "The public"],
    ...seatOptions(schema).map(([at, name]): [string, string] => [
      at,
      `${labels[Number(at)]} (${name})`,
    ]),
  ];
  return (
    <div class="stage">
      <Scene view={frame.view} seat={tape.seat} labels={labels} />
      <aside>
        <div class="status">
          <p>{match.result && outcome(match.result, labels)}</p>
        </div>
        <Transport
          step={step}
          lastStep={lastStep}
          pace={paceOf(schema) || USUAL_PACE}
          seek={seek}
        />
        <Select label="As seen by" value={viewer} options={viewers} set={setViewer} />
        <StepReport frame={frame} labels={labels} />
        <Chart tape={tape} step={step} seek={seek} />
        {!isArena(schema) && <MoveList frame={frame} seek={seek} />}
        <PlayOn tape={tape} frame={frame} />
        <Shareable label="Link to this step" url={location.origin + link} />
        <p class="row">
          <button type="button" disabled={busy} onClick={() => work(() => download(match.id))}>
            Download
          </button>
          <MuteButton schema={schema} />
        </p>
        <Problem error={failed} />
      </aside>
    </div>
  );
}

export function ReplayPage({ id, query }: { id: string; query: URLSearchParams }) {
  const [viewer, setViewer] = useState(query.get("as") ?? "referee");
  const { value: tape, error } = useLoad(
    async (signal) => {
      const options = { signal, token: tokenFor(id) };
      const { match } = await client.call(GameRunner.method.getMatch, { matchId: id }, options);
      if (match?.result) return Tape.open(id, viewer, signal);
      go(linkTo(["matches", id]), { replace: true });
      return undefined;
    },
    [id, viewer],
    { keep: true },
  );
  useTitle(`${titled(tape?.match.game ?? "a")} replay`);
  if (!tape) return <Failure error={error} />;
  const first = Math.max(0, Math.floor(Number(query.get("step"))) || 0);
  return (
    <>
      <h1>{titled(tape.match.game)}, replayed</h1>
      <MatchFacts match={tape.match} />
      <Player tape={tape} first={first} setViewer={setViewer} />
    </>
  );
}
