import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GameRunner } from "../dist/gen/odeon/v1/game_runner_pb.js";
import { Control, Format, Tournaments } from "../dist/gen/odeon/v1/tournaments_pb.js";
import { browserTests, button, matchIdOf, move, square, start, status } from "./browsing.js";
import { ROOT, run, scratch, tlsFlags, until, withServer } from "./serving.js";

const test = browserTests();
const rows = (page, name) => page.getByRole("table", { name, exact: true }).locator("tbody tr");
const cell = (page, name) => page.getByRole("img", { name });

test("a replay is scrubbed, stepped, played, linked to and forked", async ({ visit, server }) => {
  const [{ id }] = await server.command("match", "tic_tac_toe", "first", "first");
  const page = await visit(`/matches/${id}`);
  await page.getByLabel("Step 0 of 7").fill("4");
  await cell(page, "square 4: O, last move").waitFor();
  await page.getByText("mark_square 4").first().waitFor();
  await page.getByRole("heading", { level: 1 }).click();
  await page.keyboard.press("ArrowLeft");
  await cell(page, "square 4: empty").waitFor();
  await page.waitForURL(`**/replays/${id}?step=3`);
  await page.getByLabel("Speed").selectOption("8");
  await button(page, "Play").click();
  await page.getByLabel("Step 7 of 7").waitFor();
  await until(() => button(page, "Play on from here").isDisabled());

  const other = await visit(`/replays/${id}?step=4`);
  await other.getByLabel("Against").selectOption("random");
  await button(other, "Play on from here").click();
  await status(other, "Your move");
  assert.match(await square(other, "square 4").getAttribute("aria-label"), /: O/);
  await move(other, "square 9");
  const { match } = await server
    .client()
    .call(GameRunner.method.getMatch, { matchId: matchIdOf(other) });
  assert.deepEqual([match.fork.matchId, match.fork.step], [id, 4]);
});

test("a replay shows each viewer's own view, a bot's notes and time, and a chart", async ({
  visit,
  server,
}) => {
  const [{ id }] = await server.command("match", "leduc_poker", "mcts:50", "random");
  const page = await visit(`/replays/${id}?step=1`);
  const report = page.getByRole("region", { name: "This step" });
  await report.getByText(/value [+-].*50 simulations/).waitFor();
  assert.match(await report.innerText(), /thought for [\d.]+ m?s/);
  await page.getByLabel("Chart", { exact: true }).selectOption("stake");
  assert.equal(await page.locator(".chart polyline").count(), 2);
  for (const [viewer, hidden] of [
    ["1", 1],
    ["public", 2],
    ["referee", 0],
  ]) {
    await page.getByLabel("As seen by").selectOption(viewer);
    await until(async () => (await cell(page, "A hidden card").count()) === hidden);
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download").click(),
  ]);
  const words = ["replay", "import", await download.path(), "--data", scratch(), "--json"];
  assert.equal(JSON.parse((await run(server.program, words)).stdout).id, id);
});

test("a long replay shows at any step what the server has", async ({ visit, server }) => {
  const words = "match chess random random --seed 1 --count 8 --set draws=fide".split(" ");
  const [{ id, steps }] = (await server.command(...words)).sort((a, b) => b.steps - a.steps);
  assert.ok(steps > 401);
  const page = await visit(`/replays/${id}`);
  for (const step of [401, 200, 201, 199, steps]) {
    await page.getByRole("slider").fill(`${step}`);
    await page
      .locator("[aria-current=step]")
      .filter({ hasText: new RegExp(`^${step} `) })
      .waitFor();
    const { stdout } = await run(server.program, [
      "replay",
      "show",
      id,
      "--step",
      `${step}`,
      "--data",
      server.data,
    ]);
    const board = stdout
      .match(/(?<=^[1-8])( [\w.]){8}$/gm)
      .join("")
      .replaceAll(" ", "");
    const labels = await page
      .locator(".square")
      .evaluateAll((all) => all.map((it) => it.ariaLabel));
    const letters = labels.map((label) => {
      const [, color, piece = "."] = /(white|black) (kn|\w)/.exec(label) ?? [];
      return color === "white" ? piece.at(-1).toUpperCase() : piece.at(-1);
    });
    assert.equal(letters.join(""), board);
  }
});

test("replays are filtered, by a link that can be shared", async ({ visit, server }) => {
  await server.command("match", "connect_four", "first", "first", "--count", "55");
  await server.command(
    "match",
    "connect_four",
    "mcts:200",
    "random",
    "--count",
    "2",
    "--seed",
    "1",
  );
  const page = await visit("/replays");
  await page.getByLabel("Game", { exact: true }).selectOption("connect_four");
  await button(page, "Next page").click();
  await until(async () => (await rows(page, "Matches").count()) === 7);
  await page.getByLabel("Player or bot").fill("random");
  await page.getByLabel("Its outcome").selectOption("loss");
  const other = await visit(page.url());
  await until(async () => (await rows(other, "Matches").count()) === 2);
  await other.getByLabel("To", { exact: true }).fill("2020-01-01");
  await other.getByText("No match that has ended fits").waitFor();
});

test("a knockout's standings, cross table and bracket fill in live", async ({ visit, server }) => {
  const admin = server.client({ token: server.adminToken });
  await server.command("player", "add", "absent");
  const bots = ["mcts:300", "mcts:30", "first", "random"].map((bot) => ({ name: bot, bot }));
  const entrants = [...bots, { name: "absent", player: "absent" }];
  const plan = {
    name: "Cup #1?",
    game: "connect_four",
    format: Format.KNOCKOUT,
    entrants,
    checkIn: { seconds: 3600n },
  };
  await admin.call(Tournaments.method.createTournament, { plan });
  const page = await visit("/tournaments");
  await page.getByRole("link", { name: plan.name }).click();
  await page.getByText("Waiting for entrants").waitFor();
  await admin.call(Tournaments.method.controlTournament, {
    name: plan.name,
    control: Control.START,
  });
  await page.getByText(/Finished after/).waitFor();

  const [best] = await server.command("tournament", "show", plan.name);
  const line = await rows(page, "Standings").first().innerText();
  assert.ok(line.includes(best.name) && line.includes(`± ${Math.round(best.elo_95)}`), line);
  await page.locator(".bracket > section").last().getByText(`${best.name} ✓`).waitFor();
  await until(async () => (await rows(page, "Cross table").count()) === 5);
  await page.getByRole("link", { name: "Replay", exact: true }).first().click();
  await page.getByRole("link", { name: /Cup #1\?, round/ }).waitFor();
});

test("a world streams the chunks that come into sight, as it is panned and zoomed", async ({
  visit,
  server,
}) => {
  const file = join(scratch(), "strip.map");
  const row = `${".".repeat(7000)}${"@".repeat(1000)}\n`;
  writeFileSync(file, `type octile\nheight 64\nwidth 8000\nmap\n${row.repeat(64)}`);
  const [{ name }] = await server.command("world", "add", file);
  let bytes = 0;
  const count = ({ payload }) => {
    bytes += payload.length;
  };
  const prepare = (page) => page.on("websocket", (socket) => socket.on("framereceived", count));
  const page = await visit(`/worlds/${name}?at=6990,32,16`, { prepare });
  const canvas = page.locator("canvas");
  const reads = (pattern) =>
    until(async () => {
      await canvas.click();
      return pattern.test(await page.locator("output").innerText());
    });
  await reads(/^69(89|90),3[12]: floor$/);
  assert.ok(bytes < (8000 * 64) / 4, `${bytes} bytes`);
  for (const _ of Array(4)) await canvas.press("ArrowRight");
  await reads(/^70(09|10),3[12]: wall$/);
  await button(page, "Zoom out").click();
  await until(async () =>
    /at=7010%2C32%2C8$/.test(await page.getByLabel("Link to this").inputValue()),
  );

  await page.goto("/worlds");
  await page.getByLabel("Generator").selectOption("network");
  await button(page, "Generate").click();
  await page.getByText(/nodes and \d+ edges/).waitFor();
  await page.locator("canvas").waitFor();
});

test("a grid has its world's shape, and a place on it is read as its cell", async ({
  visit,
  server,
}) => {
  const wall = '<properties><property name="wall" type="bool" value="true"/></properties>';
  // The centre of the wall at 1,0, and a point near it in another cell, where a cell is 1 wide.
  for (const [shape, centre, near, other] of [
    ['orientation="isometric"', "2.5,0.5", "2.1,0.7", "1,1"],
    ['orientation="staggered" staggeraxis="y" staggerindex="even"', "2,0.25", "1.6,0.45", "1,1"],
    ['orientation="hexagonal" staggeraxis="y" staggerindex="odd"', "1.5,0.58", "1.9,1.1", "1,1"],
    ['orientation="hexagonal" staggeraxis="x" staggerindex="odd"', "1.44,1", "0.95,0.55", "0,0"],
  ]) {
    const file = join(scratch(), "shaped.tmx");
    const cells = Array.from({ length: 16 }, (_, at) => Number(at === 1));
    const layer = `<layer name="walls">${wall}<data encoding="csv">${cells}</data></layer>`;
    const size = 'width="4" height="4" tilewidth="32" tileheight="16" hexsidelength="8"';
    const tileset = '<tileset firstgid="1" name="tiles" tilecount="1"/>';
    writeFileSync(file, `<map ${shape} ${size}>${tileset}${layer}</map>`);
    const [{ name }] = await server.command("world", "add", file);
    const page = await visit(`/worlds/${name}`);
    const canvas = page.locator("canvas");
    await canvas.waitFor();
    const at = new URL(await page.getByLabel("Link to this").inputValue()).searchParams.get("at");
    const [middleX, middleY, scale] = at.split(",").map(Number);
    const { width, height } = await canvas.boundingBox();

    for (const [place, text, isDark] of [
      [centre, "1,0: wall", true],
      [near, `${other}: floor`, false],
    ]) {
      const [x, y] = place.split(",").map(Number);
      const position = {
        x: width / 2 + (x - middleX) * scale,
        y: height / 2 + (y - middleY) * scale,
      };
      await until(async () => {
        await canvas.click({ position });
        return /^\d/.test(await page.locator("output").innerText());
      });
      await page.getByText(text).waitFor();
      const pixel = (it, { x, y }) => [...it.getContext("2d").getImageData(x, y, 1, 1).data];
      const [red] = await until(async () => {
        const color = await canvas.evaluate(pixel, position);
        return color[3] === 255 && color;
      });
      assert.equal(red < 150, isDark, `${shape} at ${place}`);
    }
  }
});

test("a live tile whose cards have all been played shows the points", async ({ visit }) =>
  withServer([], async (server) => {
    const client = server.client();
    const request = { game: "goofspiel", settings: { cards: "1" } };
    const [{ seatTokens }] = (await client.call(GameRunner.method.createMatches, request)).matches;
    // With its clock stopped, the page does not ask for the live matches again.
    const prepare = (page) => page.clock.install();
    const page = await visit(`${server.url}/matches`, { prepare });
    await page.locator(".thumbnail .card").first().waitFor();
    assert.ok(await page.locator(".thumbnail dt", { hasText: "points" }).first().isHidden());
    await page.clock.pauseAt(Date.now() + 60_000);
    await client.sit(seatTokens, (seat) => seat.turn && seat.act(seat.turn.moves[0]));
    await page.getByText("A draw").waitFor();
    assert.match(await page.locator(".thumbnail").innerText(), /points\s+0/);
  }));

test("the editor shows mistakes in place, and runs what is mended", async ({ visit, server }) => {
  const page = await visit("/editor/breakout");
  await status(page, "Playing");
  const field = page.getByLabel("The game's JSON");
  const original = await field.inputValue();
  await field.fill(
    `// Mine.\n${original}`.replace('"Movement"', '"Movment"').replace('"summary"', '"Sumary"'),
  );
  await until(async () => (await page.locator("mark").count()) === 2);
  assert.deepEqual(
    (await page.locator("mark").allTextContents()).map((it) => it.split(":")[0]),
    ['"Sumary"', '"type"'],
  );
  await page
    .getByRole("listitem")
    .filter({ hasText: 'did you mean "Movement"' })
    .getByRole("button")
    .click();
  assert.match(
    await field.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd)),
    /Movment/,
  );
  await field.fill('{\n  "name": "x",\n  oops\n}');
  await button(page, "Line 3").waitFor();

  await field.fill(original.replace('"breakout"', '"mine"').replace(/"lives": \d+/, '"lives": 77'));
  await page.reload();
  await page.getByText("No mistakes").waitFor();
  await button(page, "Run").click();
  await page.locator("dd", { hasText: /^7\d$/ }).waitFor();
  await button(page, "Add to the server").click();
  await page.getByRole("heading", { name: "Mine" }).waitFor();
  const reasons = async () =>
    (await server.command("replay", "list", "--game", "mine")).map((it) => it.end);
  await until(async () => (await reasons()).includes("aborted"));
});

test("names, metadata and game files stay text", async ({ visit, server }) => {
  const hostile = "<img src=x onerror=alert(1)><b id=made>";
  const client = server.client({ token: server.adminToken });
  const pong = JSON.parse(readFileSync(join(ROOT, "games/arcade/games/pong.json"), "utf8"));
  await client.call(GameRunner.method.addGame, {
    source: JSON.stringify({ ...pong, name: "odd", summary: hostile }),
  });
  const writer = (turn, seat) => {
    seat.annotate(hostile, hostile, true);
    return turn.moves[0];
  };
  Object.defineProperty(writer, "name", { value: hostile });
  const [{ id }] = await client.play("tic_tac_toe", [writer, "first"]);
  const entrants = [
    { name: hostile, bot: "first" },
    { name: "b", bot: "first" },
  ];
  await client.call(Tournaments.method.createTournament, {
    plan: { name: hostile, game: "tic_tac_toe", entrants },
  });
  const page = await visit("/");
  const named = encodeURIComponent(hostile);
  for (const path of [
    "/",
    "/games/odd",
    `/replays/${id}?step=1`,
    "/replays",
    `/tournaments/${named}`,
    `/games/${named}`,
  ]) {
    await page.goto(path);
    await page.getByText("<img src=x").first().waitFor();
    assert.equal(await page.locator("#made, img[src=x]").count(), 0, path);
  }
});

test("an unknown id gets a helpful page", async ({ visit }) => {
  const page = await visit("/games/chesss");
  await page.getByText('did you mean "chess"').waitFor();
  const none = "0".repeat(32);
  for (const path of [
    `/matches/${none}`,
    "/replays/short",
    "/tournaments/none",
    "/worlds/none",
    "/a/b/c",
    "/games/%E0",
  ]) {
    await page.goto(path);
    await page.getByRole("heading", { name: "Not found" }).waitFor();
    await page.getByRole("link", { name: "Live matches" }).waitFor();
  }
});

test("without guests and over TLS, a token lets a player in and an invitation a friend", async ({
  visit,
}) =>
  withServer([...(await tlsFlags()), "--guests", "no"], async (server) => {
    const urls = [];
    const prepare = (page) => {
      page.on("request", (request) => urls.push(request.url()));
      page.on("websocket", (socket) => urls.push(socket.url()));
    };
    const options = { ignoreHTTPSErrors: true, prepare };
    const [{ token }] = await server.command("player", "add", "ada");
    const page = await visit(server.url, options);
    await page.getByRole("link", { name: "Give a token" }).click();
    await page.getByLabel("Your token").fill(token);
    await button(page, "Use it").click();
    await page.getByRole("link", { name: "Tic tac toe" }).click();
    await start(page, { selects: { Against: "friend" } });
    const link = await page.getByLabel(/^Invitation/).inputValue();
    const friend = await visit(link, options);
    await move(page, "square 5");
    await move(friend, "square 1");
    await status(page, "Your move");
    const sent = urls.map((url) => url.split("#")[0]).join() + server.output;
    assert.match(sent, /wss:/);
    assert.ok(!sent.includes(token) && !sent.includes(link.split("seat=")[1]));
  }));

test("on a phone no page is wider than the screen, and every control has a name", async ({
  visit,
  server,
}) => {
  const [{ id }] = await server.command("match", "coffee_market", "random", "random");
  const phone = {
    viewport: { width: 360, height: 700 },
    isMobile: true,
    hasTouch: true,
    colorScheme: "dark",
  };
  const page = await visit("/games/goofspiel", phone);
  await start(page);
  await button(page, "Card 13").tap();
  await page.locator(".log li").waitFor();
  const paths = [
    "",
    "games/skirmish",
    "matches",
    "replays",
    `replays/${id}`,
    "tournaments",
    "worlds",
    "editor",
    "token",
  ];
  for (const path of [`matches/${matchIdOf(page)}`, ...paths]) {
    await page.goto(`/${path}`);
    await page.locator(/\/\w{32}|editor/.test(path) ? ".stage" : "h1").waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, path);
    const nameless = /^\s*- (button|link|combobox|textbox|slider|spinbutton|img)(:.*| \[.*)?$/m;
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), nameless, path);
  }
});
