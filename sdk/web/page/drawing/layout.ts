import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

export interface Point {
  x: number;
  y: number;
}

/** Stretches points over the square from 0 to 1. With `keepShape`, both axes alike. */
export function fitted(points: Point[], keepShape = false): Point[] {
  const range = (values: number[]) => [Math.min(...values), Math.max(...values)] as const;
  const [left, right] = range(points.map(({ x }) => x));
  const [top, bottom] = range(points.map(({ y }) => y));
  const most = keepShape ? Math.max(right - left, bottom - top) : 0;
  return points.map(({ x, y }) => ({
    x: 0.5 + (x - (left + right) / 2) / (most || right - left || 1),
    y: 0.5 + (y - (top + bottom) / 2) / (most || bottom - top || 1),
  }));
}

/** The same points, spread evenly round a ring, where no name covers another. */
export function onRing(points: Point[]): Point[] {
  const angles = fitted(points).map(({ x, y }) => Math.atan2(y - 0.5, x - 0.5));
  const order = [...angles.keys()].sort((one, other) => (angles[one] ?? 0) - (angles[other] ?? 0));
  return points.map((_, at) => {
    const angle = (2 * Math.PI * order.indexOf(at)) / points.length;
    return { x: Math.sin(angle), y: -Math.cos(angle) };
  });
}

/** A point for each node, with neighbours near each other. The same graph gives the same points. */
export function layOut(count: number, edges: (readonly [number, number])[]): Point[] {
  const nodes = Array.from({ length: count }, (): Partial<Point> => ({}));
  const links = edges.map(([source, target]) => ({ source, target }));
  forceSimulation(nodes)
    .force("links", forceLink(links))
    .force("apart", forceManyBody().strength(-120))
    .force("x", forceX().strength(0.04))
    .force("y", forceY().strength(0.04))
    .stop()
    .tick(count > 300 ? 100 : 300);
  return nodes.map(({ x = 0, y = 0 }) => ({ x, y }));
}
