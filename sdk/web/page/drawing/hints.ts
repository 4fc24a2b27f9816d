// What the schema and its metadata say about how a game is drawn.

import { ACTORS, SCENE, type Schema, type View } from "odeon-web";
import { type Attribute, type Domain, Domain_Type } from "odeon-web/v1/game";
import { spaced } from "../words.js";

// The engine's own.
const PLUMBING = /^(id|world_(width|height)|bounds_(left|top|right|bottom))$/;

export const words = (text: string): string[] => text.split(" ").filter(Boolean);

/** The items of a hint that the kind or the scene may have. */
export function hinted(schema: Schema, kind: number, key: string): string[] {
  return words(`${schema.metadata(kind, key)} ${schema.metadata(SCENE, key)}`);
}

export function linksTo(domain: Domain | undefined, kind: number): boolean {
  return domain?.type === Domain_Type.LINK && domain.kind === kind;
}

/** The kinds of being, without those that only serve the rules. */
export function beings(schema: Schema): number[] {
  const kinds = [...schema.game.kinds.keys()].slice(ACTORS + 1);
  return kinds.filter((kind) => !schema.metadata(kind, "bookkeeping"));
}

export const isArena = (schema: Schema): boolean => schema.metadata(SCENE, "arena") !== "";
export const paceOf = (schema: Schema): number =>
  Number(schema.metadata(SCENE, "steps_per_second"));

export function isBoard(schema: Schema, kind: number): boolean {
  return Boolean(schema.game.kinds[kind]?.columns);
}

export function isPlaced(schema: Schema, kind: number): boolean {
  return Boolean(schema.attribute(kind, "x") && schema.attribute(kind, "y"));
}

/** Whether it is drawn as cards: it is said to be, or names one of a deck. */
export function isCards(schema: Schema, { kind, name, domain }: Attribute): boolean {
  if (hinted(schema, kind, "cards").includes(name)) return true;
  if (domain?.type !== Domain_Type.LINK || domain.kind <= ACTORS) return false;
  const { names = [], columns = 0 } = schema.game.kinds[domain.kind] ?? {};
  return names.length > 0 && columns === 0 && schema.attributes(domain.kind).length === 0;
}

/** The scene's attribute that says whose turn it is, if it has one. */
export function turnAttribute(schema: Schema): Attribute | undefined {
  const turn = schema.attribute(SCENE, "turn");
  return linksTo(turn?.domain, ACTORS) ? turn : undefined;
}

/** The attribute by which a kind's entities differ in looks. */
export function lookAttribute(schema: Schema, kind: number): Attribute | undefined {
  const name = schema.metadata(kind, "look_by") || schema.metadata(kind, "glyph_by");
  if (name) return schema.attribute(kind, name);
  return isBoard(schema, kind) ? schema.attributes(kind)[0] : undefined;
}

/** Those that no picture shows, and that are worth spelling out. */
export function factsOf(schema: Schema, kind: number): Attribute[] {
  const hidden = [...hinted(schema, kind, "hide"), schema.metadata(kind, "links")];
  const drawn = isBoard(schema, kind) || isPlaced(schema, kind);
  if (drawn) hidden.push("x", "y", lookAttribute(schema, kind)?.name ?? "");
  return schema
    .attributes(kind)
    .filter((each) => !PLUMBING.test(each.name) && !hidden.includes(each.name))
    .filter((each) => each !== turnAttribute(schema));
}

/** An entity's attribute of that name as a number. Undefined if it is hidden, or there is none. */
export function numberOf(view: View, kind: number, name: string, row: number): number | undefined {
  const attribute = view.schema.attribute(kind, name);
  const integer = view.integer(attribute, row);
  if (integer === undefined) return undefined;
  return Number(view.schema.meaning(attribute?.domain, integer));
}

/** What people call a value, by the hint "labels". */
function labelOf(schema: Schema, kind: number, text: string): string {
  const label = hinted(schema, kind, "labels").find((each) => each.startsWith(`${text}=`));
  return spaced(label?.slice(text.length + 1) ?? text);
}

/** What people call an entity. */
export function nameOf(view: View, kind: number, row: number): string {
  const { name = "", names = [] } = view.schema.game.kinds[kind] ?? {};
  const own = view.metadata(kind, "name", row) || names[row - 1] || `${row}`;
  return spaced(/^\d+$/.test(own) ? `${name} ${own}` : own);
}

/** What people call a value of that domain. */
export function valueText(view: View, kind: number, domain: Domain | undefined, integer: number) {
  if (domain?.type === Domain_Type.LINK) return integer ? nameOf(view, domain.kind, integer) : "";
  const value = view.schema.meaning(domain, integer);
  if (typeof value === "number") return `${Math.round(value * 100) / 100}`;
  return value === "none" ? "" : labelOf(view.schema, kind, view.schema.textOf(domain, integer));
}
