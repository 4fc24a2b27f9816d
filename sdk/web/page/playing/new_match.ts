import type { MessageInitShape } from "@bufbuild/protobuf";
import { CallError, Code, type Schema } from "odeon-web";
import {
  type CreatedMatch,
  type CreateMatchesRequestSchema,
  GameRunner,
} from "odeon-web/v1/game_runner";
import { paceOf } from "../drawing/hints.js";
import { go, linkTo } from "../location.js";
import { client } from "../server.js";
import { keepTicket } from "./tickets.js";

const TIME_TO_JOIN = { seconds: 3600n };

// The first that the server will run for the game is taken.
const BOTS = new Map([
  ["strong", ["scripted", "mcts:2000", "random"]],
  ["easy", ["mcts:20", "random"]],
  ["random", ["random"]],
]);

export function opponentsFor(schema: Schema): [string, string][] {
  const all: [string, string][] = [
    ["strong", "A strong bot"],
    ["easy", "An easy bot"],
    ["random", "A random bot"],
    ["friend", "A friend, by link"],
  ];
  return all.filter(([name]) => name !== "easy" || !paceOf(schema));
}

export interface Plan {
  /** The game, or the fork. */
  request: Omit<MessageInitShape<typeof CreateMatchesRequestSchema>, "$typeName">;
  schema: Schema;
  seat: number;
  opponent: string;
  /** A bank and an increment, in seconds. */
  clock?: number[] | undefined;
}

function clockFor({ schema, clock }: Plan) {
  if (paceOf(schema)) return { realTime: true, joinTime: TIME_TO_JOIN };
  const [bank, increment] = (clock ?? []).map((each) => ({ seconds: BigInt(each) }));
  return bank && { bank, increment, joinTime: TIME_TO_JOIN };
}

export async function createMatch(plan: Plan): Promise<CreatedMatch> {
  const { request, schema, seat, opponent } = plan;
  // Searching is too slow for real time.
  const bots = (BOTS.get(opponent) ?? [""]).filter((bot) => !paceOf(schema) || !/^mcts/.test(bot));
  let refusal: unknown;
  for (const bot of bots) {
    const seats = Array.from({ length: schema.seats }, (_, at) => {
      return at === seat ? { label: "Visitor" } : { bot, label: bot || "Friend" };
    });
    try {
      const whole = { ...request, seats, clock: clockFor(plan) };
      const [match] = (await client.call(GameRunner.method.createMatches, whole)).matches;
      if (match) return match;
    } catch (error) {
      if (!(error instanceof CallError) || error.code !== Code.INVALID_ARGUMENT) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** Creates a match and goes to it. */
export async function startMatch(plan: Plan): Promise<void> {
  const { id, seatTokens } = await createMatch(plan);
  const others = [...seatTokens.entries()].filter(([at, token]) => token && at !== plan.seat);
  keepTicket(id, {
    seatToken: seatTokens[plan.seat] ?? "",
    invitations: Object.fromEntries(others),
  });
  go(linkTo(["matches", id]));
}
