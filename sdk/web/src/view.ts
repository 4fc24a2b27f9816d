import type { Attribute } from "./gen/odeon/v1/game_pb.js";
import type { ViewChange } from "./gen/odeon/v1/view_pb.js";
import { SCENE, type Schema, type Value } from "./schema.js";

export interface Tile {
  x: number;
  y: number;
  /** 0 is floor, 1 wall, 2 water, 3 tree, 4 void, and 255 a cell that is only known to exist. */
  tile: number;
}

let revisions = 0;

/** All that one viewer sees. It changes in place as the match goes on. */
export class View {
  /** New with each change of a cell, and shared by no two views. */
  revision = ++revisions;
  readonly #cells = new Map<number, number>();
  readonly #metadata = new Map<string, Map<string, string>>();
  #before = new Map<number, number | undefined>();

  constructor(readonly schema: Schema) {}

  apply({ addresses, values, hidden, metadata }: ViewChange): void {
    if (addresses.length + hidden.length > 0) {
      this.revision = ++revisions;
      this.#before = new Map(addresses.map((address) => [address, this.#cells.get(address)]));
    }
    for (const [index, address] of addresses.entries())
      this.#cells.set(address, values[index] ?? 0);
    for (const address of hidden) this.#cells.delete(address);
    for (const { subject, row, key, value } of metadata) {
      const about = `${subject.case} ${subject.value} ${row}`;
      const entries = this.#metadata.get(about) ?? new Map();
      if (value) entries.set(key, value);
      else entries.delete(key);
      this.#metadata.set(about, entries);
    }
  }

  /**
   * By name, as in `get("square", "mark", 5)`. Rows count from 1. Undefined if it is hidden.
   * Throws if the game has no such attribute.
   */
  get(kind: string, attribute: string, row = 0, element = 0): Value | undefined {
    const found = this.schema.attribute(this.schema.kind(kind), attribute);
    if (!found) throw new RangeError(`${this.schema.game.name} has no ${kind}.${attribute}`);
    const integer = this.integer(found, row, element);
    return integer === undefined ? undefined : this.schema.meaning(found.domain, integer);
  }

  /** As the attribute's domain codes it. A wide one is rounded beyond 2^53. */
  integer(attribute: Attribute | undefined, row = 0, element = 0): number | undefined {
    const address = this.#addressOf(attribute, row, element);
    const low = this.#cells.get(address);
    if (low === undefined || !attribute?.domain?.wide) return low;
    return (this.#cells.get(address + 1) ?? 0) * 2 ** 32 + (low >>> 0);
  }

  /** What the latest change replaced, or undefined if that left it alone or first showed it. */
  replaced(attribute: Attribute | undefined, row = 0, element = 0): number | undefined {
    return this.#before.get(this.#addressOf(attribute, row, element));
  }

  /** Of a kind's entities. In a pool, those that are alive and in sight. */
  rows(kind: number): number[] {
    const { count = 0, pooled = false } = this.schema.game.kinds[kind] ?? {};
    const id = this.schema.attribute(kind, "id");
    const rows = Array.from({ length: count }, (_, index) => index + 1);
    return pooled ? rows.filter((row) => this.integer(id, row) !== undefined) : rows;
  }

  /** The tiles in sight, in no order. */
  terrain(): Tile[] {
    const width = this.integer(this.schema.attribute(SCENE, "world_width"));
    const tiles: Tile[] = [];
    if (!width) return tiles;
    for (const [address, tile] of this.#cells) {
      const offset = address - this.schema.game.terrainAddress;
      if (offset >= 0) tiles.push({ x: offset % width, y: Math.floor(offset / width), tile });
    }
    return tiles;
  }

  /** What the rules have written about an entity, or else have declared, or "". */
  metadata(kind: number, key: string, row = 0): string {
    const written = this.#metadata.get(`kind ${kind} ${row}`)?.get(key);
    return written ?? this.schema.metadata(kind, key, row);
  }

  /** What a seat's controller has written. */
  notes(seat: number): ReadonlyMap<string, string> {
    return this.#metadata.get(`seat ${seat} 0`) ?? new Map();
  }

  #addressOf(attribute: Attribute | undefined, row: number, element: number): number {
    if (!attribute || element < 0 || element >= attribute.length) return -1;
    if (row < 0 || row > (this.schema.game.kinds[attribute.kind]?.count ?? 0)) return -1;
    return attribute.address + (row * attribute.length + element) * attribute.width;
  }
}
