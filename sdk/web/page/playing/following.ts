import type { GameEvent, Seat, Sight, View } from "odeon-web";
import { lastMove, squareText } from "../drawing/board.js";
import { beings, isBoard } from "../drawing/hints.js";
import { type Loaded, useLoad } from "../loading.js";
import { client } from "../server.js";
import { eventText } from "../words.js";
import { isSound, playSounds } from "./sound.js";

const MOST_LINES = 200;

export interface Following {
  sight: Sight;
  /** The same, if it is being played. */
  seat?: Seat | undefined;
  /** What has happened, newest first. */
  log: { number: number; text: string }[];
}

/** A step's events in words. Without any, what it did to a board. */
export function happenings(view: View, events: GameEvent[], hasChanged: boolean): string[] {
  const told = events.filter((event) => !isSound(event)).map(eventText);
  if (told.length > 0 || !hasChanged) return told;
  const boards = beings(view.schema).filter((kind) => isBoard(view.schema, kind));
  return boards.flatMap((kind) =>
    lastMove(view, kind)
      .slice(0, 4)
      .map((it) => squareText(view, kind, it)),
  );
}

/** Plays the seat of that token, or without one watches. */
export function useFollowing(
  matchId: string,
  seatToken?: string,
  token?: string,
): Loaded<Following> {
  return useLoad<Following>(
    async (signal, show) => {
      let log: Following["log"] = [];
      let revision = 0;
      const hear = (sight: Sight, seat?: Seat) => {
        const { view, events } = sight;
        for (const text of happenings(view, events, view.revision !== revision)) {
          log = [{ number: (log[0]?.number ?? 0) + 1, text }, ...log.slice(0, MOST_LINES - 1)];
        }
        revision = view.revision;
        playSounds(view.schema, events);
        show({ sight, seat, log });
      };
      if (seatToken) await client.sit([seatToken], (seat) => hear(seat, seat), { signal, token });
      else await client.watch(matchId, hear, { signal, token });
      return undefined;
    },
    [matchId, seatToken],
  );
}
