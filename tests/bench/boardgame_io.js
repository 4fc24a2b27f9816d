// Tic-tac-toe on boardgame.io, with its own server and clients, set up for speed.
//
//   node boardgame_io.js serve                                  prints its address, and serves
//   node boardgame_io.js play ADDRESS MATCHES WARMING SECONDS   prints the moves a second
//
// It keeps so many matches going, at random, and counts for SECONDS after those of WARMING.

import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";

// Before the library is loaded, which then leaves out its checks and its log.
process.env.NODE_ENV = "production";
const require = createRequire(import.meta.url);
const { INVALID_MOVE } = require("boardgame.io/core");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) =>
  [...line].map(Number),
);

const game = {
  name: "tic_tac_toe",
  disableUndo: true,
  setup: () => ({ squares: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark: {
      // The client waits for the server, and so does not play each move a second time.
      client: false,
      move({ G, playerID }, square) {
        if (G.squares[square] !== null) return INVALID_MOVE;
        G.squares[square] = playerID;
      },
    },
  },
  endIf({ G: { squares }, ctx: { currentPlayer } }) {
    const won = LINES.some((line) => line.every((square) => squares[square] === currentPlayer));
    if (won) return { winner: currentPlayer };
    if (!squares.includes(null)) return { draw: true };
  },
};

async function serve() {
  const { Server } = require("boardgame.io/server");
  // Without `db` it keeps matches in memory.
  const server = Server({ games: [game], origins: [] });
  const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
  console.log(`127.0.0.1:${appServer.address().port}`);
}

// Two clients that keep their sockets, and go from one match to the next. The server creates a
// match when it is first asked for, which spares the calls to its lobby.
function openTable(server, table, onEnd) {
  const { Client } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  let played = 0;
  let ended = 0;
  const matchID = () => `${table}-${played}`;
  const clients = ["0", "1"].map((playerID) => {
    const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"] } });
    const client = Client({ game, multiplayer, playerID, matchID: matchID(), debug: false });
    // A state is given again whenever a player comes or goes.
    let seen;
    client.subscribe((state) => {
      if (!state || state._stateID === seen) return;
      seen = state._stateID;
      const free = [...state.G.squares.keys()].filter((each) => state.G.squares[each] === null);
      if (state.ctx.gameover) end(9 - free.length);
      else if (state.isActive) client.moves.mark(free[Math.floor(Math.random() * free.length)]);
    });
    client.start();
    return client;
  });

  function end(moves) {
    if (++ended < clients.length) return;
    ended = 0;
    played += 1;
    onEnd(moves);
    for (const client of clients) client.updateMatchID(matchID());
  }
}

async function play(server, matches, warmingSeconds, seconds) {
  const moves = Array(matches).fill(0);
  for (const table of moves.keys()) {
    openTable(server, table, (made) => {
      moves[table] += made;
    });
  }
  await sleep(1000 * warmingSeconds);
  moves.fill(0);
  const start = performance.now();
  await sleep(1000 * seconds);
  if (moves.includes(0)) throw new Error("a table finished no match");
  console.log((1000 * moves.reduce((sum, each) => sum + each)) / (performance.now() - start));
  process.exit();
}

const [mode, address, ...numbers] = process.argv.slice(2);
await (mode === "serve" ? serve() : play(address, ...numbers.map(Number)));
