import { type GameEvent, readEvent } from "./event.js";
import type { Clock } from "./gen/odeon/v1/match_pb.js";
import type { Ended, Notice, Seated } from "./gen/odeon/v1/play_pb.js";
import type { Schema } from "./schema.js";
import { View } from "./view.js";

/** A live match, as one viewer follows it. */
export class Sight {
  readonly matchId: string;
  /** From 0. Undefined for the public and the referee. */
  readonly seat: number | undefined;
  readonly clock: Clock | undefined;
  view: View;
  /** Those of the latest notice. */
  events: GameEvent[] = [];
  ended?: Ended;

  #afresh = false;
  #heardEvents = 0;
  #repeatedEvents = 0;

  /** @internal */
  constructor(seated: Seated, schema: Schema) {
    this.matchId = seated.matchId;
    this.seat = seated.seat;
    this.clock = seated.clock;
    this.view = new View(schema);
    this.#heardEvents = Number(seated.earlierEvents);
  }

  /** @internal */
  hear({ notice }: Notice): void {
    this.events = [];
    if (notice.case === "ended") this.ended = notice.value;
    if (notice.case === "seated") {
      // The old view stays until there is another, which a match that has ended does not send.
      this.#afresh = true;
      const earlier = Number(notice.value.earlierEvents);
      this.#repeatedEvents = this.seat === undefined ? 0 : Math.max(0, this.#heardEvents - earlier);
      this.#heardEvents = Math.max(this.#heardEvents, earlier);
    }
    if (notice.case !== "update" && notice.case !== "prompt") return;
    const { change, events } = notice.value;
    if (this.#afresh) this.view = new View(this.view.schema);
    if (change) this.view.apply(change);
    this.events = events.slice(this.#repeatedEvents).map((it) => readEvent(this.view.schema, it));
    this.#heardEvents += this.events.length;
    this.#repeatedEvents = 0;
    this.#afresh = false;
  }
}
