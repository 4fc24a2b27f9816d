import { Stage, type Tournament, type TournamentGame, Tournaments } from "odeon-web/v1/tournaments";
import { usePoll } from "../loading.js";
import { allPages, client } from "../server.js";
import { points } from "./summary.js";

/** Each entrant's points. With one it is a bye, and with none it is still to come. */
type Tie = Map<string, number>;

async function gamesOf(name: string, signal: AbortSignal): Promise<TournamentGame[]> {
  const pages = await allPages((pageToken) =>
    client.call(
      Tournaments.method.listTournamentGames,
      { name, pageToken, pageSize: 1000 },
      { signal },
    ),
  );
  return pages.flatMap((page) => page.games);
}

function tiesIn(games: TournamentGame[]): Tie[] {
  const byEntrant = new Map<string, Tie>();
  for (const { entrants, points } of games) {
    const tie = byEntrant.get(entrants[0] ?? "") ?? new Map();
    for (const [seat, name] of entrants.entries()) {
      tie.set(name, (tie.get(name) ?? 0) + (points[seat] ?? 0));
      byEntrant.set(name, tie);
    }
  }
  return [...new Set(byEntrant.values())];
}

/** Each tie stands beside the one that it leads to, so they are ordered from the last round back. */
function roundsOf({ round, rounds, standings }: Tournament, games: TournamentGame[]): Tie[][] {
  const played = (number: number) => tiesIn(games.filter((game) => game.round === number));
  const bye = (name: string): Tie => new Map([[name, 0]]);
  const latest = games.at(-1)?.round ?? round;
  const all = [played(latest)];
  if (latest === 1) {
    const idle = standings.filter(({ name }) => !all[0]?.some((tie) => tie.has(name)));
    all[0]?.push(...idle.map(({ name }) => bye(name)));
  }
  for (let number = latest - 1; number > 0; number--) {
    const ties = played(number);
    const names = all[0]?.flatMap((tie) => [...tie.keys()]) ?? [];
    all.unshift(names.map((name) => ties.find((tie) => tie.has(name)) ?? bye(name)));
  }
  while (all.length < rounds) {
    all.push(Array.from({ length: Math.ceil((all.at(-1)?.length ?? 0) / 2) }, () => new Map()));
  }
  return all;
}

export function Bracket({ tournament }: { tournament: Tournament }) {
  const { name, stage, standings, gamesDone, round } = tournament;
  const { value: games } = usePoll(
    (signal) => gamesOf(name, signal),
    [name],
    `${gamesDone} ${round}`,
  );
  if (!games?.length) return null;
  const rounds = roundsOf(tournament, games);
  const champions = standings.filter(({ rank }) => rank === 1 && stage === Stage.FINISHED);
  const hasWon = (entrant: string, at: number) =>
    rounds[at + 1]?.some((tie) => tie.has(entrant)) ??
    (champions.length === 1 && champions[0]?.name === entrant);
  return (
    <section>
      <h2>Bracket</h2>
      <div class="bracket">
        {rounds.map((ties, at) => (
          <section key={at}>
            <h3>{at === rounds.length - 1 ? "Final" : `Round ${at + 1}`}</h3>
            <ol>
              {ties.map((tie, place) => (
                <li key={place}>
                  {tie.size === 0 && <small>To be decided</small>}
                  {[...tie].map(([entrant, score]) => (
                    <p key={entrant} class={hasWon(entrant, at) ? "won" : ""}>
                      <span>
                        {entrant} {hasWon(entrant, at) && "✓"}
                      </span>
                      <span>{tie.size > 1 ? points(score) : "bye"}</span>
                    </p>
                  ))}
                </li>
              ))}
            </ol>
          </section>
        ))}
      </div>
    </section>
  );
}
