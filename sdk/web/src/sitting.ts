import { CallError, Code } from "./errors.js";
import type { PlayRequestSchema, PlayResponseSchema } from "./gen/odeon/v1/game_runner_pb.js";
import { type Notice, type Seated, Verdict } from "./gen/odeon/v1/play_pb.js";
import { Encoding } from "./gen/odeon/v1/view_pb.js";
import { Schema } from "./schema.js";
import { type Command, Seat } from "./seat.js";
import type { Stream } from "./stream.js";

type PlayStream = Stream<typeof PlayRequestSchema, typeof PlayResponseSchema>;

/** The seats of one client, on one stream after another. */
export class Sitting {
  readonly #schemas = new Map<bigint, Schema>();
  /** By their tokens' places. One that has ended or gone stays. */
  readonly claimed: Seat[] = [];
  #byHandle = new Map<number, Seat>();
  #earlier: Seat[] = [];

  /** Without tokens it takes all the seats of the stream's player, and never ends. */
  constructor(
    private readonly tokens: readonly string[] | undefined,
    private readonly onChange: (seat: Seat) => void,
  ) {}

  async follow(stream: PlayStream, succeeded: () => void): Promise<void> {
    if (this.#byHandle.size > 0) this.#earlier = [...this.#byHandle.values()];
    this.#byHandle = new Map();
    // All that one frame calls for goes back in one.
    const commands: { handle: number; command: Command }[] = [];
    const send = (handle: number, command: Command) => {
      if (commands.push({ handle, command }) > 1) return;
      queueMicrotask(() => stream.send({ commands: commands.splice(0) }));
    };
    for (const take of this.#takes()) send(0, take);
    for await (const { notices } of stream) {
      succeeded();
      for (const notice of notices) this.#hear(notice, send);
      if (this.tokens?.every((_, tag) => this.#isOver(tag))) return;
    }
    throw new CallError(Code.UNAVAILABLE, "the server has ended the stream");
  }

  #isOver(tag: number): boolean {
    return Boolean(this.claimed[tag]?.ended || this.claimed[tag]?.unseated);
  }

  #takes(): Command[] {
    const encoding = Encoding.COMPACT;
    if (!this.tokens) {
      return [{ case: "take", value: { encoding, seats: { case: "playerSeats", value: true } } }];
    }
    return this.tokens
      .map((value, tag): Command => {
        const seats = { case: "seatToken", value } as const;
        return { case: "take", value: { encoding, seats, tag: BigInt(tag) } };
      })
      .filter((_, tag) => !this.#isOver(tag));
  }

  #hear(heard: Notice, send: (handle: number, command: Command) => void): void {
    const { handle, notice } = heard;
    if (notice.case === "seated") {
      const seat = this.#seatOf(notice.value);
      seat.send = (command) => send(handle, command);
      this.#byHandle.set(handle, seat);
    } else if (handle === 0 && notice.case === "unseated") {
      throw new CallError(Code.ABORTED, notice.value.reason);
    } else if (handle === 0 && notice.case === "receipt") {
      const { verdict, message } = notice.value;
      const code = verdict === Verdict.BAD_TOKEN ? Code.UNAUTHENTICATED : Code.FAILED_PRECONDITION;
      if (verdict !== Verdict.ACCEPTED) throw new CallError(code, message);
    }
    const seat = this.#byHandle.get(handle);
    if (!seat) return;
    seat.hear(heard);
    if (seat.ended || seat.unseated) this.#byHandle.delete(handle);
    if (notice.case !== "seated") this.onChange(seat);
  }

  #seatOf(seated: Seated): Seat {
    const { schemaKey, matchId, tag } = seated;
    const schema = this.#schemas.get(schemaKey) ?? (seated.schema && new Schema(seated.schema));
    if (!schema) throw new CallError(Code.INTERNAL, "the server has sent no schema");
    this.#schemas.set(schemaKey, schema);
    const known = this.tokens
      ? this.claimed[Number(tag)]
      : this.#earlier.find((each) => each.matchId === matchId && each.seat === seated.seat);
    const seat = known ?? new Seat(seated, schema);
    if (this.tokens) this.claimed[Number(tag)] = seat;
    return seat;
  }
}
