import { GameStatus, type Tournament, Tournaments } from "odeon-web/v1/tournaments";
import { usePoll } from "../loading.js";
import { linkTo } from "../location.js";
import { Pager, usePaging } from "../parts/pager.js";
import { Table } from "../parts/table.js";
import { client } from "../server.js";
import { points } from "./summary.js";

export function Games({ tournament: { name, gamesDone, gamesLive } }: { tournament: Tournament }) {
  const paging = usePaging();
  const request = { name, pageSize: 50, pageToken: paging.pageToken };
  const { value } = usePoll(
    (signal) => client.call(Tournaments.method.listTournamentGames, request, { signal }),
    [name, paging.pageToken],
    `${gamesDone} ${gamesLive}`,
  );
  if (!value?.games.length) return null;
  return (
    <section>
      <h2>Games</h2>
      <Table label="Games" heads={["Round", "Entrants", "Points", "Match"]}>
        {value.games.map(
          ({ number, round, entrants, status, matchId, points: scored, forfeitedSeats }) => (
            <tr key={number}>
              <td>{round}</td>
              <th scope="row">{entrants.join(" v ")}</th>
              <td>
                {scored.map(points).join("–")}{" "}
                {forfeitedSeats.length > 0 && <small>by forfeit</small>}
              </td>
              <td>
                {!matchId && GameStatus[status]?.toLowerCase()}
                {matchId && status === GameStatus.LIVE && (
                  <a href={linkTo(["matches", matchId])}>
                    <b>Watch live</b>
                  </a>
                )}
                {matchId && status !== GameStatus.LIVE && (
                  <a href={linkTo(["replays", matchId])}>Replay</a>
                )}
              </td>
            </tr>
          ),
        )}
      </Table>
      <Pager paging={paging} next={value.nextPageToken} />
    </section>
  );
}
