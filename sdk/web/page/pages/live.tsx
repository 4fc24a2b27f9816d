import { GameRunner } from "odeon-web/v1/game_runner";
import { usePoll } from "../loading.js";
import { useTitle } from "../location.js";
import { Failure } from "../parts/failure.js";
import { LiveTiles } from "../parts/live_tiles.js";
import { MatchTable } from "../parts/match_table.js";
import { Pager, usePaging } from "../parts/pager.js";
import { client } from "../server.js";

const WATCHED = 10;

export function LivePage() {
  useTitle("Live matches");
  const paging = usePaging();
  const { pageToken } = paging;
  const { value, error } = usePoll(
    (signal) => client.call(GameRunner.method.listMatches, { pageSize: 50, pageToken }, { signal }),
    [pageToken],
  );
  if (!value) return <Failure error={error} />;
  const { matches } = value;
  return (
    <>
      <h1>Live matches</h1>
      {matches.length === 0 && (
        <p>
          None is being played. <a href="/games">Start one</a>, or watch a{" "}
          <a href="/replays">replay</a>.
        </p>
      )}
      <LiveTiles matches={matches.slice(0, WATCHED)} />
      {matches.length > WATCHED && <MatchTable matches={matches.slice(WATCHED)} />}
      <Pager paging={paging} next={value.nextPageToken} />
    </>
  );
}
