import type { WorldOutline_Shape } from "odeon-web/v1/game";
import { type Level, type WorldPiece, Worlds } from "odeon-web/v1/worlds";
import type { Point } from "../drawing/layout.js";
import { thingColor } from "../drawing/looks.js";
import { client } from "../server.js";
import type { Area, Subject } from "./camera.js";
import { type Chunk, chunkOf, groundName } from "./chunk.js";
import { isStaggered, type Projection, projectionOf } from "./projection.js";

const SIDE = 256;
const LEAST_CHUNK_SIDE = 16;
const KEPT_CHUNKS = 400;
const AT_ONCE = 3;
// In pixels for the side of a square as large as a cell. Further out, more chunks would be in sight
// than are kept.
const LEAST_CELL = 0.4;
const LEAST_OUTLINED_CELL = 8;
const LEAST_LETTERED_CELL = 10;

/** The level's own pieces, and those of the one chunk that has the cell `around`. */
async function piecesOf(
  request: { world: string; level: number; chunkSize: number; around: string },
  signal: AbortSignal,
): Promise<WorldPiece[]> {
  const frames = client.stream(Worlds.method.streamWorld, { ...request, radius: 0 }, { signal });
  const pieces: WorldPiece[] = [];
  for await (const frame of frames) pieces.push(...frame.pieces);
  return pieces;
}

/** A grid of any size and shape. It streams the chunks that come into sight, the nearest first. */
export class GridWorld implements Subject {
  readonly width: number;
  readonly height: number;
  readonly leastScale: number;
  readonly mostScale = 64;
  readonly #cellSide: number;
  readonly #chunks = new Map<string, Chunk | undefined>();
  #loading = 0;

  private constructor(
    private readonly world: string,
    private readonly level: Level,
    private readonly projection: Projection,
    private readonly signal: AbortSignal,
    private readonly fail: (error: unknown) => void,
  ) {
    const { a, b, c, d } = projection.lattice;
    this.width = projection.width;
    this.height = projection.height;
    this.#cellSide = Math.sqrt(a * d - b * c);
    this.leastScale = LEAST_CELL / this.#cellSide;
  }

  /** `fail` is told of a chunk that cannot be had. */
  static async load(
    world: string,
    shape: WorldOutline_Shape,
    level: Level,
    signal: AbortSignal,
    fail: (error: unknown) => void,
  ): Promise<GridWorld> {
    const request = { world, level: level.number, chunkSize: LEAST_CHUNK_SIDE, around: "0,0" };
    const pieces = isStaggered(shape) ? await piecesOf(request, signal) : [];
    const properties = pieces.flatMap((piece) => piece.properties);
    const named = new Map(properties.map(({ name, value }) => [name, value]));
    return new GridWorld(world, level, projectionOf(shape, level, named), signal, fail);
  }

  paint(pen: CanvasRenderingContext2D, area: Area, scale: number, again: () => void): void {
    const cells = this.#cellsIn(area);
    const pixels = scale * this.#cellSide;
    const { outline } = this.projection;
    const chunks = cornersIn(cells).flatMap((corner) => {
      const chunk = this.#use(`${corner.x},${corner.y}`, again);
      if (!chunk) return [];
      if (outline && pixels >= LEAST_OUTLINED_CELL) this.#paintCells(pen, chunk, corner, cells);
      else this.#paintPicture(pen, chunk, corner, pixels);
      return chunk;
    });
    for (const old of [...this.#chunks.keys()].slice(0, -KEPT_CHUNKS)) this.#chunks.delete(old);
    pen.font = `bold ${0.6 * this.#cellSide}px sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    for (const { type, ...cell } of chunks.flatMap(({ objects }) => objects)) {
      const { x, y } = this.projection.centreOf(cell);
      if (x + 1 < area.left || x - 1 > area.right || y + 1 < area.top || y - 1 > area.bottom) {
        continue;
      }
      pen.fillStyle = thingColor((type.charCodeAt(0) || 0) + type.length);
      pen.beginPath();
      pen.arc(x, y, Math.max(0.42 * this.#cellSide, 2 / scale), 0, 2 * Math.PI);
      pen.fill();
      pen.fillStyle = "#fff";
      if (pixels >= LEAST_LETTERED_CELL) pen.fillText(type.slice(0, 1), x, y + 0.03);
    }
  }

  describe(across: number, down: number): string {
    const { x, y } = this.projection.cellAt({ x: across, y: down });
    const chunk = this.#chunks.get(`${x - (x % SIDE)},${y - (y % SIDE)}`);
    if (!chunk || x < 0 || y < 0 || x >= this.level.width || y >= this.level.height) return "";
    const tile = chunk.tiles[(y % SIDE) * chunk.picture.width + (x % SIDE)] ?? 0;
    const here = chunk.objects.filter((each) => each.x === x && each.y === y);
    const things = here.map(({ type, name }) => `${type} ${name}`.trim());
    return `${x},${y}: ${[groundName(tile), ...things].join(", ")}`;
  }

  /** The columns and rows that may show in an area, without `right` and `bottom`. */
  #cellsIn({ left, top, right, bottom }: Area): Area {
    const corners = [left, right].flatMap((x) =>
      [top, bottom].map((y) => this.projection.cellAt({ x, y })),
    );
    const [columns, rows] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    return {
      left: Math.max(0, Math.min(...columns) - 1),
      top: Math.max(0, Math.min(...rows) - 1),
      right: Math.min(this.level.width, Math.max(...columns) + 2),
      bottom: Math.min(this.level.height, Math.max(...rows) + 2),
    };
  }

  #paintPicture(pen: CanvasRenderingContext2D, chunk: Chunk, { x, y }: Point, pixels: number) {
    const { a, b, c, d, e, f } = this.projection.lattice;
    const { picture } = chunk;
    // Half a pixel more, so that no seam shows.
    const more = 0.5 / pixels;
    pen.save();
    pen.transform(a, b, c, d, e, f);
    pen.imageSmoothingEnabled = pixels < 1;
    pen.drawImage(picture, x, y, picture.width + more, picture.height + more);
    pen.restore();
  }

  #paintCells(pen: CanvasRenderingContext2D, { image }: Chunk, corner: Point, cells: Area) {
    const { width, height, data: colors } = image;
    const [left, top] = [Math.max(cells.left, corner.x), Math.max(cells.top, corner.y)];
    pen.strokeStyle = "#0001";
    pen.lineWidth = 0.03;
    for (let y = top; y < Math.min(cells.bottom, corner.y + height); y++) {
      for (let x = left; x < Math.min(cells.right, corner.x + width); x++) {
        const at = 4 * ((y - corner.y) * width + x - corner.x);
        const centre = this.projection.centreOf({ x, y });
        pen.fillStyle = `rgb(${colors.slice(at, at + 3).join()})`;
        pen.beginPath();
        for (const each of this.projection.outline ?? []) {
          pen.lineTo(centre.x + each.x, centre.y + each.y);
        }
        pen.closePath();
        pen.fill();
        pen.stroke();
      }
    }
  }

  #use(corner: string, again: () => void): Chunk | undefined {
    const chunk = this.#chunks.get(corner);
    if (this.#chunks.delete(corner)) this.#chunks.set(corner, chunk);
    else if (this.#loading < AT_ONCE) this.#load(corner).then(again, this.fail);
    return chunk;
  }

  async #load(around: string): Promise<void> {
    const { world, signal } = this;
    const request = { world, level: this.level.number, chunkSize: SIDE, around };
    this.#chunks.set(around, undefined);
    this.#loading++;
    try {
      this.#chunks.set(
        around,
        chunkOf(await client.persist(() => piecesOf(request, signal), signal)),
      );
    } finally {
      this.#loading--;
    }
  }
}

/** Of the chunks that have those cells, the middle ones first. */
function cornersIn({ left, top, right, bottom }: Area): Point[] {
  const starts = (low: number, high: number) => {
    const first = Math.floor(low / SIDE);
    return Array.from({ length: Math.ceil(high / SIDE) - first }, (_, at) => (first + at) * SIDE);
  };
  const distance = ({ x, y }: Point) =>
    Math.hypot(x - (left + right - SIDE) / 2, y - (top + bottom - SIDE) / 2);
  return starts(left, right)
    .flatMap((x) => starts(top, bottom).map((y) => ({ x, y })))
    .sort((one, other) => distance(one) - distance(other))
    .slice(0, KEPT_CHUNKS);
}
