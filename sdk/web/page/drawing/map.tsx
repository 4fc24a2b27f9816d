import { ACTORS, SCENE, type Tile, type View } from "odeon-web";
import { beings, isPlaced, nameOf, numberOf, words } from "./hints.js";
import { lookOf, ownerOf } from "./looks.js";
import { asWord, DIRECTIONS, type Drawn } from "./picks.js";
import { Figure } from "./piece.js";

const GROUND = ["floor", "wall", "water", "tree", "void"];
const MARKS: Record<string, string> = {
  water: "m.2 .55q.15-.2.3 0t.3 0",
  tree: "m.25 .75l.25-.5.25.5z",
};

interface Placed {
  kind: number;
  row: number;
  x: number;
  y: number;
}

// Actors come last, and so lie on top.
function placedIn(view: View): Placed[] {
  const { schema } = view;
  const kinds = [...beings(schema), ACTORS].filter((kind) => isPlaced(schema, kind));
  return kinds.flatMap((kind) =>
    view.rows(kind).flatMap((row) => {
      const [x, y] = ["x", "y"].map((name) => numberOf(view, kind, name, row));
      return x === undefined || y === undefined ? [] : [{ kind, row, x, y }];
    }),
  );
}

function boundsOf(places: { x: number; y: number }[]) {
  const least = (values: number[]) => values.reduce((one, other) => Math.min(one, other));
  const [left, top] = [least(places.map(({ x }) => x)), least(places.map(({ y }) => y))];
  const width = 1 - least(places.map(({ x }) => left - x));
  return { left, top, width, height: 1 - least(places.map(({ y }) => top - y)) };
}

/** One path for each sort of ground, however many cells there are. */
function Ground({ tiles }: { tiles: Tile[] }) {
  const paths = new Map<string, string>();
  const add = (name: string, part: string) => paths.set(name, (paths.get(name) ?? "") + part);
  for (const { x, y, tile } of tiles) {
    const name = GROUND[tile] ?? "dim";
    add(name, `M${x} ${y}h1v1h-1z`);
    if (MARKS[name]) add(`mark of-${name}`, `M${x} ${y}${MARKS[name]}`);
  }
  return [...paths].map(([name, path]) => <path key={name} class={name} d={path} />);
}

/** The terrain that is in sight, and all that has an x and a y. */
export function GridMap({ view, seat, picks }: Drawn) {
  const tiles = view.terrain();
  const placed = placedIn(view);
  if (tiles.length + placed.length === 0) {
    return <p class="picture fog">Nothing is in sight from here.</p>;
  }
  const { left, top, width, height } = boundsOf([...tiles, ...placed]);
  const me = placed.find(
    ({ kind, row }) => seat !== undefined && ownerOf(view, kind, row) === seat,
  );
  const ways = words(view.schema.metadata(SCENE, "directions"));
  const described = placed
    .slice(-40)
    .map(({ kind, row, x, y }) => `${nameOf(view, kind, row)} at ${x},${y}`);

  function step({ arrow, dx, dy }: (typeof DIRECTIONS)[number], at: number) {
    const pick = picks?.(asWord(ways[at]));
    if (!me || pick?.state !== "offered") return null;
    const style = {
      left: `${(100 * (me.x + dx - left)) / width}%`,
      top: `${(100 * (me.y + dy - top)) / height}%`,
      width: `${100 / width}%`,
      height: `${100 / height}%`,
    };
    return (
      <button
        key={arrow}
        type="button"
        style={style}
        aria-label={`Towards ${ways[at]}`}
        onClick={pick.pick}
      >
        {arrow}
      </button>
    );
  }

  return (
    <div class="picture map" style={{ "--ratio": width / height, "--columns": width }}>
      <svg
        viewBox={`${left} ${top} ${width} ${height}`}
        role="img"
        aria-label={`A map: ${described.join("; ")}`}
      >
        <Ground tiles={tiles} />
        {placed.map(({ kind, row, x, y }) => (
          <Figure key={`${kind} ${row}`} look={lookOf(view, kind, row)} x={x + 0.5} y={y + 0.5} />
        ))}
        {me && <rect class="me" x={me.x} y={me.y} width="1" height="1" rx="0.2" />}
      </svg>
      {DIRECTIONS.map(step)}
    </div>
  );
}
