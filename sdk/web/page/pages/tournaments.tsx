import { Tournaments } from "odeon-web/v1/tournaments";
import { usePoll } from "../loading.js";
import { linkTo, useTitle } from "../location.js";
import { Failure } from "../parts/failure.js";
import { Pager, usePaging } from "../parts/pager.js";
import { Table } from "../parts/table.js";
import { client } from "../server.js";
import { formatText, progressText } from "../tournament/summary.js";
import { titled, when } from "../words.js";

export function TournamentsPage() {
  useTitle("Tournaments");
  const paging = usePaging();
  const { pageToken } = paging;
  const { value, error } = usePoll(
    (signal) => client.call(Tournaments.method.listTournaments, { pageToken }, { signal }),
    [pageToken],
  );
  if (!value) return <Failure error={error} />;
  return (
    <>
      <h1>Tournaments</h1>
      <p class="subtitle">
        A tournament is one small file: <code>odeon tournament run cup.toml</code>
      </p>
      {value.tournaments.length === 0 ? (
        <p>There is none yet.</p>
      ) : (
        <Table
          label="Tournaments"
          heads={["Name", "Game", "Format", "Entrants", "Progress", "Created"]}
        >
          {value.tournaments.map((each) => (
            <tr key={each.name}>
              <th scope="row">
                <a href={linkTo(["tournaments", each.name])}>{each.name}</a>
              </th>
              <td>{titled(each.game)}</td>
              <td>{formatText(each)}</td>
              <td>{each.entrantCount}</td>
              <td>{progressText(each)}</td>
              <td>{when(each.createTime)}</td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={paging} next={value.nextPageToken} />
    </>
  );
}
