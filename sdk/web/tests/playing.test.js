import assert from "node:assert/strict";
import { fromBinary } from "@bufbuild/protobuf";
import { ServerFrameSchema } from "../dist/gen/odeon/bridge/v1/bridge_pb.js";
import { GameRunner, PlayResponseSchema } from "../dist/gen/odeon/v1/game_runner_pb.js";
import { Schema } from "../dist/index.js";
import {
  browserTests,
  button,
  matchIdOf,
  move,
  square,
  start,
  startTwo,
  status,
} from "./browsing.js";
import { OWN_GAMES, until } from "./serving.js";

const test = browserTests([], OWN_GAMES);
const fact = (page, name) =>
  page.locator("dt", { hasText: new RegExp(`^${name}$`) }).locator("+ dd");
const offered = (page) => page.locator(".square.offered");
const content = (page, name) => square(page, name).getAttribute("aria-label");

test("two pages play tic-tac-toe, and a third watches", async ({ visit }) => {
  const [x, o, link] = await startTwo(visit, "tic_tac_toe");
  await status(o, "Waiting");
  assert.match(link, /#seat=/);
  assert.equal(o.url(), x.url(), "the token has left the address");
  const watcher = await visit(x.url());
  await status(watcher, "Watching");
  assert.equal(await offered(x).count(), 9);
  assert.equal(await offered(o).count(), 0);
  for (const [page, at] of [
    [x, 5],
    [o, 1],
    [x, 3],
    [o, 2],
    [x, 7],
  ])
    await move(page, `square ${at}`);
  await status(x, "You win");
  await status(o, "You lose");
  await status(watcher, "Visitor wins");
  await watcher.getByRole("img", { name: "square 7: X, last move" }).waitFor();
});

test("a pawn is promoted in three clicks, which can be taken back halfway", async ({ visit }) => {
  const page = await visit("/games/chess");
  await start(page, {
    selects: { Against: "random" },
    settings: { Fen: "8/P7/8/7k/8/7p/8/K6R w - - 0 1" },
  });
  await move(page, "a7");
  await page.locator('.square.chosen[aria-label^="a7"]').waitFor();
  assert.equal(await offered(page).count(), 1);
  await page.keyboard.press("Escape");
  await until(async () => (await offered(page).count()) === 3);
  await move(page, "a7", "a8");
  await button(page, "Cancel").click();
  assert.equal(await content(page, "a7"), "a7: white pawn");
  await move(page, "h1", "a7", "a8");
  await button(page, "knight").click();
  await page.getByRole("button", { name: /^a8: white knight/ }).waitFor();
  await page.getByText("Moved: from a7, to a8, promotion n").waitFor();
});

test("black sees the board from its own side, and its clock runs on its move", async ({
  visit,
}) => {
  const [white, black] = await startTwo(visit, "chess", { selects: { Clock: "300 3" } });
  await status(black, "Waiting");
  assert.match(await black.locator(".square").first().getAttribute("aria-label"), /^h1/);
  assert.equal(await black.getByRole("timer").innerText(), "5:00");
  await move(white, "e2", "e4");
  await black.getByRole("timer").filter({ hasText: "4:58" }).waitFor();
  await button(black, "Resign").click();
  await button(black, "Really resign?").click();
  await status(white, "You win");
});

test("a reload keeps the seat, and so does a restart of the server", async ({ visit, server }) => {
  const [x, o] = await startTwo(visit, "tic_tac_toe");
  await move(x, "square 1");
  await status(o, "Your move");
  await o.reload();
  await move(o, "square 5");
  await status(x, "Your move");
  await server.kill();
  await x.getByRole("alert").filter({ hasText: "connection is lost" }).waitFor();
  // It is sent once the link is back.
  await square(x, "square 2").click();
  await server.resume();
  await x.getByRole("alert").waitFor({ state: "detached" });
  await move(o, "square 9");
  await move(x, "square 3");
  await status(x, "You win");
});

test("a game is played by keyboard alone", async ({ visit }) => {
  const [x, o] = await startTwo(visit, "connect_four");
  // Only one who has seen the board before a move is shown which it was.
  await status(o, "Waiting");
  await status(x, "Your move");
  while (!(await x.locator(".square:focus").count())) await x.keyboard.press("Tab");
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await x.keyboard.press(key);
  await o.getByRole("button", { name: "square 38: X, last move" }).waitFor();

  const keeper = await visit("/games/sokoban");
  await start(keeper);
  await status(keeper, "Your move");
  const map = keeper.getByRole("img", { name: /^A map/ });
  const before = await map.getAttribute("aria-label");
  const way = await keeper
    .getByRole("button", { name: /^Towards/ })
    .first()
    .innerText();
  await keeper.keyboard.press(
    { "←": "ArrowLeft", "↑": "ArrowUp", "→": "ArrowRight", "↓": "ArrowDown" }[way],
  );
  await until(async () => (await map.getAttribute("aria-label")) !== before);
});

test("a poker opponent's card never reaches the page", async ({ visit, server }) => {
  const frames = [];
  const prepare = (page) =>
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => frames.push(payload)),
    );
  const [first, second] = await startTwo(visit, "leduc_poker", {}, { prepare });
  const act = async (page, name) => {
    await status(page, "Your move");
    await button(page, name).click();
  };
  await act(first, "Raise");
  await second.reload();
  await act(second, "Call");
  await act(first, "Raise");
  await status(second, "Your move");
  const hidden = await first
    .getByRole("region", { name: "Seat 1" })
    .getByRole("img")
    .getAttribute("aria-label");
  assert.match(hidden, /^Card [JQK] of/);
  assert.ok(!(await second.content()).includes(hidden));
  await second
    .getByRole("region", { name: "Seat 1" })
    .getByRole("img", { name: "A hidden card" })
    .waitFor();

  const { game } = await server.client().call(GameRunner.method.getGame, { game: "leduc_poker" });
  const card = new Schema(game).attribute(1, "card");
  const addresses = () =>
    frames.flatMap((frame) => {
      const { call, news } = fromBinary(ServerFrameSchema, frame);
      // After each load the first call gets the match, and the second plays.
      assert.ok(call <= 2);
      if (call !== 2 || news.case !== "message") return [];
      return fromBinary(PlayResponseSchema, news.value).notices.flatMap(({ notice }) => {
        assert.equal(notice.value.view, undefined);
        return notice.value.change?.addresses ?? [];
      });
    });
  const [theirs, own] = [1, 2].map((row) => card.address + row * card.width);
  assert.ok(addresses().includes(own));
  assert.ok(!addresses().includes(theirs));
  // The same check does see the card once it is shown.
  await act(second, "Call");
  await second.getByRole("img", { name: hidden }).waitFor();
  assert.ok(addresses().includes(theirs));
});

/** The share of the arena's width at which the lowest pixel of that colour is. */
function lowest(page, color) {
  return page.locator("canvas").evaluate((canvas, [r, g, b]) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    for (let at = data.length - 4; at >= 0; at -= 4) {
      if (data[at] === r && data[at + 1] === g && data[at + 2] === b)
        return ((at / 4) % width) / width;
    }
    return undefined;
  }, color);
}

test("Kaboom! is steered by keys and by the pointer, scores, sounds and can be muted", async ({
  visit,
}) => {
  const [bomb, buckets] = [
    [0xf7, 0x86, 0x2b],
    [0x2c, 0xc7, 0xe0],
  ];
  const prepare = (page) =>
    page.addInitScript(() => {
      const { start } = AudioScheduledSourceNode.prototype;
      window.sounds = 0;
      AudioScheduledSourceNode.prototype.start = function () {
        window.sounds++;
        start.call(this);
      };
    });
  const page = await visit("/games/kaboom", { prepare });
  await start(page);
  await status(page, "Playing");
  await page.keyboard.down("ArrowLeft");
  await until(async () => (await lowest(page, buckets)) < 0.25);
  await page.keyboard.up("ArrowLeft");
  const box = await page.locator("canvas").boundingBox();
  const scoreAtLeast = (least) =>
    until(async () => {
      const x = await lowest(page, bomb);
      if (x) await page.mouse.move(box.x + x * box.width, box.y + box.height / 2);
      return Number(await fact(page, "score").innerText()) >= least;
    });
  await scoreAtLeast(1);
  await button(page, "Mute").click();
  const heard = await page.evaluate(() => window.sounds);
  assert.ok(heard > 0);
  await scoreAtLeast(Number(await fact(page, "score").innerText()) + 1);
  assert.equal(await page.evaluate(() => window.sounds), heard);
});

test("every game can be started, and takes a move", async ({ visit, server }) => {
  const client = server.client();
  const { games } = await client.call(GameRunner.method.listGames, {});
  const page = await visit("/");
  for (const { name } of games.filter((game) => game.name !== "broken")) {
    await page.goto(`/games/${name}`);
    await button(page, "Play").waitFor();
    const against = page.getByLabel("Against");
    if (await against.count()) await against.selectOption("friend");
    await start(page);
    await status(page, /Your move|Playing|Waiting/);
    const entry = page.locator(".choices input");
    const clickable = page.locator(".stage .offered");
    // An answer leaves a seat waiting, or changes what it is shown.
    const shown = () => page.locator(".scene, .log, .status").allInnerTexts().then(String);
    const before = `${await shown()} ${await page.locator(".scene").innerHTML()}`;
    if (/Your move/.test(before)) {
      await until(async () => {
        if (await entry.count()) {
          await entry.fill(await entry.getAttribute("min"));
          await entry.press("Enter");
        } else if (await clickable.count()) await clickable.last().dispatchEvent("click");
        const isHalfway = await button(page, "Cancel").count();
        return (
          !isHalfway && before !== `${await shown()} ${await page.locator(".scene").innerHTML()}`
        );
      }).catch((error) => assert.fail(`${name}: ${error}`));
    }
    assert.equal(await page.getByRole("alert").count(), 0, name);
    const abort = { matchId: matchIdOf(page) };
    await client
      .call(GameRunner.method.abortMatch, abort, { token: server.adminToken })
      .catch(() => {});
  }
});

test("a game without hints is played to its end against a bot", async ({ visit }) => {
  const page = await visit("/games/nim");
  await start(page, { selects: { Against: "strong" } });
  await fact(page, "pile").filter({ hasText: "5" }).waitFor();
  await button(page, "2").click();
  const left = await fact(page, "pile").filter({ hasText: /[12]/ }).innerText();
  await button(page, left).click();
  await status(page, "You win");
});

test("a trade takes four choices, and outlasts the others' moves", async ({ visit }) => {
  const [one, other] = await startTwo(visit, "coffee_market");
  await status(one, "Your move");
  await one.getByRole("table", { name: "Shop" }).getByRole("button").first().click();
  await button(other, "Wait").click();
  await one.getByRole("region", { name: "Seat 2" }).getByText("7", { exact: true }).waitFor();
  await one.locator(".choices .offered").first().click();
  await one.getByText("choose “amount”").waitFor();
  await button(one, "1").click();
  await other
    .getByRole("region", { name: "Seat 1" })
    .getByText(/(coffee|tea|cocoa) 1/)
    .waitFor();
});
