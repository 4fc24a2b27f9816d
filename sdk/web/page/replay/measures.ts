// What can be charted of a match: numbers that each seat has, step by step.

import { ACTORS, type Schema, View } from "odeon-web";
import { Domain_Type } from "odeon-web/v1/game";
import type { ReplayStep } from "odeon-web/v1/replays";
import { beings, factsOf, isBoard, linksTo, lookAttribute, numberOf } from "../drawing/hints.js";
import { spaced } from "../words.js";
import { fetchSteps, type Tape, viewAfter } from "./tape.js";

const MOST_SEATS = 6;
const WHOLE_STEPS = 400;
const SAMPLES = 60;
// Unless the game names one, the first of these that changes is shown first.
const FAVOURITES = ["score", "points", "coins", "own estimate", "pieces", "stake", "return"];

/** For each seat, its values by step. */
export type Series = Map<number, number>[];

function* readings(
  view: View,
  { moves, notes }: ReplayStep,
  seat: number,
): Generator<[string, number]> {
  const { schema } = view;
  for (const { name, length, domain } of factsOf(schema, ACTORS)) {
    if (length > 1 || domain?.type !== Domain_Type.INTEGER) continue;
    const value = numberOf(view, ACTORS, name, seat + 1);
    if (value !== undefined) yield [spaced(name), value];
  }
  for (const kind of beings(schema).filter((each) => isBoard(schema, each))) {
    const by = lookAttribute(schema, kind);
    if (!linksTo(by?.domain, ACTORS)) continue;
    yield ["pieces", view.rows(kind).filter((row) => view.integer(by, row) === seat + 1).length];
  }
  for (const { subject, key, value } of notes) {
    // As engines and the built-in search write it.
    const [estimate] =
      (/^(score|search)$/.test(key) && /(?<!\w|-)[+-]?\d+(\.\d+)?/.exec(value)) || [];
    if (subject.value === seat && estimate) yield ["own estimate", Number(estimate)];
  }
  const move = moves.find((each) => each.seat === seat);
  if (move) yield ["thinking time, ms", Number(move.chargedMicros) / 1000];
}

async function* stepsOf(
  { match, lastStep }: Tape,
  signal: AbortSignal,
): AsyncGenerator<ReplayStep> {
  const whole = lastStep <= WHOLE_STEPS;
  for (let next = 0; next <= lastStep; ) {
    const { steps } = await fetchSteps(
      match.id,
      "referee",
      next,
      whole ? WHOLE_STEPS + 1 : 1,
      signal,
    );
    yield* steps;
    const sample = Math.min(lastStep, next + Math.ceil(lastStep / SAMPLES));
    next = whole || next === lastStep ? next + steps.length : sample;
  }
}

function ranked(schema: Schema, measures: Map<string, Series>): Map<string, Series> {
  const order = [spaced(schema.metadata(ACTORS, "chart")), ...FAVOURITES];
  const rank = ([name, series]: [string, Series]) => {
    const changes = new Set(series.flatMap((each) => [...each.values()])).size > 1;
    return (order.includes(name) ? order.indexOf(name) : order.length) + (changes ? 0 : 100);
  };
  return new Map([...measures].sort((one, other) => rank(one) - rank(other)));
}

/** By name, the most telling first. Of a long match it takes samples. */
export async function measuresOf(tape: Tape, signal: AbortSignal): Promise<Map<string, Series>> {
  const seats = [...Array(Math.min(tape.schema.seats, MOST_SEATS)).keys()];
  const measures = new Map<string, Series>();
  let view = new View(tape.schema);
  for await (const step of stepsOf(tape, signal)) {
    view = viewAfter(step, view);
    for (const seat of seats) {
      for (const [name, value] of readings(view, step, seat)) {
        if (!measures.has(name))
          measures.set(
            name,
            seats.map(() => new Map()),
          );
        measures.get(name)?.[seat]?.set(step.step, value);
      }
    }
  }
  return ranked(tape.schema, measures);
}
