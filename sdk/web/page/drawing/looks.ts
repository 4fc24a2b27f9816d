import { ACTORS, type Schema, type View } from "odeon-web";
import { Domain_Type } from "odeon-web/v1/game";
import { beings, isBoard, linksTo, lookAttribute, valueText, words } from "./hints.js";

const SEAT_COLORS = ["#2f6fde", "#e0691d", "#1f9d6b", "#b04fc4", "#c9a100", "#0e9fb5", "#d6456b"];
const THING_COLORS = ["#8a5a2b", "#c2410c", "#0f766e", "#7c3aed", "#a16207", "#be185d", "#1d4ed8"];

export interface Look {
  /** "circle", "box" or none. */
  shape: string;
  symbol: string;
  color: string;
}

const cycle = (colors: string[], at: number) => colors[Math.abs(at) % colors.length] ?? "";
export const seatColor = (seat: number): string => cycle(SEAT_COLORS, seat);
export const thingColor = (at: number): string => cycle(THING_COLORS, at);

/** A game's metadata is untrusted, so only what is plainly a colour passes. */
export const asColor = (text = ""): string => (/^#?\w{3,20}$/.test(text) ? text : "");

/** Black or white, whichever shows on that colour. */
export function inkOn(color: string): string {
  const digits = color.length < 7 ? color.replace(/\w/g, "$&$&") : color;
  const [r = 0, g = 0, b = 0] = (digits.match(/\w\w/g) ?? []).map((it) => Number.parseInt(it, 16));
  return 0.3 * r + 0.59 * g + 0.11 * b > 150 ? "#16181d" : "#fff";
}

/** The last item stands for all later ones, and "-" for none. Undefined if there is no list. */
function itemOf(list: string[], at: number): string | undefined {
  const item = list[Math.max(0, Math.min(at, list.length - 1))];
  return item === "-" ? "" : item;
}

/** The seat that an entity is, or that it first links to. */
export function ownerOf(view: View, kind: number, row: number): number | undefined {
  if (kind === ACTORS) return row - 1;
  const link = view.schema.attributes(kind).find(({ domain }) => linksTo(domain, ACTORS));
  const actor = view.integer(link, row);
  return actor ? actor - 1 : undefined;
}

/** The place of its look in its kind's lists. */
function lookIndex(view: View, kind: number, row: number): number {
  const by = lookAttribute(view.schema, kind);
  if (!by) return kind === ACTORS ? row - 1 : 0;
  const least = by.domain?.type === Domain_Type.LINK ? 0 : Number(by.domain?.min ?? 0);
  return (view.integer(by, row) ?? least) - least;
}

function plainSymbol(view: View, kind: number, row: number): string {
  const by = lookAttribute(view.schema, kind);
  if (!isBoard(view.schema, kind)) return view.schema.game.kinds[kind]?.name[0] ?? "";
  const integer = view.integer(by, row);
  if (by && integer === undefined) return "?";
  if (!by || (!integer && by.domain?.type !== Domain_Type.NAME)) return "";
  return valueText(view, kind, by.domain, integer ?? 0).slice(0, 3);
}

export function lookOf(view: View, kind: number, row: number): Look {
  const at = lookIndex(view, kind, row);
  const hint = (key: string) => itemOf(words(view.metadata(kind, key, row)), at);
  const glyph = itemOf([...view.metadata(kind, "glyph", row)], at);
  const owner = ownerOf(view, kind, row);
  const shape = hint("shape");
  const plainColor = owner === undefined ? thingColor(kind + at) : seatColor(owner);
  const symbol = hint("symbol") ?? glyph;
  const isBare = hint("symbol") !== undefined || isBoard(view.schema, kind);
  return {
    shape: shape ?? (isBare ? "" : owner === undefined ? "box" : "circle"),
    symbol: symbol ?? (shape === undefined ? plainSymbol(view, kind, row) : ""),
    color: asColor(hint("color")) || plainColor,
  };
}

/** As that seat's pieces are drawn. */
export function seatLook(schema: Schema, seat: number): Look {
  const board = beings(schema).find(
    (kind) => isBoard(schema, kind) && linksTo(lookAttribute(schema, kind)?.domain, ACTORS),
  );
  const hint = (key: string) =>
    itemOf(words(schema.metadata(board ?? ACTORS, key)), board ? seat + 1 : seat);
  const color = asColor(hint("color")) || seatColor(seat);
  return { shape: "circle", symbol: hint("symbol") ?? "", color };
}
