import type { MessageInitShape } from "@bufbuild/protobuf";
import { Client, Schema } from "odeon-web";
import { GameRunner, type GetGameRequestSchema } from "odeon-web/v1/game_runner";
import { Memory } from "./memory.js";
import { Signal } from "./signal.js";

const RETRY_MS = 1000;

const keptToken = new Memory("token", "", "sessionStorage");
export const token = new Signal(keptToken.value);
/** Why the link is down, or "". */
export const outage = new Signal("");

let retry: ReturnType<typeof setTimeout> | undefined;

export const client = new Client(location.origin, {
  patience: Number.POSITIVE_INFINITY,
  onLink(up, why) {
    outage.value = why;
    clearTimeout(retry);
    // A page that has nothing to ask must still learn that the server is back.
    const knock = () => client.call(GameRunner.method.listGames, { pageSize: 1 }).catch(() => {});
    if (!up) retry = setTimeout(knock, RETRY_MS);
  },
});

token.subscribe((value) => {
  keptToken.value = value;
  client.token = value || undefined;
});

export async function schemaOf(
  request: MessageInitShape<typeof GetGameRequestSchema>,
  signal?: AbortSignal,
): Promise<Schema> {
  const { game } = await client.call(GameRunner.method.getGame, request, { signal });
  if (!game) throw new Error("the server has sent no schema");
  return new Schema(game);
}

/** All the responses of a call that has a page token. */
export async function allPages<Page extends { nextPageToken: string }>(
  ask: (pageToken: string) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  do pages.push(await ask(pages.at(-1)?.nextPageToken ?? ""));
  while (pages.at(-1)?.nextPageToken);
  return pages;
}
