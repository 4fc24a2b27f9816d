import type { DescMessage, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import { type Controller, drive } from "./controller.js";
import { CallError, Code } from "./errors.js";
import { type CreateMatchesRequestSchema, GameRunner } from "./gen/odeon/v1/game_runner_pb.js";
import type { Ended } from "./gen/odeon/v1/play_pb.js";
import { Encoding } from "./gen/odeon/v1/view_pb.js";
import { Link, type SocketClass } from "./link.js";
import { persist } from "./persist.js";
import { Schema } from "./schema.js";
import type { Seat } from "./seat.js";
import { Sight } from "./sight.js";
import { Sitting } from "./sitting.js";
import { type CallOptions, type Method, Stream } from "./stream.js";

export interface ClientOptions {
  /** The admin's, a player's or a seat's. Without one the client is a guest. */
  token?: string | undefined;
  /** Before Node.js 22, give that of the package `ws`. */
  WebSocket?: SocketClass;
  /** For how many seconds a lost server is tried again. 300 unless given. */
  patience?: number;
  /** Told when a link answers, and when one is lost or cannot be made. */
  onLink?: (up: boolean, why: string) => void;
}

export interface MatchResult extends Pick<Ended, "end" | "reason" | "returns"> {
  id: string;
}

type MatchOptions = Omit<MessageInitShape<typeof CreateMatchesRequestSchema>, "$typeName">;

/** All of a server's services, through one WebSocket. */
export class Client {
  token: string | undefined;
  readonly #link: Link;
  readonly #patience: number;

  /** `address` is that of the server's page, as in "http://127.0.0.1:8080". */
  constructor(address: string, options: ClientOptions = {}) {
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new TypeError('there is no WebSocket here: give that of the package "ws"');
    if (!/^https?:\/\//i.test(address)) {
      throw new TypeError(`"${address}" is no address such as http://127.0.0.1:8080`);
    }
    const url = new URL("/bridge", address).href.replace("http", "ws");
    this.#link = new Link(url, Socket, options.onLink ?? (() => {}));
    this.#patience = 1000 * (options.patience ?? 300);
    this.token = options.token;
  }

  /** Ends all calls, so that a program can exit. */
  close(): void {
    this.#link.close(new CallError(Code.CANCELLED, "the client has been closed"));
  }

  /** Makes a call with one response, once. */
  async call<In extends DescMessage, Out extends DescMessage>(
    method: Method<In, Out>,
    request: MessageInitShape<In>,
    options: CallOptions = {},
  ): Promise<MessageShape<Out>> {
    let response: MessageShape<Out> | undefined;
    for await (response of this.stream(method, request, options));
    if (!response) throw new CallError(Code.INTERNAL, `${method.name} gave no response`);
    return response;
  }

  /** Makes a call with one request and many responses. */
  stream<In extends DescMessage, Out extends DescMessage>(
    method: Method<In, Out>,
    request: MessageInitShape<In>,
    options: CallOptions = {},
  ): AsyncIterable<MessageShape<Out>> {
    const stream = this.open(method, options);
    stream.send(request, true);
    return stream;
  }

  /** Makes a call with many of both. */
  open<In extends DescMessage, Out extends DescMessage>(
    method: Method<In, Out>,
    options: CallOptions = {},
  ): Stream<In, Out> {
    return new Stream(this.#link, method, { ...options, token: options.token ?? this.token });
  }

  /**
   * Runs `attempt` again after each lost link, within the client's patience. That starts anew
   * whenever it calls `succeeded`.
   */
  persist<T>(attempt: (succeeded: () => void) => Promise<T>, signal?: AbortSignal): Promise<T> {
    return persist(attempt, this.#patience, signal);
  }

  /** Follows a live match to its end, as the public sees it. */
  async watch(
    matchId: string,
    onChange: (sight: Sight) => void,
    options: CallOptions = {},
  ): Promise<void> {
    let sight: Sight | undefined;
    const request = { matchId, encoding: Encoding.COMPACT };
    await this.persist(async (succeeded) => {
      for await (const { notices } of this.stream(GameRunner.method.watch, request, options)) {
        succeeded();
        for (const heard of notices) {
          const seated = heard.notice.case === "seated" ? heard.notice.value : undefined;
          if (seated?.schema) sight ??= new Sight(seated, new Schema(seated.schema));
          sight?.hear(heard);
          if (sight && !seated) onChange(sight);
        }
      }
    }, options.signal);
  }

  /** Takes seats by their tokens, and gives them once each has ended or been taken away. */
  async sit(
    seatTokens: readonly string[],
    onChange: (seat: Seat) => void,
    options: CallOptions = {},
  ): Promise<Seat[]> {
    const sitting = new Sitting(seatTokens, onChange);
    if (seatTokens.length > 0) await this.#follow(sitting, options);
    return sitting.claimed;
  }

  /**
   * Creates matches and plays them to their ends. An entrant is a controller, or a bot that the
   * server runs, as in "mcts:200". If a controller throws, so does this, and its seats resign.
   */
  async play(
    game: string,
    entrants: readonly (Controller | string)[],
    options: MatchOptions = {},
  ): Promise<MatchResult[]> {
    if (entrants.every((each) => typeof each === "string")) {
      throw new TypeError("at least one entrant must be a controller");
    }
    const seats = entrants.map((it) => (typeof it === "string" ? { bot: it } : { label: it.name }));
    const request = { ...options, game, seats };
    const { matches } = await this.call(GameRunner.method.createMatches, request);
    let failure: { error: unknown } | undefined;
    const taken = new Set<Seat>();
    const fail = (error: unknown) => {
      if (!failure) for (const seat of taken) seat.resign();
      failure ??= { error };
    };
    const drivers = entrants.map((it) => (typeof it === "string" ? undefined : drive(it, fail)));
    const tokens = matches.flatMap((match) => match.seatTokens.filter(Boolean));
    const ended = await this.sit(tokens, (seat) => {
      if (!failure) drivers[seat.seat ?? 0]?.(seat);
      else if (!taken.has(seat)) seat.resign();
      taken.add(seat);
    });
    if (failure) throw failure.error;
    const byMatch = new Map(ended.map((seat) => [seat.matchId, seat]));
    return matches.map(({ id }) => {
      const { ended, unseated = "" } = byMatch.get(id) ?? {};
      if (!ended) throw new CallError(Code.ABORTED, unseated);
      return { id, end: ended.end, reason: ended.reason, returns: ended.returns };
    });
  }

  /** Plays every seat that the token's player has or is given, until it is aborted or throws. */
  async run(controller: Controller, options: CallOptions = {}): Promise<void> {
    // A server that was never there is not waited for.
    await this.call(GameRunner.method.listGames, { pageSize: 1 }, options);
    const stop = new AbortController();
    const abort = () => stop.abort(options.signal?.reason);
    options.signal?.addEventListener("abort", abort);
    const play = drive(controller, (error) => stop.abort(error));
    try {
      await this.#follow(new Sitting(undefined, play), { ...options, signal: stop.signal });
    } finally {
      options.signal?.removeEventListener("abort", abort);
    }
  }

  #follow(sitting: Sitting, options: CallOptions): Promise<void> {
    return this.persist(
      (succeeded) => sitting.follow(this.open(GameRunner.method.play, options), succeeded),
      options.signal,
    );
  }
}
