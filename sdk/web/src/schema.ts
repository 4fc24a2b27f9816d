import { type Attribute, type Domain, Domain_Type, type Game } from "./gen/odeon/v1/game_pb.js";

/** The places of the first two kinds in every game. */
export const SCENE = 0;
export const ACTORS = 1;

/** A number, a flag, a name, an entity's name, or null for a link to nothing. */
export type Value = number | boolean | string | null;

/** A game under one set of settings, arranged for looking things up. */
export class Schema {
  readonly #attributes: Map<string, Attribute>[];
  readonly #metadata = new Map<string, string>();

  constructor(readonly game: Game) {
    this.#attributes = game.kinds.map(() => new Map());
    for (const each of game.attributes) this.#attributes[each.kind]?.set(each.name, each);
    for (const { subject, row, key, value } of game.metadata) {
      if (subject.case === "kind") this.#metadata.set(`${subject.value} ${row} ${key}`, value);
    }
  }

  get seats(): number {
    return this.game.kinds[ACTORS]?.count ?? 0;
  }

  /** The place of a kind in `game.kinds`. Throws if there is none of that name. */
  kind(name: string): number {
    const kind = this.game.kinds.findIndex((each) => each.name === name);
    if (kind < 0) throw new RangeError(`${this.game.name} has no kind "${name}"`);
    return kind;
  }

  attributes(kind: number): Attribute[] {
    return [...(this.#attributes[kind]?.values() ?? [])];
  }

  attribute(kind: number, name: string): Attribute | undefined {
    return this.#attributes[kind]?.get(name);
  }

  /** What the game declares about an entity or else about its whole kind, or "". */
  metadata(kind: number, key: string, row = 0): string {
    const declared = (at: number) => this.#metadata.get(`${kind} ${at} ${key}`);
    return declared(row) ?? declared(0) ?? "";
  }

  /** What moves and links call an entity. */
  entityName(kind: number, row: number): string {
    return this.game.kinds[kind]?.names[row - 1] ?? `${row}`;
  }

  /** What an integer of that domain stands for. */
  meaning(domain: Domain | undefined, integer: number): Value {
    switch (domain?.type) {
      case Domain_Type.FLAG:
        return integer !== 0;
      case Domain_Type.NAME:
        return domain.names[integer] ?? null;
      case Domain_Type.LINK:
        return integer === 0 ? null : this.entityName(domain.kind, integer);
      default:
        return integer / 2 ** (domain?.fractionBits ?? 0);
    }
  }

  /** The same, as a move spells it. */
  textOf(domain: Domain | undefined, integer: number): string {
    const value = this.meaning(domain, integer);
    if (typeof value === "boolean") return value ? "yes" : "no";
    return `${value ?? ""}`;
  }
}
