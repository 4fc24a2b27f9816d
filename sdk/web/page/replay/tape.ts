import { Schema, View } from "odeon-web";
import type { Match } from "odeon-web/v1/match";
import { type GetReplayRequest, type ReplayStep, Replays } from "odeon-web/v1/replays";
import { Encoding } from "odeon-web/v1/view";
import { tokenFor } from "../playing/tickets.js";
import { client } from "../server.js";

const WINDOW_STEPS = 200;
const KEPT_WINDOWS = 8;

/** "referee", "public" or a seat's number. */
function viewerOf(name: string): GetReplayRequest["viewer"] {
  if (name === "public") return { case: "public", value: true };
  return /^\d{1,4}$/.test(name) ? { case: "seat", value: Number(name) } : { case: undefined };
}

export function fetchSteps(
  matchId: string,
  viewer: string,
  step: number,
  count: number,
  signal?: AbortSignal,
) {
  const request = { matchId, step, count, viewer: viewerOf(viewer), encoding: Encoding.COMPACT };
  return client.call(Replays.method.getReplay, request, { signal, token: tokenFor(matchId) });
}

export function viewAfter(step: ReplayStep, view: View): View {
  const next = step.afresh ? new View(view.schema) : view;
  if (step.change) next.apply(step.change);
  return next;
}

export interface Frame {
  view: View;
  step: ReplayStep;
  /** The steps that were fetched with it. */
  around: ReplayStep[];
}

/** An ended match as one viewer knows it, fetched a window of steps at a time. */
export class Tape {
  readonly #windows = new Map<number, Promise<ReplayStep[]>>();
  #latest?: Frame;

  private constructor(
    readonly match: Match,
    readonly schema: Schema,
    readonly viewer: string,
  ) {}

  static async open(matchId: string, viewer: string, signal: AbortSignal): Promise<Tape> {
    const { match, schema } = await fetchSteps(matchId, viewer, 0, 1, signal);
    if (!match || !schema) throw new Error("the server has sent no match");
    return new Tape(match, new Schema(schema), viewer);
  }

  get lastStep(): number {
    return this.match.result?.steps ?? 0;
  }

  get seat(): number | undefined {
    const viewer = viewerOf(this.viewer);
    return viewer.case === "seat" ? viewer.value : undefined;
  }

  /** The view may be that of the frame before, moved on. */
  async at(number: number, signal: AbortSignal): Promise<Frame> {
    // Windows overlap by a step, so that each step's own change is known.
    const start = Math.max(0, Math.ceil(number / WINDOW_STEPS) - 1) * WINDOW_STEPS;
    const around = await this.#window(start);
    signal.throwIfAborted();
    if (start + WINDOW_STEPS < this.lastStep) this.#window(start + WINDOW_STEPS).catch(() => {});
    const latest = this.#latest;
    const goesOn = latest?.around === around && latest.step.step <= number;
    const todo = around.slice(goesOn ? latest.step.step - start + 1 : 0, number - start + 1);
    const view = todo.reduce(
      (it, step) => viewAfter(step, it),
      goesOn ? latest.view : new View(this.schema),
    );
    const step = around[number - start];
    if (!step) throw new RangeError(`the match has no step ${number}`);
    this.#latest = { view, step, around };
    return this.#latest;
  }

  #window(start: number): Promise<ReplayStep[]> {
    const steps = this.#windows.get(start) ?? this.#fetch(start);
    this.#windows.delete(start);
    this.#windows.set(start, steps);
    for (const old of [...this.#windows.keys()].slice(0, -KEPT_WINDOWS)) this.#windows.delete(old);
    steps.catch(() => this.#windows.delete(start));
    return steps;
  }

  async #fetch(start: number): Promise<ReplayStep[]> {
    const wanted = Math.min(WINDOW_STEPS, this.lastStep - start) + 1;
    const steps: ReplayStep[] = [];
    // Fewer come where steps are large.
    while (steps.length < wanted) {
      const page = await fetchSteps(
        this.match.id,
        this.viewer,
        start + steps.length,
        wanted - steps.length,
      );
      steps.push(...page.steps);
    }
    return steps;
  }
}
