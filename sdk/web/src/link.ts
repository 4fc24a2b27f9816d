import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { CallError, Code } from "./errors.js";
import {
  ClientFrameSchema,
  type ServerFrame,
  ServerFrameSchema,
} from "./gen/odeon/bridge/v1/bridge_pb.js";

export type SocketClass = new (url: string) => unknown;
type Frame = MessageInitShape<typeof ClientFrameSchema>;

/** Hears of one call. After `end` it hears nothing. */
export interface Listener {
  message(bytes: Uint8Array): void;
  end(error?: CallError): void;
}

const BEAT_MS = 3000;
const MOST_SILENT_BEATS = 4;
const POLICY_VIOLATION = 1008;

/** Carries calls over one WebSocket, which it opens when there is a call to make. */
export class Link {
  #socket?: WebSocket;
  #unsent: Uint8Array<ArrayBuffer>[] = [];
  #listeners = new Map<number, Listener>();
  #lastCall = 0;
  #beat?: ReturnType<typeof setInterval>;
  #silentBeats = 0;

  constructor(
    private readonly url: string,
    private readonly Socket: SocketClass,
    private readonly onLink: (up: boolean, why: string) => void,
  ) {}

  /** Returns the call's number. */
  open(frame: Frame, listener: Listener): number {
    this.#socket ??= this.#connect();
    this.#listeners.set(++this.#lastCall, listener);
    this.send({ ...frame, call: this.#lastCall } as Frame);
    return this.#lastCall;
  }

  /** Does nothing once the call has ended. */
  send(frame: Frame): void {
    if (frame.call && !this.#listeners.has(frame.call)) return;
    if (frame.cancel) this.#listeners.delete(frame.call ?? 0);
    const bytes = toBinary(ClientFrameSchema, create(ClientFrameSchema, frame));
    if (this.#socket?.readyState === 1) this.#socket.send(new Uint8Array(bytes));
    else this.#unsent.push(new Uint8Array(bytes));
  }

  /** Ends all calls with that error. */
  close(error: CallError): void {
    const listeners = [...this.#listeners.values()];
    const socket = this.#socket;
    this.#socket = undefined;
    this.#listeners.clear();
    this.#unsent = [];
    clearInterval(this.#beat);
    socket?.close();
    for (const listener of listeners) listener.end(error);
  }

  #connect(): WebSocket {
    const socket = new this.Socket(this.url) as WebSocket;
    const lose = (code: Code, why: string) => {
      if (socket !== this.#socket) return;
      this.close(new CallError(code, why));
      this.onLink(false, why);
    };
    let heard = false;
    let cause = "";
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      if (socket !== this.#socket) return;
      for (const bytes of this.#unsent.splice(0)) socket.send(bytes);
    };
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      this.#silentBeats = 0;
      if (!heard) this.onLink(true, "");
      heard = true;
      this.#hear(fromBinary(ServerFrameSchema, new Uint8Array(data)));
    };
    // Only outside a browser does an error say anything.
    socket.onerror = (event) => {
      cause = "message" in event && event.message ? `: ${event.message}` : "";
    };
    socket.onclose = ({ code, reason }) => {
      if (code === POLICY_VIOLATION) lose(Code.RESOURCE_EXHAUSTED, reason);
      else lose(Code.UNAVAILABLE, `cannot reach the server at ${this.url}${cause}`);
    };
    // A page cannot send pings, and nothing else finds a link that has gone silent.
    this.#silentBeats = 0;
    this.#beat = setInterval(() => {
      if (++this.#silentBeats > MOST_SILENT_BEATS) {
        lose(Code.UNAVAILABLE, `the server at ${this.url} has fallen silent`);
      } else if (this.#silentBeats > 1) this.send({});
    }, BEAT_MS);
    return socket;
  }

  #hear({ call, news }: ServerFrame): void {
    const listener = this.#listeners.get(call);
    if (news.case === "message") listener?.message(news.value);
    if (news.case !== "status") return;
    this.#listeners.delete(call);
    const { code, message } = news.value;
    listener?.end(code === Code.OK ? undefined : new CallError(code, message || `${Code[code]}`));
  }
}
