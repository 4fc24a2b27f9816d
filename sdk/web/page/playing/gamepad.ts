import { Move, type Seat } from "odeon-web";
import type { Action } from "odeon-web/v1/game";
import { paceOf } from "../drawing/hints.js";

// Each change of keys stands for this many ticks, so that a tap is not replaced before one takes it.
const TICKS_FOR_A_CHANGE = 1.5;
const MOST_WAITING = 4;

/** Turns held keys and a pointer into an arcade game's moves. */
export class Gamepad {
  /** Those that the game listens to. */
  readonly keys: string[];
  readonly points: boolean;
  readonly #chords: string[];
  #held: string[] = [];
  #pointer?: Record<string, number> | undefined;
  #waiting: Move[] = [];
  #lastSent = Number.NEGATIVE_INFINITY;
  #timer?: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly seat: Seat) {
    this.#chords = this.#action("press")?.choices[0]?.domain?.names ?? [];
    this.keys = this.#chords.filter((chord) => chord !== "none" && !chord.includes("+"));
    this.points = this.#action("point") !== undefined;
  }

  hold(key: string, down: boolean): void {
    if (!this.keys.includes(key) || this.#held.includes(key) === down) return;
    this.#held = down ? [...this.#held, key] : this.#held.filter((each) => each !== key);
    // Steering by key takes over from the pointer.
    if (down && ["left", "right", "up", "down"].includes(key)) this.#pointer = undefined;
    this.#queue();
  }

  releaseAll(): void {
    for (const key of this.#held) this.hold(key, false);
  }

  /** In the arena's units. */
  point(x: number, y: number): void {
    if (!this.points) return;
    this.#pointer = { x, y };
    this.#queue();
  }

  /** Call it after each notice. In lockstep it answers every turn, at the game's pace. */
  flush(): void {
    const { turn, clock, view } = this.seat;
    const hold = this.#action("hold");
    const move = this.#waiting[0] ?? (!clock?.tick && hold && new Move(view.schema, hold, []));
    if (!turn || !move || this.#timer) return;
    const gap = ((clock?.tick ? TICKS_FOR_A_CHANGE : 1) * 1000) / (paceOf(view.schema) || 30);
    const wait = this.#lastSent + gap - performance.now();
    if (wait > 0) {
      this.#timer = setTimeout(() => {
        this.#timer = undefined;
        this.flush();
      }, wait);
      return;
    }
    this.#waiting.shift();
    this.#lastSent = performance.now();
    this.seat.act(move);
    this.flush();
  }

  #action(name: string): Action | undefined {
    return this.seat.view.schema.game.actions.find((each) => each.name === name);
  }

  /** Of two keys that cannot be held together, the later counts. */
  #chord(): number {
    const placeOf = (keys: string[]) =>
      this.#chords.indexOf(this.keys.filter((key) => keys.includes(key)).join("+") || "none");
    const keys: string[] = [];
    for (const key of [...this.#held].reverse()) {
      if (placeOf([...keys, key]) >= 0) keys.push(key);
    }
    return placeOf(keys);
  }

  #queue(): void {
    const action = this.#action(this.#pointer ? "point" : "press");
    if (!action) return;
    const axes = action.choices.slice(1).map(({ name, domain }) => {
      return Math.max(0, Math.min(Math.round(this.#pointer?.[name] ?? 0), Number(domain?.max)));
    });
    const chord = this.#chord();
    const replaces =
      this.#waiting.at(-1)?.values[0] === chord || this.#waiting.length === MOST_WAITING;
    if (replaces) this.#waiting.pop();
    this.#waiting.push(new Move(this.seat.view.schema, action, [chord, ...axes]));
    this.flush();
  }
}
