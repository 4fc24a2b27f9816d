import type { Action, Field } from "./gen/odeon/v1/game_pb.js";
import type { Schema, Value } from "./schema.js";

const least = ({ domain }: Field) => Number(domain?.min ?? 0);
const size = (choice: Field) => Number(choice.domain?.max ?? 0) - least(choice) + 1;

/** An action with all its choices, as the integers of their domains. */
export class Move {
  constructor(
    private readonly schema: Schema,
    readonly action: Action,
    readonly values: readonly number[],
  ) {}

  static at(schema: Schema, index: number): Move {
    const action = schema.game.actions.find((each) => index < each.firstMove + each.moveCount);
    if (!action) throw new RangeError(`${schema.game.name} has no move ${index}`);
    let rest = index - Number(action.firstMove);
    const values: number[] = [];
    for (const choice of [...action.choices].reverse()) {
      values.unshift(least(choice) + (rest % size(choice)));
      rest = Math.floor(rest / size(choice));
    }
    return new Move(schema, action, values);
  }

  /** The same in every state. */
  get index(): number {
    const offset = this.action.choices.reduce(
      (sum, choice, at) => sum * size(choice) + (this.values[at] ?? 0) - least(choice),
      0,
    );
    return Number(this.action.firstMove) + offset;
  }

  /** By name, as in `{ column: 4 }`. */
  get choices(): Record<string, Value> {
    return Object.fromEntries(
      this.action.choices.map(({ name, domain }, at) => [
        name,
        this.schema.meaning(domain, this.values[at] ?? 0),
      ]),
    );
  }

  /** As in "drop 4", or in the game's own notation. */
  toString(): string {
    const { name, choices, notation } = this.action;
    const texts = choices.map(({ domain }, at) => this.schema.textOf(domain, this.values[at] ?? 0));
    if (!notation) return [name, ...texts].join(" ");
    return notation.replace(/\{(.*?)\}/g, (_, choice) => {
      const text = texts[choices.findIndex((each) => each.name === choice)] ?? "";
      return text === "none" ? "" : text;
    });
  }
}
