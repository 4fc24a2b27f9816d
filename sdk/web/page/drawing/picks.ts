import type { View } from "odeon-web";
import type { Field } from "odeon-web/v1/game";
import { linksTo } from "./hints.js";

/** Something on the screen that has a part in the move that is being made. */
export interface Pick {
  /** "other" starts the move afresh, and "chosen" takes a choice back. */
  state: "offered" | "chosen" | "other";
  pick: () => void;
}

/** Says which value of a choice a thing stands for, if any. */
export type Meaning = (choice: Field) => number | undefined;
export type Picks = (meaning: Meaning) => Pick | undefined;

export interface Drawn {
  view: View;
  /** Whose side it is seen from. */
  seat?: number | undefined;
  /** Only for a seat that is being played. */
  picks?: Picks | undefined;
}

export const asEntity =
  (kind: number, row: number): Meaning =>
  ({ domain }) =>
    linksTo(domain, kind) ? row : undefined;

export const asWord =
  (word: string | undefined): Meaning =>
  ({ domain }) => {
    const at = domain?.names.indexOf(word ?? "") ?? -1;
    return at < 0 ? undefined : at;
  };

/** In the order of the hint "directions". */
export const DIRECTIONS = [
  { key: "ArrowLeft", arrow: "←", dx: -1, dy: 0 },
  { key: "ArrowUp", arrow: "↑", dx: 0, dy: -1 },
  { key: "ArrowRight", arrow: "→", dx: 1, dy: 0 },
  { key: "ArrowDown", arrow: "↓", dx: 0, dy: 1 },
];
