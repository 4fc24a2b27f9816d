import assert from "node:assert/strict";
import { test } from "node:test";
import { GameRunner } from "../dist/gen/odeon/v1/game_runner_pb.js";
import { Replays } from "../dist/gen/odeon/v1/replays_pb.js";
import { Control, Tournaments } from "../dist/gen/odeon/v1/tournaments_pb.js";
import { until, withServer } from "./serving.js";

const { listMatches, createMatches } = GameRunner.method;

test("the demonstration keeps matches and a tournament going, at a pace to follow", () =>
  withServer(["--demo"], async (server) => {
    const client = server.client();
    const games = async () =>
      new Map((await client.call(listMatches, {})).matches.map((it) => [it.game, it]));
    await until(async () => (await games()).size === 5);
    assert.ok((await games()).get("connect_four").tournament);
    const times = [];
    const stop = new AbortController();
    const hear = () => times.push(performance.now()) === 4 && stop.abort();
    await assert.rejects(
      client.watch((await games()).get("chess").id, hear, { signal: stop.signal }),
    );
    assert.ok(times[3] - times[0] > 1000);

    const { id } = (await games()).get("othello");
    await server.command("live", "abort", id);
    await until(async () => ![id, undefined].includes((await games()).get("othello")?.id));
  }));

test("it deletes its own old matches and tournaments, and never a user's", () =>
  withServer(["--demo"], async (server) => {
    const admin = server.client({ token: server.adminToken });
    const tournaments = async () =>
      (await admin.call(Tournaments.method.listTournaments, {})).tournaments.map(
        ({ name }) => name,
      );
    const ended = async () =>
      (await admin.call(Replays.method.listReplays, { pageSize: 1000 })).matches;
    const prefix = (await until(async () => (await tournaments())[0])).slice(0, -1);
    const player = `${prefix}random`;

    // A user's, and as like the demonstration's as can be.
    const entrants = ["a", "b"].map((name) => ({ name, bot: "random" }));
    await admin.call(Tournaments.method.createTournament, {
      plan: { name: "demo-1", game: "kuhn_poker", entrants },
    });
    const alike = { label: player, bot: "random" };
    for (const seats of [
      [alike, alike],
      [{ player }, alike],
    ]) {
      await admin.call(createMatches, { game: "kuhn_poker", seats });
    }
    const [live] = (await admin.call(createMatches, { game: "chess" })).matches;
    const count = async (game) => (await ended()).filter((match) => match.game === game).length;
    await until(async () => (await count("kuhn_poker")) === 4);

    await admin.call(createMatches, {
      game: "leduc_poker",
      seats: [{ player }, { player }],
      count: 50,
    });
    await until(
      async () =>
        !(await admin.call(listMatches, {})).matches.some((it) => it.game === "leduc_poker"),
    );
    for (const number of [1, 2]) {
      await admin.call(Tournaments.method.controlTournament, {
        name: prefix + number,
        control: Control.STOP,
      });
      await until(async () => (await tournaments()).includes(prefix + (number + 1)));
    }
    await until(
      async () =>
        !(await tournaments()).includes(`${prefix}1`) && (await count("leduc_poker")) <= 40,
    );
    assert.ok((await count("leduc_poker")) > 30);

    await server.kill();
    await server.resume();
    assert.equal(await server.kill("SIGTERM"), 0);
    server.flags = [];
    await server.resume();
    assert.deepEqual(
      (await admin.call(listMatches, {})).matches.map(({ id }) => id),
      [live.id],
    );
    assert.deepEqual((await tournaments()).sort(), ["demo-1", `${prefix}2`].sort());
    assert.equal(await count("kuhn_poker"), 4);
    assert.doesNotMatch(server.output, /trouble/);
  }));
