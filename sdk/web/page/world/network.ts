import { type WorldPiece_Edge, type WorldPiece_Node, Worlds } from "odeon-web/v1/worlds";
import { fitted, layOut, type Point } from "../drawing/layout.js";
import { client } from "../server.js";
import type { Area, Subject } from "./camera.js";

const CHUNK_SIDE = 32;
export const MOST_NODES = 2 * CHUNK_SIDE ** 2;
const SIZE = 1000;
const MARGIN = 50;

function propertyOf({ properties }: WorldPiece_Node, name: string): string {
  return properties.find((each) => each.name.toLowerCase() === name)?.value ?? "";
}

function givenPoint(node: WorldPiece_Node): Point | undefined {
  const read = (name: string) => Number.parseFloat(propertyOf(node, name));
  const points = [
    { x: read("x"), y: read("y") },
    { x: read("longitude"), y: -read("latitude") },
  ];
  return points.find(({ x, y }) => Number.isFinite(x + y));
}

/** Where most nodes say where they are, each of the others goes beside a neighbour. */
function pointsOf(nodes: WorldPiece_Node[], edges: [number, number][]): Point[] {
  const given = nodes.map(givenPoint);
  const known = given.filter((point) => point !== undefined);
  if (2 * new Set(known.map(({ x, y }) => `${x} ${y}`)).size <= nodes.length) {
    return fitted(layOut(nodes.length, edges), true);
  }
  const nearest = (at: number) =>
    edges
      .flatMap((edge) => (edge.includes(at) ? edge : []))
      .map((other) => given[other])
      .find(Boolean);
  const points = fitted(
    given.map((point, at) => point ?? nearest(at) ?? known[0] ?? { x: 0, y: 0 }),
    true,
  );
  return points.map(({ x, y }, at) =>
    given[at] ? { x, y } : { x: x + Math.cos(at) / 50, y: y + Math.sin(at) / 50 },
  );
}

/** The first nodes of a network, or those nearest to one. */
export class NetworkWorld implements Subject {
  readonly width = SIZE + 2 * MARGIN;
  readonly height: number;
  readonly leastScale = 0;
  readonly mostScale = 40;
  readonly #points: Point[];
  readonly #edges: [number, number][];
  #scale = 1;

  private constructor(
    private readonly nodes: WorldPiece_Node[],
    edges: WorldPiece_Edge[],
  ) {
    const places = new Map(nodes.map(({ index }, at) => [index, at]));
    this.#edges = edges.map(({ source, target }) => [
      places.get(source) ?? 0,
      places.get(target) ?? 0,
    ]);
    const points = pointsOf(nodes, this.#edges);
    const top = Math.min(0.5, ...points.map(({ y }) => y));
    this.height = SIZE * (1 - 2 * top) + 2 * MARGIN;
    this.#points = points.map(({ x, y }) => ({
      x: MARGIN + SIZE * x,
      y: MARGIN + SIZE * (y - top),
    }));
  }

  static async load(
    world: string,
    level: number,
    around: string,
    signal: AbortSignal,
  ): Promise<NetworkWorld> {
    const request = { world, level, around, chunkSize: CHUNK_SIDE };
    let nodes: WorldPiece_Node[] = [];
    let edges: WorldPiece_Edge[] = [];
    for await (const { pieces } of client.stream(Worlds.method.streamWorld, request, { signal })) {
      for (const piece of pieces) {
        if (nodes.length + piece.nodes.length > MOST_NODES) return new NetworkWorld(nodes, edges);
        nodes = nodes.concat(piece.nodes);
        edges = edges.concat(piece.edges);
      }
    }
    return new NetworkWorld(nodes, edges);
  }

  paint(pen: CanvasRenderingContext2D, { left, top, right, bottom }: Area, scale: number): void {
    this.#scale = scale;
    const style = getComputedStyle(pen.canvas);
    pen.strokeStyle = "#8a8f98";
    pen.lineWidth = 1 / scale;
    pen.beginPath();
    for (const edge of this.#edges) {
      const [from, to] = edge.map((at) => this.#points[at]);
      if (from) pen.moveTo(from.x, from.y);
      if (to) pen.lineTo(to.x, to.y);
    }
    pen.stroke();
    const isInSight = ([, { x, y }]: [number, Point]) =>
      x > left && x < right && y > top && y < bottom;
    const inSight = [...this.#points.entries()].filter(isInSight);
    pen.font = `${12 / scale}px sans-serif`;
    // A name is left out where another already stands.
    const named: Point[] = [];
    for (const [at, { x, y }] of inSight) {
      pen.fillStyle = style.accentColor;
      pen.beginPath();
      pen.arc(x, y, (inSight.length > 300 ? 2 : 4) / scale, 0, 2 * Math.PI);
      pen.fill();
      pen.fillStyle = style.color;
      const room = pen.measureText(this.#nameOf(at)).width + 10 / scale;
      const isTaken = named.some(
        (it) => Math.abs(it.x - x) < room && Math.abs(it.y - y) < 14 / scale,
      );
      if (isTaken || inSight.length > 300) continue;
      named.push({ x, y });
      pen.fillText(this.#nameOf(at), x + 6 / scale, y - 5 / scale);
    }
  }

  describe(x: number, y: number): string {
    const node =
      this.nodes[this.#points.findIndex((it) => Math.hypot(it.x - x, it.y - y) < 8 / this.#scale)];
    const properties = node?.properties.map(({ name, value }) => `, ${name} ${value}`) ?? [];
    return node ? `Node ${node.id}${properties.join("")}` : "";
  }

  #nameOf(at: number): string {
    const node = this.nodes[at];
    return node ? propertyOf(node, "name") || propertyOf(node, "label") || node.id : "";
  }
}
