// Plays Connect Four against `random`. With ODEON_TOKEN it plays that player's seats instead.

import { Client } from "odeon-web";
import WebSocket from "ws";

function central(turn) {
  const distance = (move) => Math.abs(move.choices.column - 4);
  return turn.moves.reduce((best, move) => (distance(move) < distance(best) ? move : best));
}

const address = process.argv[2] ?? "http://127.0.0.1:8080";
const client = new Client(address, { WebSocket, token: process.env.ODEON_TOKEN });
if (client.token) await client.run(central);

const results = await client.play("connect_four", [central, "random"], { count: 100 });
console.log(`won ${results.filter(({ returns }) => returns[0] > 0).length} of ${results.length}`);
client.close();
