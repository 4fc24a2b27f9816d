import assert from "node:assert/strict";
import { on, once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import WebSocket from "ws";
import { ClientFrameSchema, ServerFrameSchema } from "../dist/gen/odeon/bridge/v1/bridge_pb.js";
import { GameRunner, WatchRequestSchema } from "../dist/gen/odeon/v1/game_runner_pb.js";
import { Players } from "../dist/gen/odeon/v1/players_pb.js";
import { Worlds } from "../dist/gen/odeon/v1/worlds_pb.js";
import { Code } from "../dist/index.js";
import { ODEON, run, Server, scratch, tlsFlags, until, withServer } from "./serving.js";

const LIST_GAMES = "/odeon.v1.GameRunner/ListGames";
const { listGames, createMatches, play } = GameRunner.method;
let server;
before(async () => {
  server = await Server.start([
    "--origin",
    "HTTPS://Games.Example.org:443/",
    "--origin",
    "http://b.test",
  ]);
});
after(() => server.stop());

const withOptions = (options) =>
  class extends WebSocket {
    constructor(url) {
      super(url, options);
    }
  };

/** A socket without the client, for sending what that would not. */
async function bare(to = server, options = {}) {
  const socket = new WebSocket(`${to.url.replace("http", "ws")}/bridge`, options);
  const messages = on(socket, "message");
  const closed = new Promise((done) => socket.on("close", (code, why) => done(`${code} ${why}`)));
  await once(socket, "open");
  return {
    socket,
    closed,
    send: (frame) => socket.send(toBinary(ClientFrameSchema, create(ClientFrameSchema, frame))),
    next: async () => fromBinary(ServerFrameSchema, (await messages.next()).value[0]),
  };
}

async function fetched(path, headers = {}, to = server) {
  const [response] = await once(get(to.url + path, { headers }), "response");
  const body = Buffer.concat(await response.toArray());
  return { status: response.statusCode, headers: response.headers, body };
}

const metric = async (to, name) =>
  Number(`${(await fetched("/metrics", {}, to)).body}`.split(`\n${name} `)[1].split("\n")[0]);

test("only its own pages, named sites and programs may open the socket", async () => {
  const own = `127.0.0.1:${server.port}`;
  const allowed = [
    {},
    { origin: `http://${own}` },
    { origin: `http://localhost:${server.port}`, headers: { host: `localhost:${server.port}` } },
    { origin: "https://games.example.org" },
    { origin: "http://b.test" },
    { origin: "https://games.example.org", headers: { host: "games.example.org" } },
  ];
  for (const options of allowed) (await bare(server, options)).socket.close();
  const refused = [
    { origin: "http://evil.test" },
    { origin: "null" },
    { origin: `http://127.0.0.1:${server.port + 1}` },
    { origin: `https://${own}` },
    { origin: "http://games.example.org" },
    { origin: "https://games.example.org.evil.test" },
    // A name that its owner has pointed at this machine.
    { origin: `http://evil.test:${server.port}`, headers: { host: `evil.test:${server.port}` } },
    { headers: { host: "127.0.0.1.evil.test" } },
  ];
  for (const options of refused) await assert.rejects(bare(server, options), /403/);
});

test("a visitor under an unknown name is told how to allow it, and Prometheus is served", async () => {
  const page = await fetched("/", { host: "classroom:8080" });
  assert.equal(page.status, 403);
  assert.match(`${page.body}`, /--origin http:\/\/classroom:8080/);
  assert.equal((await fetched("/metrics", { host: "classroom:8080" })).status, 200);
  const wrong = run(ODEON, ["serve", "--origin", "example.org", "--data", scratch()]);
  await assert.rejects(wrong, { code: 2, stderr: /is no origin/ });
});

test("files come compressed, under a policy, and once", async () => {
  const plain = await fetched("/page.js");
  const packed = await fetched("/page.js", { "accept-encoding": "gzip, br" });
  assert.deepEqual(gunzipSync(packed.body), plain.body);
  assert.equal((await fetched("/page.js", { "if-none-match": plain.headers.etag })).status, 304);
  const page = await fetched("/replays/anything", { accept: "text/html" });
  assert.deepEqual(page.body, (await fetched("/")).body);
  assert.match(page.headers["content-security-policy"], /^default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(page.headers["content-security-policy"], /unsafe/);
  assert.equal((await fetched("/missing.js")).status, 404);
  assert.equal((await fetched("/bridge")).status, 426);
});

test("tokens have the rights that they have over gRPC, and are in no log", () =>
  withServer(["--guests", "no"], async (own) => {
    const client = own.client();
    const admin = { token: own.adminToken };
    await assert.rejects(client.call(listGames, {}), { code: Code.UNAUTHENTICATED });
    for (const token of ["wrong", "é\n", "x".repeat(600)]) {
      await assert.rejects(client.call(listGames, {}, { token }), { code: Code.UNAUTHENTICATED });
    }
    const { token } = await client.call(Players.method.addPlayer, { name: "ada" }, admin);
    const listing = client.call(Players.method.listPlayers, {}, { token });
    await assert.rejects(listing, { code: Code.PERMISSION_DENIED });

    const stream = client.open(play, { token });
    const frames = stream[Symbol.asyncIterator]();
    stream.send({});
    await frames.next();
    await client.call(Players.method.revokePlayer, { name: "ada" }, admin);
    await assert.rejects(frames.next(), { code: Code.UNAUTHENTICATED, message: /revoked/ });
    assert.ok(!own.output.includes(token) && !own.output.includes(own.adminToken));
  }));

test("each address has its own share, of matches and of sockets", () =>
  withServer(["--max-matches", "8", "--max-streams", "8"], async (own) => {
    const [one, other] = ["127.0.0.1", "127.0.0.2"].map((localAddress) =>
      own.client({ WebSocket: withOptions({ localAddress }) }),
    );
    const two = { game: "chess", count: 2 };
    await one.call(createMatches, two);
    await assert.rejects(one.call(createMatches, two), { code: Code.RESOURCE_EXHAUSTED });
    await other.call(createMatches, two);
    const second = await bare(own);
    assert.match(await (await bare(own)).closed, /^1008 .*share of 2 open streams/);
    second.socket.close();
  }));

test("what is no frame, or too large, closes its own socket with the reason", async () => {
  const garbled = await bare();
  garbled.socket.send(Buffer.from([255, 255, 255]));
  assert.match(await garbled.closed, /^1008 .*ClientFrame/);
  const repeating = await bare();
  for (const _ of [1, 2]) repeating.send({ call: 1, method: LIST_GAMES });
  assert.match(await repeating.closed, /must rise/);
  const client = server.client();
  for (const bytes of [(4 << 20) + 100, 5 << 20]) {
    const huge = client.call(GameRunner.method.getGame, { game: "x".repeat(bytes) });
    await assert.rejects(huge, { code: Code.RESOURCE_EXHAUSTED, message: /4194304/ });
  }
  assert.equal((await client.call(listGames, { pageSize: 1 })).games.length, 1);
});

test("a call that cannot be made costs only itself", async () => {
  const { send, next, socket } = await bare();
  let call = 0;
  for (const method of ["/odeon.v1.GameRunner/Nothing", "no slash", "/é\n"]) {
    send({ call: ++call, method, last: true });
    assert.equal((await next()).news.value.code, Code.UNIMPLEMENTED, method);
  }
  send({ call: 999, message: new Uint8Array(), cancel: true });
  while (call < 3 + 257) send({ call: ++call, method: LIST_GAMES });
  const { news, ...refused } = await next();
  assert.deepEqual([refused.call, news.value.code], [call, Code.RESOURCE_EXHAUSTED]);
  send({});
  assert.equal((await next()).call, 0);
  socket.close();
});

test("an upload of many frames passes whole", async () => {
  const stream = server.client().open(Worlds.method.addWorld);
  const text = (part) => new TextEncoder().encode(part);
  stream.send({ path: "wide.map", data: text("type octile\nheight 2000\nwidth 1000\nmap\n") });
  for (let part = 0; part < 20; part++)
    stream.send({ data: text(`${".".repeat(999)}@\n`.repeat(100)) });
  stream.send({ last: true }, true);
  let world;
  for await (const { reports } of stream) world = reports.at(-1).world ?? world;
  assert.equal((await server.command("world", "show", world.name))[0].passable, 999 * 2000);
});

test("a watcher that does not read is told to resynchronise, and delays nobody", () =>
  withServer(
    ["--max-unsent-size", "2MiB", "--max-metadata-size", "64MiB", "--max-message-size", "2MiB"],
    async (own) => {
      const client = own.client();
      const request = { game: "tic_tac_toe", seats: [{}, { bot: "first" }] };
      const [{ id, seatTokens }] = (await client.call(createMatches, request)).matches;
      const { send, next, socket } = await bare(own);
      const message = toBinary(WatchRequestSchema, create(WatchRequestSchema, { matchId: id }));
      send({ call: 1, method: "/odeon.v1.GameRunner/Watch", message, last: true });
      await next();
      socket.pause();
      let writes = 0;
      const [seat] = await client.sit([seatTokens[0]], (seat) => {
        if (writes < 3000) seat.annotate("noise", `${writes++}`.padEnd(16_000, "x"), true);
        else seat.act(seat.turn?.moves[0]);
      });
      assert.deepEqual(seat.ended.returns, [1, -1]);
      socket.resume();
      const status = await until(async () => {
        for (let frame = await next(); ; frame = await next()) {
          if (frame.news.case === "status") return frame.news.value;
        }
      });
      assert.equal(status.code, Code.RESOURCE_EXHAUSTED);
      socket.close();
    },
  ));

test("calls end with their socket, and the server stops with sockets open", () =>
  withServer([], async (own) => {
    const idle = await metric(own, "odeon_memory_charged_bytes");
    const open = async () => {
      const each = await bare(own);
      each.send({ call: 1, method: "/odeon.v1.GameRunner/Play", message: new Uint8Array() });
      await each.next();
      return each;
    };
    const leaving = await open();
    assert.ok((await metric(own, "odeon_memory_charged_bytes")) > idle);
    leaving.socket.terminate();
    await until(async () => (await metric(own, "odeon_memory_charged_bytes")) === idle);
    const staying = await open();
    assert.equal(await own.stop(), 0);
    await staying.closed;
  }));

test("it speaks TLS when the server does, and then nothing else", async () => {
  const flags = await tlsFlags();
  await withServer(flags, async (own) => {
    const trusting = own.client({ WebSocket: withOptions({ ca: readFileSync(flags[1]) }) });
    const [{ returns }] = await trusting.play("tic_tac_toe", [(turn) => turn.moves[0], "first"]);
    assert.deepEqual(returns, [1, -1]);
    await assert.rejects(own.client().call(listGames, {}), /self.signed/);
    const plain = own.client({}, own.url.replace("https", "http"));
    await assert.rejects(plain.call(listGames, {}), { code: Code.UNAVAILABLE });
  });
});
