import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import WebSocket from "ws";
import { GameRunner } from "../dist/gen/odeon/v1/game_runner_pb.js";
import { End } from "../dist/gen/odeon/v1/match_pb.js";
import { Replays } from "../dist/gen/odeon/v1/replays_pb.js";
import { Client, Code, Move } from "../dist/index.js";
import { Relay } from "./relay.js";
import { OWN_GAMES, ROOT, run, Server, scratch, until, withServer } from "./serving.js";

const WEB = join(ROOT, "sdk/web");
const first = (turn) => turn.moves[0];
let server;
before(async () => {
  server = await Server.start([], OWN_GAMES);
});
after(() => server.stop());

async function recordedMoves(client, matchId) {
  const steps = [];
  for await (const frame of client.stream(Replays.method.streamReplay, { replay: { matchId } })) {
    steps.push(...frame.steps);
  }
  return steps.flatMap(({ moves }) => moves.map(({ move }) => move));
}

test("moves read and print as the server has them", async () => {
  const client = server.client();
  for (const game of ["chess", "othello", "goofspiel", "leduc_poker", "connect_four"]) {
    const played = [];
    const pick = (turn) => {
      const move = turn.moves[(7 * turn.decision) % turn.moves.length];
      assert.equal(Move.at(turn.view.schema, move.index).toString(), move.toString());
      played.push(`${move}`);
      return move;
    };
    const [{ id }] = await client.play(game, [pick, pick]);
    assert.deepEqual((await recordedMoves(client, id)).sort(), played.sort(), game);
  }
});

test("a view reads by name, and lacks what is hidden", async () => {
  const seen = [];
  const look = ({ view, seat, events, moves }) => {
    const cards = [1, 2].map((row) => view.get("player", "card", row));
    seen.push({ seat, cards, turn: view.get("scene", "turn"), events });
    assert.throws(() => view.get("player", "crad", 1), /no player.crad/);
    return moves[0];
  };
  await server.client().play("kuhn_poker", ["first", look]);
  assert.equal(seen.length, 1);
  const [{ cards, ...rest }] = seen;
  assert.equal(cards[0], undefined);
  assert.match(cards[1], /^[JQK]$/);
  const events = [{ name: "passed", fields: { player: "first" } }];
  assert.deepEqual(rest, { seat: 1, turn: "second", events });
});

test("where moves are too many to list, a controller asks choice by choice", async () => {
  const client = server.client();
  const { games } = await client.call(GameRunner.method.listGames, {});
  let asked = 0;
  for (const { name } of games.filter((game) => game.name !== "broken")) {
    const { game } = await client.call(GameRunner.method.getGame, { game: name });
    const last = game.actions.at(-1);
    if (last.firstMove + last.moveCount <= 65536n || game.uploaded || game.stepLimit > 10_000)
      continue;
    const choose = async (turn, seat) => {
      if (turn.decision > 3) seat.resign();
      const [action] = turn.actions.slice(-1);
      const values = [];
      for (const _ of action.choices) {
        if (!turn.knownOptions(action, values)) asked++;
        values.push((await turn.options(action, values))[0]?.first ?? 0);
      }
      return new Move(turn.view.schema, action, values);
    };
    await client.play(name, Array(game.kinds[1].count).fill(choose));
  }
  assert.ok(asked > 0);
});

test("many matches share a stream, and come back in order", async () => {
  const results = await server.client().play("tic_tac_toe", [first, "first"], { count: 300 });
  assert.equal(new Set(results.map(({ id }) => id)).size, 300);
  assert.ok(results.every(({ end, returns }) => end === End.FINISHED && returns[0] === 1));
});

test("a controller that throws or is refused ends the run, and leaves no match live", async () => {
  const client = server.client();
  const faulty = () => {
    throw new Error("a bug");
  };
  const illegal = (turn) => Move.at(turn.view.schema, 0);
  await assert.rejects(client.play("chess", [faulty, "random"], { count: 5 }), /a bug/);
  await assert.rejects(client.play("chess", [illegal, "random"]), /refused the controller/);
  await assert.rejects(client.play("chess", [() => {}, "random"]), /must return a move/);
  assert.deepEqual((await client.call(GameRunner.method.listMatches, {})).matches, []);
});

test("errors have the server's code and words", async () => {
  const unknown = server.client().play("chesss", [first, first]);
  await assert.rejects(unknown, { name: "CallError", code: Code.NOT_FOUND, message: /"chess"/ });
  await assert.rejects(
    server.client().sit(["nonsense"], () => {}),
    { code: Code.UNAUTHENTICATED },
  );
  assert.throws(() => new Client("localhost:8080", { WebSocket }), /http:\/\/127/);
  const relay = await Relay.to(server.port);
  relay.close();
  await assert.rejects(server.client({}, relay.url).run(first), { code: Code.UNAVAILABLE });
});

for (const lost of ["up", "down"]) {
  test(`a move whose bytes are lost on the way ${lost} is thought of once and played once`, async () => {
    const relay = await Relay.to(server.port);
    const links = [];
    const client = server.client({ onLink: (up) => links.push(up) }, relay.url);
    const turns = [];
    const breaking = (turn) => {
      turns.push([turn.decision, turn.events.length]);
      if (turn.decision === 2) {
        relay.drops = lost;
        until(() => relay.dropped).then(() => relay.cut());
      }
      return turn.moves[0];
    };
    const [{ id }] = await client.play("goofspiel", [breaking, "first"], {
      settings: { cards: "4" },
    });
    assert.deepEqual(turns, [
      [1, 0],
      [2, 1],
      [3, 1],
      [4, 1],
    ]);
    assert.deepEqual(links, [true, false, true]);
    assert.equal((await recordedMoves(client, id)).length, 8);
    relay.close();
  });
}

test("a link that falls silent is given up", async () => {
  const relay = await Relay.to(server.port);
  const whys = [];
  const onLink = (up, why) => up || (whys.push(why) && relay.cut());
  const silencing = (turn) => {
    if (turn.decision === 1) relay.drops = "both";
    return turn.moves[0];
  };
  const [{ end }] = await server
    .client({ onLink }, relay.url)
    .play("tic_tac_toe", [silencing, "first"]);
  assert.equal(end, End.FINISHED);
  assert.match(whys[0], /has fallen silent/);
  relay.close();
});

test("an entrant plays the seats that it is given, across a kill of the server", () =>
  withServer([], async (own) => {
    const [{ token }] = await own.command("player", "add", "ada");
    const stop = new AbortController();
    let revived;
    const killing = async (turn) => {
      if (turn.decision === 2) revived ??= own.kill().then(() => own.resume());
      await revived;
      return turn.moves[0];
    };
    const running = own.client({ token }).run(killing, { signal: stop.signal });
    const admin = own.client({ token: own.adminToken });
    const seats = [{ player: "ada" }, { bot: "first" }];
    await admin.call(GameRunner.method.createMatches, { game: "tic_tac_toe", seats, count: 3 });
    await until(() => revived !== undefined);
    await revived;
    await until(async () => (await own.command("replay", "list")).length === 3);
    assert.deepEqual(
      (await own.command("replay", "list")).map((it) => it.steps),
      [7, 7, 7],
    );
    stop.abort();
    await assert.rejects(running, { name: "AbortError" });
  }));

test("the package installs elsewhere, and the example plays with it", async () => {
  const folder = scratch();
  cpSync(join(ROOT, "examples/node"), folder, { recursive: true });
  await run("npm", ["pack", "--ignore-scripts", "--pack-destination", folder], { cwd: WEB });
  const packed = readdirSync(folder).find((name) => name.endsWith(".tgz"));
  await run("npm", ["install", "--no-audit", `./${packed}`], { cwd: folder });
  const { stdout } = await run(process.execPath, ["bot.js", server.url], { cwd: folder });
  assert.ok(Number(/^won (\d+) of 100$/m.exec(stdout)[1]) > 50, stdout);
});

test("the generated messages are those of the protocol", async () => {
  const folder = scratch();
  await run(process.execPath, [join(WEB, "scripts/generate.js"), folder]);
  const filesIn = (top) =>
    ["odeon/v1", "odeon/bridge/v1"].flatMap((inner) =>
      readdirSync(join(top, inner)).map((name) => [
        name,
        readFileSync(join(top, inner, name), "utf8"),
      ]),
    );
  assert.deepEqual(filesIn(join(WEB, "src/gen")), filesIn(folder), "run `npm run generate`");
});
