// Usage: node watchers.js URL WATCHERS MOVES
//
// Plays chess at ten moves a second, while another process watches on so many WebSockets. Prints
// the median microseconds from an answer to the next turn.

import { fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { GameRunner } from "../../sdk/web/dist/gen/odeon/v1/game_runner_pb.js";
import { Client } from "../../sdk/web/dist/index.js";

const WebSocket = createRequire(new URL("../../sdk/web/", import.meta.url))("ws");
const SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"];
const [url, watchers, moves, matchId] = process.argv.slice(2);

async function watch() {
  let waiting = Number(watchers);
  async function one() {
    const client = new Client(url, { WebSocket });
    let heard;
    await client.watch(matchId, ({ events }) => {
      if (heard === undefined && --waiting === 0) process.send("ready");
      heard = (heard ?? 0) + events.length;
    });
    client.close();
    if (heard !== Number(moves)) throw new Error(`a watcher heard ${heard} of ${moves} moves`);
  }
  if (waiting === 0) process.send("ready");
  await Promise.all(Array.from({ length: waiting }, one));
  process.disconnect();
}

async function play() {
  const client = new Client(url, { WebSocket });
  const request = { game: "chess", settings: { draws: "off" } };
  const [match] = (await client.call(GameRunner.method.createMatches, request)).matches;
  const audience = fork(process.argv[1], [url, watchers, moves, match.id]);
  const exited = once(audience, "exit");
  await once(audience, "message");

  const trips = [];
  const start = performance.now() + 500;
  let sent;
  await client.sit(match.seatTokens, (seat) => {
    if (!seat.turn) return;
    if (sent) trips.push(performance.now() - sent);
    const made = trips.length;
    const move = seat.turn.moves.find((each) => `${each}` === SHUFFLE[made % 4]);
    const answer = () => {
      sent = performance.now();
      if (made < Number(moves)) seat.act(move);
      else seat.resign();
    };
    setTimeout(answer, start + 100 * made - performance.now());
  });
  client.close();
  [process.exitCode] = await exited;
  console.log(1000 * trips.sort((one, other) => one - other)[trips.length >> 1]);
}

await (matchId ? watch() : play());
