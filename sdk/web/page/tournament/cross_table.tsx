import { type CrossRow, type Tournament, Tournaments } from "odeon-web/v1/tournaments";
import { usePoll } from "../loading.js";
import { Table } from "../parts/table.js";
import { allPages, client } from "../server.js";
import { points } from "./summary.js";

const MOST_ENTRANTS = 32;

async function rowsOf(name: string, signal: AbortSignal): Promise<CrossRow[]> {
  const pages = await allPages((pageToken) =>
    client.call(Tournaments.method.getCrossTable, { name, pageToken, pageSize: 1000 }, { signal }),
  );
  return pages.flatMap((page) => page.rows);
}

export function CrossTable({ tournament }: { tournament: Tournament }) {
  const { name, standings, gamesDone } = tournament;
  const { value: rows } = usePoll((signal) => rowsOf(name, signal), [name], gamesDone);
  if (!rows?.some(({ opponents }) => opponents.length > 0)) return null;
  const shown = standings
    .slice(0, MOST_ENTRANTS)
    .map((each) => rows.findIndex((row) => row.name === each.name));

  function cell(one: number, other: number) {
    const { opponents = [], games = [], scores = [] } = rows?.[one] ?? {};
    const at = opponents.indexOf(other);
    const [score = 0, played = 0] = [scores[at], games[at]];
    const lead = 2 * score > played ? "ahead" : 2 * score < played ? "behind" : "";
    return (
      <td key={other} class={one === other ? "self" : lead}>
        {played > 0 && `${points(score)}–${points(played - score)}`}
      </td>
    );
  }

  return (
    <section class="cross">
      <h2>Cross table{standings.length > MOST_ENTRANTS && ` of the best ${MOST_ENTRANTS}`}</h2>
      <Table label="Cross table" heads={["Entrant", ...shown.map((_, at) => at + 1)]}>
        {shown.map((one, at) => (
          <tr key={one}>
            <th scope="row">
              <small>{at + 1}</small> {standings[at]?.name}
            </th>
            {shown.map((other) => cell(one, other))}
          </tr>
        ))}
      </Table>
    </section>
  );
}
