import { ACTORS, type Schema } from "odeon-web";
import { isArena } from "../drawing/hints.js";
import { Select } from "../parts/fields.js";
import { spaced } from "../words.js";
import { opponentsFor } from "./new_match.js";

export interface Seating {
  seat: number;
  opponent: string;
}

export function seatOptions(schema: Schema): [string, string][] {
  return Array.from({ length: schema.seats }, (_, seat) => {
    const name = spaced(schema.entityName(ACTORS, seat + 1));
    return [`${seat}`, isArena(schema) || /^\d+$/.test(name) ? `seat ${seat + 1}` : name];
  });
}

interface SeatingProps {
  schema: Schema;
  seating: Seating;
  set: (seating: Seating) => void;
}

/** Whom to play, and in which seat. */
export function SeatingFields({ schema, seating, set }: SeatingProps) {
  if (schema.seats === 1) return null;
  return (
    <>
      <Select
        label="Against"
        value={seating.opponent}
        options={opponentsFor(schema)}
        set={(opponent) => set({ ...seating, opponent })}
      />
      <Select
        label="Play as"
        value={`${seating.seat}`}
        options={seatOptions(schema)}
        set={(seat) => set({ ...seating, seat: Number(seat) })}
      />
    </>
  );
}
