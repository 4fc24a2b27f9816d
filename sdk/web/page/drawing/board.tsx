import { ACTORS, type View } from "odeon-web";
import { useState } from "preact/hooks";
import { lookAttribute, nameOf, valueText, words } from "./hints.js";
import { asColor, inkOn, lookOf } from "./looks.js";
import { asEntity, DIRECTIONS, type Drawn, type Meaning } from "./picks.js";
import { Piece } from "./piece.js";

/** The squares of the latest change. Where pieces were only added, those that were turned are not. */
export function lastMove(view: View, kind: number): number[] {
  const by = lookAttribute(view.schema, kind);
  const changed = view.rows(kind).filter((row) => view.replaced(by, row) !== undefined);
  const filled = changed.filter((row) => view.replaced(by, row) === 0);
  const emptied = changed.some((row) => view.integer(by, row) === 0);
  return emptied || filled.length === 0 ? changed : filled;
}

export function squareText(view: View, kind: number, row: number): string {
  const by = lookAttribute(view.schema, kind);
  const integer = view.integer(by, row);
  const content =
    by && integer === undefined ? "hidden" : valueText(view, kind, by?.domain, integer ?? 0);
  return `${nameOf(view, kind, row)}: ${content || "empty"}`;
}

export function Board({ view, kind, seat, picks }: Drawn & { kind: number }) {
  const { schema } = view;
  const { columns = 1, count = 0, names = [] } = schema.game.kinds[kind] ?? {};
  const hint = (key: string) => schema.metadata(kind, key);
  const colors = words(hint("board_color")).map(asColor);
  const turned = words(hint("turned_for")).includes(schema.entityName(ACTORS, (seat ?? -1) + 1));
  const squares = turned ? view.rows(kind).reverse() : view.rows(kind);
  const last = new Set(lastMove(view, kind));
  const [focus, setFocus] = useState(0);

  function onKeyDown(event: KeyboardEvent, at: number): void {
    const way = DIRECTIONS.find(({ key }) => key === event.key);
    const column = (at % columns) + (way?.dx ?? 0);
    if (!way) return;
    event.preventDefault();
    if (column < 0 || column >= columns) return;
    const board = (event.currentTarget as HTMLElement).parentElement;
    (board?.children[at + way.dx + way.dy * columns] as HTMLElement | undefined)?.focus();
  }

  function square(row: number, at: number) {
    const [x, y] = [(row - 1) % columns, Math.floor((row - 1) / columns)];
    const inColumn: Meaning = ({ name, domain }) =>
      name === hint("column_choice") ? Number(domain?.min) + x : undefined;
    const own = picks?.(asEntity(kind, row));
    const pick = own ?? picks?.(inColumn);
    const state = own || y === 0 ? pick?.state : undefined;
    const color = colors[(x + y) % colors.length];
    const [, file, rank] = /^([a-z])(\d+)$/.exec(names[row - 1] ?? "") ?? [];
    const shared = {
      class: ["square", state, last.has(row) && "last"].filter(Boolean).join(" "),
      style: color ? { backgroundColor: color, color: inkOn(color) } : {},
      "aria-label": squareText(view, kind, row) + (last.has(row) ? ", last move" : ""),
    };
    const content = (
      <>
        {at % columns === 0 && rank && <span class="rank">{rank}</span>}
        {at >= count - columns && file && <span class="file">{file}</span>}
        <Piece look={lookOf(view, kind, row)} />
      </>
    );
    if (!picks)
      return (
        <div key={row} role="img" {...shared}>
          {content}
        </div>
      );
    return (
      <button
        key={row}
        type="button"
        {...shared}
        tabIndex={at === focus ? 0 : -1}
        aria-disabled={!pick}
        aria-pressed={pick?.state === "chosen"}
        onClick={pick?.pick}
        onFocus={() => setFocus(at)}
        onKeyDown={(event) => onKeyDown(event, at)}
      >
        {content}
      </button>
    );
  }

  const lined = colors.length < 2 && hint("shape") !== "circle";
  const style = { "--columns": columns, "--ratio": (columns * columns) / count };
  return (
    <div class={`picture board${lined ? " lined" : ""}`} style={style}>
      {squares.map(square)}
    </div>
  );
}
