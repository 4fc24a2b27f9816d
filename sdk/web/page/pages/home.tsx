import { GameRunner } from "odeon-web/v1/game_runner";
import { Preview } from "../drawing/preview.js";
import { useLoad, usePoll } from "../loading.js";
import { linkTo, useTitle } from "../location.js";
import { BotInvitation } from "../parts/bot_invitation.js";
import { Failure } from "../parts/failure.js";
import { LiveTiles } from "../parts/live_tiles.js";
import { Pager, usePaging } from "../parts/pager.js";
import { client } from "../server.js";
import { titled } from "../words.js";

function LiveNow() {
  const { value } = usePoll(
    (signal) => client.call(GameRunner.method.listMatches, { pageSize: 8 }, { signal }),
    [],
  );
  const oneOfEach = [...new Map(value?.matches.map((match) => [match.game, match])).values()];
  if (oneOfEach.length === 0) return null;
  return (
    <section>
      <h2>
        Live now <a href="/matches">All matches</a>
      </h2>
      <LiveTiles matches={oneOfEach.slice(0, 5)} />
    </section>
  );
}

export function HomePage() {
  useTitle("Games");
  const paging = usePaging();
  const { pageToken } = paging;
  const { value, error } = useLoad(
    (signal) => client.call(GameRunner.method.listGames, { pageSize: 40, pageToken }, { signal }),
    [pageToken],
  );
  if (!value) return <Failure error={error} />;
  return (
    <>
      <section class="hero">
        <div>
          <h1>Play it. Then write a bot that plays it better.</h1>
          <p>
            Every game here is open to people and to programs. Each move is checked, and each match
            is kept, so that you can step through what your bot saw and find out why it lost.
          </p>
        </div>
        <BotInvitation game="connect_four" seats={2} />
      </section>
      <LiveNow />
      <section>
        <h2>Games</h2>
        <ul class="tiles">
          {value.games.map(({ name, version, summary }) => (
            <li class="tile" key={name}>
              <Preview game={name} version={version} />
              <h3>
                <a href={linkTo(["games", name])}>{titled(name)}</a>
              </h3>
              <p>{summary}</p>
            </li>
          ))}
        </ul>
        <Pager paging={paging} next={value.nextPageToken} />
      </section>
    </>
  );
}
