import type { Sight } from "odeon-web";
import type { Match } from "odeon-web/v1/match";
import { Thumbnail } from "../drawing/scene.js";
import { useLoad } from "../loading.js";
import { linkTo } from "../location.js";
import { client } from "../server.js";
import { lineup, outcome, seatLabels, titled } from "../words.js";

function LiveTile({ match }: { match: Match }) {
  const { value: sight } = useLoad<Sight>(
    async (signal, show) => void (await client.watch(match.id, show, { signal })),
    [match.id],
  );
  return (
    <li class="tile">
      <Thumbnail view={sight?.view} />
      <h3>
        <a href={linkTo(["matches", match.id])}>{titled(match.game)}</a>
      </h3>
      <p>{sight?.ended ? outcome(sight.ended, seatLabels(match)) : lineup(match)}</p>
    </li>
  );
}

/** Each is watched. They go by game, so that one that follows another takes its place. */
export function LiveTiles({ matches }: { matches: Match[] }) {
  const sorted = [...matches].sort((one, other) => one.game.localeCompare(other.game));
  return (
    <ul class="tiles">
      {sorted.map((match) => (
        <LiveTile key={match.id} match={match} />
      ))}
    </ul>
  );
}
