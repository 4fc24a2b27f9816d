import type { GameEvent } from "./event.js";
import type { Action } from "./gen/odeon/v1/game_pb.js";
import type { Prompt } from "./gen/odeon/v1/play_pb.js";
import { Move } from "./move.js";
import type { View } from "./view.js";

/** Consecutive values of a choice. */
export interface Run {
  first: number;
  last: number;
}

type Ask = (action: Action, chosen: readonly number[]) => Promise<Run[]>;

/** One decision of one seat. */
export class Turn {
  readonly #prompt: Prompt;
  readonly #ask: Ask;
  readonly #since = performance.now();
  #moves?: Move[];

  /** @internal */
  constructor(
    prompt: Prompt,
    ask: Ask,
    readonly seat: number,
    readonly view: View,
    /** Those since the seat's last turn. */
    readonly events: readonly GameEvent[],
  ) {
    this.#prompt = prompt;
    this.#ask = ask;
  }

  /** Counted for each seat, from 1. */
  get decision(): number {
    return this.#prompt.decision;
  }

  /** Every legal move. Empty where the game has too many to list: there, go by `options`. */
  get moves(): readonly Move[] {
    this.#moves ??= this.#prompt.indexes.map((index) => Move.at(this.view.schema, Number(index)));
    return this.#moves;
  }

  /** Those that are available. */
  get actions(): Action[] {
    const names = new Set(this.#prompt.actions.map((each) => each.action));
    for (const move of this.moves) names.add(move.action.name);
    return this.view.schema.game.actions.filter((action) => names.has(action.name));
  }

  get mayDecline(): boolean {
    return this.#prompt.mayDecline;
  }

  /** The seconds that are left now for this answer. Undefined without a limit. */
  get timeLeft(): number | undefined {
    return this.#left(this.#prompt.timeLeftMicros);
  }

  /** The same of the seat's bank. */
  get bank(): number | undefined {
    return this.#left(this.#prompt.bankMicros);
  }

  /** The values of the choice after `chosen` that lead to a legal move. It may ask the server. */
  async options(action: Action, chosen: readonly number[]): Promise<Run[]> {
    return this.knownOptions(action, chosen) ?? this.#ask(action, chosen);
  }

  /** The same, or undefined if the server must be asked. */
  knownOptions(action: Action, chosen: readonly number[]): Run[] | undefined {
    if (this.moves.length === 0) {
      const offered = this.#prompt.actions.find((each) => each.action === action.name);
      const next = action.choices[chosen.length]?.name;
      return offered ? offered.choices.find((each) => each.choice === next)?.runs : [];
    }
    const runs: Run[] = [];
    // Moves come by rising index, and so these values rise.
    for (const { action: its, values } of this.moves) {
      const value = values[chosen.length];
      if (its !== action || value === undefined) continue;
      if (chosen.some((each, at) => each !== values[at])) continue;
      const run = runs.at(-1);
      if (run && value <= run.last + 1) run.last = value;
      else runs.push({ first: value, last: value });
    }
    return runs;
  }

  #left(micros: bigint | undefined): number | undefined {
    if (micros === undefined) return undefined;
    return Math.max(0, Number(micros) / 1e6 - (performance.now() - this.#since) / 1e3);
  }
}
