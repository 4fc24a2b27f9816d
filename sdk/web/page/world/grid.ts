import { type Level, type WorldPiece, Worlds } from "odeon-web/v1/worlds";
import { thingColor } from "../drawing/looks.js";
import { client } from "../server.js";
import type { Area, Subject } from "./camera.js";
import { type Chunk, chunkOf, groundName } from "./chunk.js";

const SIDE = 256;
const KEPT_CHUNKS = 400;
const AT_ONCE = 3;
const LETTERED_SCALE = 10;

/** A grid of any size. It streams the chunks that come into sight, the nearest first. */
export class GridWorld implements Subject {
  readonly width: number;
  readonly height: number;
  // Further out, more chunks would be in sight than are kept.
  readonly leastScale = 0.4;
  readonly mostScale = 64;
  readonly #chunks = new Map<string, Chunk | undefined>();
  #loading = 0;

  constructor(
    private readonly world: string,
    private readonly level: Level,
    private readonly signal: AbortSignal,
    private readonly fail: (error: unknown) => void,
  ) {
    this.width = level.width;
    this.height = level.height;
  }

  paint(pen: CanvasRenderingContext2D, area: Area, scale: number, again: () => void): void {
    const starts = (low: number, high: number, size: number) => {
      const first = Math.max(0, Math.floor(low / SIDE));
      const length = Math.ceil(Math.min(high, size) / SIDE) - first;
      return Array.from({ length }, (_, at) => (first + at) * SIDE);
    };
    const [middleX, middleY] = [
      (area.left + area.right - SIDE) / 2,
      (area.top + area.bottom - SIDE) / 2,
    ];
    const inSight = starts(area.left, area.right, this.width)
      .flatMap((x) => starts(area.top, area.bottom, this.height).map((y) => ({ x, y })))
      .map((at) => ({ ...at, distance: Math.hypot(at.x - middleX, at.y - middleY) }))
      .sort((one, other) => one.distance - other.distance)
      .slice(0, KEPT_CHUNKS);
    pen.imageSmoothingEnabled = scale < 1;
    const chunks = inSight.flatMap(({ x, y }) => {
      const chunk = this.#use(`${x},${y}`, again);
      // Half a pixel more, so that no seam shows.
      const more = 0.5 / scale;
      if (chunk)
        pen.drawImage(chunk.picture, x, y, chunk.picture.width + more, chunk.picture.height + more);
      return chunk ?? [];
    });
    for (const old of [...this.#chunks.keys()].slice(0, -KEPT_CHUNKS)) this.#chunks.delete(old);
    pen.font = "bold 0.6px sans-serif";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const { x, y, type } of chunks.flatMap(({ objects }) => objects)) {
      if (x + 1 < area.left || x > area.right || y + 1 < area.top || y > area.bottom) continue;
      pen.fillStyle = thingColor((type.charCodeAt(0) || 0) + type.length);
      pen.beginPath();
      pen.arc(x + 0.5, y + 0.5, Math.max(0.42, 2 / scale), 0, 2 * Math.PI);
      pen.fill();
      pen.fillStyle = "#fff";
      if (scale >= LETTERED_SCALE) pen.fillText(type.slice(0, 1), x + 0.5, y + 0.53);
    }
  }

  describe(across: number, down: number): string {
    const [x, y] = [Math.floor(across), Math.floor(down)];
    const chunk = this.#chunks.get(`${x - (x % SIDE)},${y - (y % SIDE)}`);
    if (!chunk || x < 0 || y < 0 || x >= this.width || y >= this.height) return "";
    const tile = chunk.tiles[(y % SIDE) * chunk.picture.width + (x % SIDE)] ?? 0;
    const here = chunk.objects.filter((each) => each.x === x && each.y === y);
    return `${x},${y}: ${[groundName(tile), ...here.map(({ type, name }) => `${type} ${name}`.trim())].join(", ")}`;
  }

  #use(corner: string, again: () => void): Chunk | undefined {
    const chunk = this.#chunks.get(corner);
    if (this.#chunks.delete(corner)) this.#chunks.set(corner, chunk);
    else if (this.#loading < AT_ONCE) this.#load(corner).then(again, this.fail);
    return chunk;
  }

  async #load(around: string): Promise<void> {
    const { world, signal } = this;
    const request = { world, level: this.level.number, chunkSize: SIDE, around, radius: 0 };
    this.#chunks.set(around, undefined);
    this.#loading++;
    await client.persist(async () => {
      const pieces: WorldPiece[] = [];
      for await (const frame of client.stream(Worlds.method.streamWorld, request, { signal })) {
        pieces.push(...frame.pieces);
      }
      this.#chunks.set(around, chunkOf(pieces));
    }, signal);
    this.#loading--;
  }
}
