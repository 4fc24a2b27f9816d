import type { Answer, Seat } from "./seat.js";
import type { Turn } from "./turn.js";

/** A bot. It is not called again for a seat until it has answered. */
export type Controller = (turn: Turn, seat: Seat) => Answer | Promise<Answer>;

/** Gives what to call whenever a seat changes, so that `controller` plays it. */
export function drive(
  controller: Controller,
  fail: (error: unknown) => void,
): (seat: Seat) => void {
  const asked = new WeakMap<Seat, number>();
  const thinking = new WeakSet<Seat>();

  async function play(seat: Seat): Promise<void> {
    if (seat.refusal) throw new Error(`the server refused the controller: ${seat.refusal}`);
    if (thinking.has(seat)) return;
    thinking.add(seat);
    while (seat.turn && seat.turn.decision !== asked.get(seat)) {
      const { decision } = seat.turn;
      asked.set(seat, decision);
      const answer = await controller(seat.turn, seat);
      if (answer === undefined) throw new TypeError("a controller must return a move, or null");
      if (seat.clock?.tick || seat.turn?.decision === decision) seat.act(answer);
    }
    thinking.delete(seat);
  }

  return (seat) => void play(seat).catch(fail);
}
