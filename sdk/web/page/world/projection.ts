// Where the cells of a grid lie on a plane, on which a cell is about 1 wide.

import { WorldOutline_Shape as Shape } from "odeon-web/v1/game";
import type { Point } from "../drawing/layout.js";

type Size = { width: number; height: number };

export interface Projection extends Size {
  /** From columns and rows to the plane. Where there is an `outline`, only to within a cell. */
  lattice: DOMMatrix;
  /** The corners round a cell's centre, if the lattice alone does not give its shape. */
  outline?: Point[];
  centreOf(cell: Point): Point;
  /** It may lie off the grid. */
  cellAt(point: Point): Point;
}

const TIP_TO_TIP = 2 / Math.sqrt(3);

/** Of squares, or of diamonds whose columns and rows run aslant. */
function straight(lattice: DOMMatrix, width: number, height: number): Projection {
  const inverse = lattice.inverse();
  return {
    width,
    height,
    lattice,
    centreOf: ({ x, y }) => lattice.transformPoint({ x: x + 0.5, y: y + 0.5 }),
    cellAt(point) {
      const { x, y } = inverse.transformPoint(point);
      return { x: Math.floor(x), y: Math.floor(y) };
    },
  };
}

/** Of diamonds or hexagons, with every other row or column shifted as Tiled's properties say. */
function staggered(grid: Size, isHexagonal: boolean, properties: Map<string, string>): Projection {
  const byColumns = properties.get("tiled.staggeraxis") === "x";
  // Odd and even count in Tiled's coordinates, in which an infinite map begins anywhere.
  const origin = Number(properties.get(byColumns ? "tiled.origin_x" : "tiled.origin_y")) || 0;
  const parity = properties.get("tiled.staggerindex") === "even" ? 0 : 1;
  const turned = (x: number, y: number): Point => (byColumns ? { x: y, y: x } : { x, y });
  const cell = isHexagonal ? turned(1, TIP_TO_TIP) : { x: 1, y: 0.5 };
  // A line of shifted cells reaches into the lines on both sides of it.
  const share = turned(1, isHexagonal ? 0.75 : 0.5);
  const pitch = { x: cell.x * share.x, y: cell.y * share.y };
  const shift = turned(0.5, 0);
  const shoulder = isHexagonal ? 0.25 : 0;
  const half = [turned(0, -0.5), turned(0.5, -shoulder), turned(0.5, shoulder)];

  function centreOf({ x, y }: Point): Point {
    const shifted = Math.abs(origin + (byColumns ? x : y)) % 2 === parity ? 1 : 0;
    return {
      x: (x + shifted * shift.x) * pitch.x + cell.x / 2,
      y: (y + shifted * shift.y) * pitch.y + cell.y / 2,
    };
  }

  // Each shape is the points that are nearest to its centre, by a measure of its own.
  function cellAt(point: Point): Point {
    const distance = (each: Point) => {
      const centre = centreOf(each);
      const [across, down] = [Math.abs(centre.x - point.x), Math.abs(centre.y - point.y)];
      return isHexagonal ? Math.hypot(across, down) : across + 2 * down;
    };
    const [x, y] = [Math.floor(point.x / pitch.x), Math.floor(point.y / pitch.y)];
    return [x - 1, x]
      .flatMap((column) => [y - 1, y].map((row) => ({ x: column, y: row })))
      .reduce((nearest, each) => (distance(each) < distance(nearest) ? each : nearest));
  }

  return {
    width: (grid.width - 1 + shift.x) * pitch.x + cell.x,
    height: (grid.height - 1 + shift.y) * pitch.y + cell.y,
    lattice: new DOMMatrix([pitch.x, 0, 0, pitch.y, 0, 0]),
    outline: [1, -1].flatMap((sign) =>
      half.map(({ x, y }) => ({ x: sign * x * cell.x, y: sign * y * cell.y })),
    ),
    centreOf,
    cellAt,
  };
}

export const isStaggered = (shape: Shape): boolean =>
  shape === Shape.STAGGERED || shape === Shape.HEXAGONAL;

/** `properties` are the level's, and matter only if it `isStaggered`. */
export function projectionOf(
  shape: Shape,
  grid: Size,
  properties: Map<string, string>,
): Projection {
  const { width, height } = grid;
  if (isStaggered(shape)) return staggered(grid, shape === Shape.HEXAGONAL, properties);
  if (shape !== Shape.ISOMETRIC) return straight(new DOMMatrix(), width, height);
  const aslant = new DOMMatrix([0.5, 0.25, -0.5, 0.25, height / 2, 0]);
  return straight(aslant, (width + height) / 2, (width + height) / 4);
}
