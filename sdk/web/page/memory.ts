/** Something that the browser keeps. Where it may keep nothing, it lasts until the next reload. */
export class Memory<T> {
  #fallback: T;

  constructor(
    private readonly key: string,
    initial: T,
    private readonly store: "localStorage" | "sessionStorage" = "localStorage",
  ) {
    this.#fallback = initial;
  }

  get value(): T {
    try {
      return JSON.parse(window[this.store].getItem(`odeon.${this.key}`) ?? "");
    } catch {
      return this.#fallback;
    }
  }

  set value(value: T) {
    try {
      window[this.store].setItem(`odeon.${this.key}`, JSON.stringify(value));
    } catch {
      this.#fallback = value;
    }
  }
}
