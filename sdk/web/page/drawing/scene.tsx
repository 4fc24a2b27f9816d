import { ACTORS, SCENE, type Schema, type View } from "odeon-web";
import type { ComponentChild } from "preact";
import { Arena } from "./arena.js";
import { Board } from "./board.js";
import { Facts, KindTable } from "./facts.js";
import { beings, isArena, isBoard, isCards, isPlaced, nameOf, turnAttribute } from "./hints.js";
import { seatLook } from "./looks.js";
import { GridMap } from "./map.js";
import { Network } from "./network.js";
import { asEntity, type Drawn } from "./picks.js";
import { Piece } from "./piece.js";

const MOST_SEATS = 12;

function picturesOf(drawn: Drawn): ComponentChild[] {
  const { schema } = drawn.view;
  if (isArena(schema)) return [<Arena key="arena" view={drawn.view} />];
  const pictures = beings(schema).flatMap((kind) => {
    if (isBoard(schema, kind)) return [<Board key={kind} {...drawn} kind={kind} />];
    return schema.metadata(kind, "links") ? [<Network key={kind} {...drawn} kind={kind} />] : [];
  });
  const hasMap =
    [ACTORS, ...beings(schema)].some((kind) => isPlaced(schema, kind)) ||
    drawn.view.terrain().length > 0;
  return hasMap ? [...pictures, <GridMap key="map" {...drawn} />] : pictures;
}

const hasCards = (schema: Schema) => schema.game.attributes.some((each) => isCards(schema, each));

function SeatPanel({ at, label, ...drawn }: Drawn & { at: number; label?: string | undefined }) {
  const { view, picks } = drawn;
  const toMove = view.integer(turnAttribute(view.schema)) === at + 1;
  const name = nameOf(view, ACTORS, at + 1);
  const pick = picks?.(asEntity(ACTORS, at + 1));
  return (
    <section class={`seat${toMove ? " to-move" : ""}`} aria-label={`Seat ${at + 1}`}>
      <h2>
        {!isArena(view.schema) && <Piece look={seatLook(view.schema, at)} />}
        {label ?? name}
        {label && !isArena(view.schema) && <small>{name}</small>}
        {toMove && <span class="badge">to move</span>}
        {pick && (
          <button type="button" class={pick.state} onClick={pick.pick}>
            Choose
          </button>
        )}
      </h2>
      <Facts {...drawn} kind={ACTORS} row={at + 1} />
    </section>
  );
}

/** A whole view, with the viewer's seat at the bottom. `labels` say who sits where. */
export function Scene({ labels = [], ...drawn }: Drawn & { labels?: string[] }) {
  const { schema } = drawn.view;
  const near = drawn.seat ?? 0;
  const others = [...Array(schema.seats).keys()].filter((seat) => seat !== near);
  const panel = (at: number) => <SeatPanel key={at} {...drawn} at={at} label={labels[at]} />;
  const pictures = picturesOf(drawn);
  const middle = pictures.length > 0 ? "middle" : hasCards(schema) ? "middle felt" : "middle plain";
  return (
    <div class="scene">
      {others.length > 0 && (
        <div class="seats">
          {others.slice(0, MOST_SEATS).map(panel)}
          {others.length > MOST_SEATS && <p>and {others.length - MOST_SEATS} more</p>}
        </div>
      )}
      <div class={middle}>
        {pictures}
        <Facts {...drawn} kind={SCENE} row={0} />
      </div>
      {panel(near)}
      {!isArena(schema) &&
        beings(schema).map((kind) => <KindTable key={kind} {...drawn} kind={kind} />)}
    </div>
  );
}

/** The gist of a view, for a tile: its first picture, or else its cards, or else its facts. */
export function Thumbnail({ view, seat }: { view: View | undefined; seat?: number }) {
  const [picture] = view ? picturesOf({ view, seat }) : [];
  const felt = view && !picture && hasCards(view.schema);
  return (
    <div class={`thumbnail${felt ? " felt" : ""}`} aria-hidden="true">
      {picture}
      {view && !picture && (
        <>
          <Facts view={view} kind={SCENE} row={0} />
          <div class="row">
            {view
              .rows(ACTORS)
              .slice(0, 2)
              .map((row) => (
                <Facts key={row} view={view} kind={ACTORS} row={row} />
              ))}
          </div>
        </>
      )}
    </div>
  );
}
