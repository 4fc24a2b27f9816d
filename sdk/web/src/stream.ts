import {
  create,
  type DescMessage,
  type DescMethod,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import type { Link } from "./link.js";

/** An RPC, as in `GameRunner.method.listGames`. */
export type Method<In extends DescMessage, Out extends DescMessage> = Omit<
  DescMethod,
  "input" | "output"
> & { input: In; output: Out };

export interface CallOptions {
  /** Gives the call up, which then throws the signal's reason. */
  signal?: AbortSignal | undefined;
  /** In place of the client's. */
  token?: string | undefined;
}

/** One call. Iterating gives its responses, and leaving the loop gives it up. */
export class Stream<In extends DescMessage, Out extends DescMessage> {
  readonly #link: Link;
  readonly #method: Method<In, Out>;
  readonly #call: number;
  readonly #signal: AbortSignal | undefined;
  #waiting: Uint8Array[] = [];
  #end?: { error: unknown };
  #wake?: () => void;

  /** @internal */
  constructor(link: Link, method: Method<In, Out>, { signal, token }: CallOptions) {
    signal?.throwIfAborted();
    this.#link = link;
    this.#method = method;
    this.#signal = signal;
    this.#call = link.open(
      { method: `/${method.parent.typeName}/${method.name}`, token: token ?? "" },
      {
        message: (bytes) => {
          this.#waiting.push(bytes);
          this.#wake?.();
        },
        end: (error) => this.#finish(error),
      },
    );
    signal?.addEventListener("abort", this.#cancel);
  }

  /** With `last`, the server is told that no request follows. */
  send(request: MessageInitShape<In>, last = false): void {
    const { input } = this.#method;
    this.#link.send({ call: this.#call, message: toBinary(input, create(input, request)), last });
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<MessageShape<Out>, void> {
    try {
      for (;;) {
        for (const bytes of this.#waiting.splice(0)) {
          this.#signal?.throwIfAborted();
          yield fromBinary(this.#method.output, bytes);
        }
        if (this.#waiting.length > 0) continue;
        if (this.#end?.error) throw this.#end.error;
        if (this.#end) return;
        await new Promise<void>((wake) => {
          this.#wake = wake;
        });
      }
    } finally {
      this.#cancel();
    }
  }

  readonly #cancel = (): void => {
    this.#link.send({ call: this.#call, cancel: true });
    this.#finish(this.#signal?.reason);
  };

  #finish(error: unknown): void {
    this.#signal?.removeEventListener("abort", this.#cancel);
    this.#end ??= { error };
    this.#wake?.();
  }
}
