import { Decision, EntrantStatus, type Placing, type TestProgress } from "odeon-web/v1/tournaments";
import { Table } from "../parts/table.js";
import { number, signed } from "../words.js";
import { points } from "./summary.js";

const STATUSES = new Map([
  [EntrantStatus.ENTERED, "not checked in"],
  [EntrantStatus.WITHDRAWN, "withdrawn"],
  [EntrantStatus.DISQUALIFIED, "disqualified"],
]);

function eloText({ elo, elo95 }: { elo?: number | undefined; elo95?: number | undefined }): string {
  if (elo === undefined) return "–";
  return signed(elo, 0) + (elo95 === undefined ? "" : ` ± ${number(elo95, 0)}`);
}

/** On a scale from -`reach` to `reach`. */
function Interval({ placing: { elo, elo95 = 0 }, reach }: { placing: Placing; reach: number }) {
  if (elo === undefined) return null;
  const x = (value: number) => 80 + (75 * value) / reach;
  return (
    <svg class="interval" width="160" height="16" aria-hidden="true">
      <path class="axis" d="M80 0V16" />
      <path d={`M${x(elo - elo95)} 4v8m0-4H${x(elo + elo95)}m0-4v8`} />
      <circle cx={x(elo)} cy="8" r="3.5" />
    </svg>
  );
}

export function Standings({ standings }: { standings: Placing[] }) {
  const reach = Math.max(1, ...standings.map(({ elo = 0, elo95 = 0 }) => Math.abs(elo) + elo95));
  const apart = standings.some(({ group }) => group > 1);
  const heads = [
    "Rank",
    "Entrant",
    "Points",
    "Elo",
    "95% interval",
    "Games",
    "Won",
    "Drawn",
    "Lost",
  ];
  return (
    <>
      <Table label="Standings" heads={[...heads, "Forfeits", "Buchholz", "Sonneborn-Berger"]}>
        {standings.map((each) => (
          <tr key={each.name}>
            <td>{each.rank}</td>
            <th scope="row">
              {each.name} <small>{STATUSES.get(each.status)}</small>
            </th>
            <td>
              <b>{points(each.points)}</b>
            </td>
            <td>
              {eloText(each)} {apart && each.group > 0 && <small>group {each.group}</small>}
            </td>
            <td>
              <Interval placing={each} reach={reach} />
            </td>
            {[
              each.games,
              each.wins,
              each.draws,
              each.losses,
              each.forfeits,
              each.buchholz,
              each.sonnebornBerger,
            ].map((value, at) => (
              <td key={at}>{number(value)}</td>
            ))}
          </tr>
        ))}
      </Table>
      {apart && <p>Ratings compare only within a group, since no rated game links two of them.</p>}
    </>
  );
}

export function SequentialTest({ test }: { test: TestProgress }) {
  const { llr, lower, upper, decision } = test;
  return (
    <p class="panel">
      <b>Sequential test: {decision ? `${Decision[decision]} is accepted` : "undecided"}.</b> The
      first entrant leads by {eloText(test)} Elo. The log-likelihood ratio is {signed(llr)}, between
      the bounds {signed(lower)} and {signed(upper)}.{" "}
      <meter min={lower} max={upper} value={llr} aria-label="Log-likelihood ratio" />
    </p>
  );
}
