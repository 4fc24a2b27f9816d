import type { MessageInitShape } from "@bufbuild/protobuf";
import type { GameEvent } from "./event.js";
import type { Action } from "./gen/odeon/v1/game_pb.js";
import {
  type CommandSchema,
  type Notice,
  type Prompt,
  type Receipt,
  Verdict,
} from "./gen/odeon/v1/play_pb.js";
import type { Move } from "./move.js";
import { Sight } from "./sight.js";
import { type Run, Turn } from "./turn.js";

export type Command = NonNullable<MessageInitShape<typeof CommandSchema>["command"]>;

/** A move, or null to decline. */
export type Answer = Move | null;

/** A seat that this client has taken. Whatever a lost link swallows, it sends again. */
export class Seat extends Sight {
  /** The decision that is open. In real time it stays open when it is answered. */
  turn?: Turn | undefined;
  /** Why the server refused what was last sent, or "". */
  refusal = "";
  /** Why the seat has left this client while its match goes on, or "". */
  unseated = "";

  /** @internal Sends on the stream that holds the seat. */
  send: (command: Command) => void = () => {};

  #unanswered?: { turn: Turn; command: Command } | undefined;
  #asks: { command: Command; answer: (runs: Run[]) => void }[] = [];
  #news: GameEvent[] = [];
  #lastInput = 0;
  #resigned = false;

  /** Answers the open turn. Without one it does nothing. */
  act(move: Answer): void {
    const turn = this.turn;
    if (!turn) return;
    this.#lastInput = Math.max(this.#lastInput + 1, turn.decision);
    const realTime = this.clock?.tick !== undefined;
    const decision = realTime ? this.#lastInput : turn.decision;
    const command: Command = move
      ? { case: "act", value: { decision, answer: { case: "index", value: BigInt(move.index) } } }
      : { case: "act", value: { decision, answer: { case: "decline", value: true } } };
    this.refusal = "";
    this.send(command);
    if (realTime) return;
    this.#unanswered = { turn, command };
    this.turn = undefined;
  }

  resign(): void {
    this.#resigned = true;
    this.send({ case: "resign", value: {} });
  }

  /** Attaches text to the seat, which the replay keeps. One that a lost link swallows is lost. */
  annotate(key: string, value: string, isPublic = false): void {
    this.send({ case: "annotate", value: { key, value, public: isPublic } });
  }

  /** @internal */
  override hear(heard: Notice): void {
    super.hear(heard);
    this.#news.push(...this.events);
    const { notice } = heard;
    switch (notice.case) {
      case "seated":
        if (this.#resigned) this.resign();
        for (const { command } of this.#asks) this.send(command);
        break;
      case "prompt":
        this.#open(notice.value);
        break;
      case "update":
        if (notice.value.closesPrompt) this.turn = undefined;
        break;
      case "receipt":
        this.#settle(notice.value);
        break;
      case "options":
        this.#asks.shift()?.answer(notice.value.runs);
        break;
      case "unseated":
      case "ended":
        this.unseated = notice.case === "unseated" ? notice.value.reason : "";
        this.turn = undefined;
        for (const { answer } of this.#asks.splice(0)) answer([]);
    }
  }

  #open(prompt: Prompt): void {
    if (this.#unanswered?.turn.decision === prompt.decision) {
      this.send(this.#unanswered.command);
      return;
    }
    this.#unanswered = undefined;
    const ask = this.#ask.bind(this, prompt.decision);
    this.turn = new Turn(prompt, ask, this.seat ?? 0, this.view, this.#news.splice(0));
  }

  #ask(decision: number, action: Action, chosen: readonly number[]): Promise<Run[]> {
    const texts = action.choices
      .slice(0, chosen.length)
      .map(({ name, domain }, at) => [name, this.view.schema.textOf(domain, chosen[at] ?? 0)]);
    const choices = { action: action.name, values: Object.fromEntries(texts) };
    const command: Command = { case: "ask", value: { decision, choices } };
    this.send(command);
    return new Promise((answer) => this.#asks.push({ command, answer }));
  }

  #settle({ verdict, message, decision }: Receipt): void {
    const answered = this.#unanswered?.turn.decision === decision ? this.#unanswered : undefined;
    if (answered) this.#unanswered = undefined;
    // Where seats are open, one that has resigned has only left, and may come back.
    if (verdict === Verdict.ACCEPTED && decision === 0) this.#resigned = false;
    if (verdict === Verdict.ACCEPTED || verdict === Verdict.SUPERSEDED) return;
    if (!answered && decision !== 0) this.#asks.shift()?.answer([]);
    if (![Verdict.ILLEGAL, Verdict.MALFORMED, Verdict.OVER_LIMIT].includes(verdict)) return;
    this.refusal = message;
    this.turn ??= answered?.turn;
  }
}
