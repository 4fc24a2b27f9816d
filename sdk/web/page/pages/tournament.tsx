import { Format, type Tournament, Tournaments } from "odeon-web/v1/tournaments";
import { useLoad } from "../loading.js";
import { linkTo, useTitle } from "../location.js";
import { Failure } from "../parts/failure.js";
import { client } from "../server.js";
import { Bracket } from "../tournament/bracket.js";
import { CrossTable } from "../tournament/cross_table.js";
import { Games } from "../tournament/games.js";
import { SequentialTest, Standings } from "../tournament/standings.js";
import { formatText, progressText } from "../tournament/summary.js";
import { titled } from "../words.js";

export function TournamentPage({ name }: { name: string }) {
  useTitle(name);
  const { value: tournament, error } = useLoad<Tournament>(
    async (signal, show) => {
      const frames = client.stream(Tournaments.method.watchTournament, { name }, { signal });
      for await (const { updates } of frames) updates.slice(-1).forEach(show);
      return undefined;
    },
    [name],
  );
  if (!tournament) return <Failure error={error} />;
  const { game, gamesDone, gamesPlanned, remark, sprt, standings, format } = tournament;
  return (
    <>
      <h1>{name}</h1>
      <p class="subtitle">
        <a href={linkTo(["games", game])}>{titled(game)}</a> · {formatText(tournament)} ·{" "}
        {progressText(tournament)}{" "}
        {gamesDone < gamesPlanned && (
          <progress value={gamesDone} max={gamesPlanned} aria-label="Games played" />
        )}
      </p>
      {remark && <p class="panel">{remark}</p>}
      {sprt && <SequentialTest test={sprt} />}
      <h2>Standings</h2>
      <Standings standings={standings} />
      {format === Format.KNOCKOUT && <Bracket tournament={tournament} />}
      <div class={standings.length > 4 ? "" : "split"}>
        <CrossTable tournament={tournament} />
        <Games tournament={tournament} />
      </div>
    </>
  );
}
