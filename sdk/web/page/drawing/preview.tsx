// A picture of any game, from a few moves in an unrecorded training environment.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { CallError, Schema, View } from "odeon-web";
import { type Part, Training, type TrainRequestSchema } from "odeon-web/v1/training";
import { Encoding } from "odeon-web/v1/view";
import { useLoad } from "../loading.js";
import { client } from "../server.js";
import { beings, isBoard, paceOf } from "./hints.js";
import { Thumbnail } from "./scene.js";

type Request = NonNullable<MessageInitShape<typeof TrainRequestSchema>["request"]>;

const ARCADE_FRAME_SKIP = 50;
const views = new Map<string, View>();
// One at a time, to take little of the caller's share.
let queue: Promise<unknown> = Promise.resolve();

function movesToShow(schema: Schema): number {
  const board = beings(schema).find((kind) => isBoard(schema, kind));
  if (board) return Math.min(14, Math.floor((schema.game.kinds[board]?.count ?? 0) / 2));
  return paceOf(schema) ? 4 : 0;
}

async function sample(game: string, arcade: boolean, signal: AbortSignal): Promise<View> {
  const stream = client.open(Training.method.train, { signal });
  const responses = stream[Symbol.asyncIterator]();
  async function ask(request: Request): Promise<Part["part"][]> {
    stream.send({ request });
    const parts: Part["part"][] = [];
    for (let next = await responses.next(); !next.done; next = await responses.next()) {
      parts.push(...next.value.parts.map(({ part }) => part));
      const last = parts.at(-1);
      if (last?.case === "done" && last.value.code)
        throw new CallError(last.value.code, last.value.message);
      if (last?.case === "done") break;
    }
    return parts;
  }
  try {
    const frameSkip = arcade ? ARCADE_FRAME_SKIP : 1;
    const open = { game: { game }, count: 1, wholeMoves: true, frameSkip };
    const [opened] = await ask({ case: "open", value: open });
    if (opened?.case !== "opened" || !opened.value.game) throw new Error("there is no schema");
    const schema = new Schema(opened.value.game);
    if (paceOf(schema) && !arcade) return await sample(game, true, signal);
    await ask({ case: "reset", value: { environments: [0], seeds: [1n] } });
    const seats = [...Array(Math.min(schema.seats, 4)).keys()];
    const look = { environments: seats.map(() => 0), seats, encoding: Encoding.COMPACT };
    for (let step = 0; ; step++) {
      const sights = await ask({ case: "look", value: look });
      const prompts = sights.flatMap((part) => (part.case === "sight" && part.value.prompt) || []);
      const acting = seats.filter((at) => prompts[at]?.indexes.length);
      if (step === movesToShow(schema) || acting.length === 0) {
        const view = new View(schema);
        if (prompts[0]?.change) view.apply(prompts[0].change);
        return view;
      }
      const moves = acting.map((at) => {
        const indexes = prompts[at]?.indexes ?? [];
        return (
          indexes[arcade ? (2 + step) % indexes.length : (3 + 5 * step * step) % indexes.length] ??
          0n
        );
      });
      const actions = {
        environments: new Uint8Array(4 * acting.length),
        seats: new Uint8Array(Uint16Array.from(acting).buffer),
        actions: new Uint8Array(BigInt64Array.from(moves).buffer),
      };
      await ask({ case: "step", value: actions });
    }
  } finally {
    await responses.return();
  }
}

/** It stays blank where the server will not make one. */
export function Preview({ game, version }: { game: string; version: number }) {
  const key = `${game} ${version}`;
  const { value } = useLoad(
    async (signal) => {
      const view = views.get(key) ?? queue.then(() => sample(game, false, signal));
      queue = Promise.allSettled([queue, view]);
      views.set(key, await view);
      return view;
    },
    [key],
  );
  return <Thumbnail view={value ?? views.get(key)} seat={0} />;
}
