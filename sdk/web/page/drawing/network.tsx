import { ACTORS } from "odeon-web";
import { useMemo } from "preact/hooks";
import { linksTo, nameOf } from "./hints.js";
import { fitted, layOut, onRing } from "./layout.js";
import { seatLook } from "./looks.js";
import { asEntity, type Drawn } from "./picks.js";
import { Piece } from "./piece.js";

const MOST_ON_RING = 12;

/** A kind whose hint "links" names an array of flags, one for each row. Actors stand where they link. */
export function Network({ view, kind, picks }: Drawn & { kind: number }) {
  const { schema } = view;
  const links = schema.attribute(kind, schema.metadata(kind, "links"));
  const rows = view.rows(kind);
  const edges = rows.flatMap((from, one) =>
    rows.flatMap((to, other) => (view.integer(links, from, to - 1) ? [[one, other] as const] : [])),
  );
  const shape = `${rows.length} ${edges}`;
  const points = useMemo(() => {
    const free = layOut(rows.length, edges);
    return fitted(rows.length <= MOST_ON_RING ? onRing(free) : free);
  }, [shape]);
  const place = (at: number) => ({
    x: `${19 + 62 * (points[at]?.x ?? 0)}%`,
    y: `${12 + 76 * (points[at]?.y ?? 0)}%`,
  });
  const standing = schema.attributes(ACTORS).find(({ domain }) => linksTo(domain, kind));

  function node(row: number, at: number) {
    const pick = picks?.(asEntity(kind, row));
    const here = view.rows(ACTORS).filter((actor) => view.integer(standing, actor) === row);
    const shared = {
      class: `node ${pick?.state ?? ""}`,
      style: { left: place(at).x, top: place(at).y },
    };
    const content = [
      nameOf(view, kind, row),
      ...here.slice(0, 6).map((actor) => {
        const symbol = schema.entityName(ACTORS, actor).slice(0, 2);
        return <Piece key={actor} look={{ ...seatLook(schema, actor - 1), symbol }} />;
      }),
    ];
    if (!pick)
      return (
        <span key={row} {...shared}>
          {content}
        </span>
      );
    return (
      <button key={row} type="button" onClick={pick.pick} {...shared}>
        {content}
      </button>
    );
  }

  return (
    <div class="picture network" style={{ "--ratio": 1.8 }}>
      <svg aria-hidden="true">
        {edges.map(([one, other]) => (
          <line
            key={`${one} ${other}`}
            x1={place(one).x}
            y1={place(one).y}
            x2={place(other).x}
            y2={place(other).y}
          />
        ))}
      </svg>
      {rows.map(node)}
    </div>
  );
}
