import type { Match } from "odeon-web/v1/match";
import { linkTo } from "../location.js";
import { clockText, lineup, number, outcome, seatLabels, titled, when } from "../words.js";
import { Table } from "./table.js";

/** Of matches that are all live, or have all ended. */
export function MatchTable({ matches }: { matches: Match[] }) {
  const ended = matches[0]?.result !== undefined;
  const heads = ["Seats", "Game", ...(ended ? ["Result", "Steps"] : ["Clock"]), "Began"];
  return (
    <Table label="Matches" heads={heads}>
      {matches.map((match) => (
        <tr key={match.id}>
          <th scope="row">
            <a href={linkTo([ended ? "replays" : "matches", match.id])}>{lineup(match)}</a>
          </th>
          <td>{titled(match.game)}</td>
          <td>
            {match.result ? outcome(match.result, seatLabels(match)) : clockText(match.clock)}
          </td>
          {match.result && <td>{number(match.result.steps)}</td>}
          <td>{when(match.createTime)}</td>
        </tr>
      ))}
    </Table>
  );
}

/** Under a match's title. */
export function MatchFacts({ match }: { match: Match }) {
  const { tournament, fork, settings } = match;
  return (
    <p class="subtitle">
      {lineup(match)} · {clockText(match.clock)}
      {Object.entries(settings).map(([name, value]) => ` · ${name}=${value}`)}
      {tournament && " · "}
      {tournament && (
        <a href={linkTo(["tournaments", tournament.name])}>
          {tournament.name}, round {tournament.round}
        </a>
      )}
      {fork && " · "}
      {fork && (
        <a href={linkTo(["replays", fork.matchId], { step: `${fork.step}` })}>
          forked at step {fork.step}
        </a>
      )}
    </p>
  );
}
