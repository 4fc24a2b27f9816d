// Real Chromium, in which a page that throws, breaks its policy or calls elsewhere fails its test.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { ODEON, Server } from "./serving.js";

export function launch() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.ODEON_CHROMIUM ?? candidates.find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH; name one in ODEON_CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Gives `test`, whose body gets the file's server and a way to open pages as separate visitors. */
export function browserTests(flags = [], program = ODEON) {
  let browser;
  let server;
  before(async () => {
    [browser, server] = await Promise.all([launch(), Server.start(flags, program)]);
  });
  after(() => Promise.all([browser.close(), server.stop()]));

  return (name, body) =>
    test(name, { timeout: 240_000 }, async () => {
      const faults = [];
      const contexts = [];
      async function visit(address, { prepare, ...options } = {}) {
        const url = new URL(address, server.url);
        const context = await browser.newContext({ baseURL: url.origin, ...options });
        contexts.push(context);
        context.setDefaultTimeout(60_000);
        const page = await context.newPage();
        page.on("pageerror", (error) => faults.push(`${error.stack}`));
        page.on("console", (message) => {
          if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
        });
        page.on("request", (request) => {
          if (new URL(request.url()).origin !== url.origin) faults.push(`loads ${request.url()}`);
        });
        await prepare?.(page);
        await page.goto(url.href);
        return page;
      }
      try {
        await body({ server, visit });
      } finally {
        await Promise.all(contexts.map((context) => context.close()));
        assert.deepEqual(faults, []);
      }
    });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const square = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}:`) });
export const status = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
export const matchIdOf = (page) => new URL(page.url()).pathname.split("/").at(-1);

/** From a game's page. `fields` are by label. */
export async function start(page, { selects = {}, settings = {} } = {}) {
  for (const [label, value] of Object.entries(selects)) {
    await page.getByLabel(label, { exact: true }).selectOption(value);
  }
  if (Object.keys(settings).length > 0) await page.getByText("Settings", { exact: true }).click();
  for (const [label, value] of Object.entries(settings)) {
    await page.getByLabel(new RegExp(`^${label}`)).fill(value);
  }
  await button(page, "Play").click();
  await page.waitForURL("**/matches/*");
}

/** Starts a match with a friend, and gives both pages. */
export async function startTwo(visit, game, options = {}, friendOptions = {}) {
  const host = await visit(`/games/${game}`);
  await start(host, { ...options, selects: { Against: "friend", ...options.selects } });
  const link = await host.getByLabel(/^Invitation/).inputValue();
  return [host, await visit(link, friendOptions), link];
}

export async function move(page, ...squares) {
  await status(page, "Your move");
  for (const name of squares) await square(page, name).click();
}
