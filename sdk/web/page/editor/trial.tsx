import { type CreatedMatch, GameRunner } from "odeon-web/v1/game_runner";
import { useMemo } from "preact/hooks";
import { useLoad } from "../loading.js";
import { Problem } from "../parts/failure.js";
import { useFollowing } from "../playing/following.js";
import { createMatch } from "../playing/new_match.js";
import { Stage } from "../playing/stage.js";
import { client, schemaOf } from "../server.js";

/** Stores the game under its version, without taking a name from anyone. */
async function begin(source: string, signal: AbortSignal): Promise<CreatedMatch> {
  const added = await client.call(
    GameRunner.method.addGame,
    { source, keepLatest: true },
    { signal },
  );
  if (!added.game) throw new Error("The game runs once its mistakes are mended.");
  const request = { game: added.game.name, version: added.game.version };
  const schema = await schemaOf(request, signal);
  const match = await createMatch({ request, schema, seat: 0, opponent: "strong" });
  const abort = { matchId: match.id, seatTokens: match.seatTokens, reason: "its trial was left" };
  // It may have ended by itself.
  const end = () => void client.call(GameRunner.method.abortMatch, abort).catch(() => {});
  if (signal.aborted) end();
  signal.addEventListener("abort", end);
  return match;
}

function Running({ match: { id, seatTokens } }: { match: CreatedMatch }) {
  const { value: following, error } = useFollowing(id, seatTokens[0]);
  const labels = useMemo(() => seatTokens.map((token) => (token ? "You" : "A bot")), [seatTokens]);
  return following ? <Stage following={following} labels={labels} /> : <Problem error={error} />;
}

/** One match of that text, for as long as this is shown. */
export function Trial({ source }: { source: string }) {
  const { value: match, error } = useLoad((signal) => begin(source, signal), []);
  return match ? <Running match={match} /> : <Problem error={error} />;
}
