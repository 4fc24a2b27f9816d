import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Stands between a client and a server on loopback, and can break what passes. */
export class Relay {
  /** Which way bytes are dropped: "up", "down", "both" or neither. */
  drops = "";
  dropped = 0;
  #sockets = new Set();

  static async to(port) {
    const relay = new Relay();
    relay.listener = createServer((near) => {
      const far = connect(port, "127.0.0.1");
      relay.#pass(near, far, "up");
      relay.#pass(far, near, "down");
    });
    await once(relay.listener.listen(0, "127.0.0.1"), "listening");
    relay.url = `http://127.0.0.1:${relay.listener.address().port}`;
    return relay;
  }

  /** Breaks all connections, and lets new ones pass. */
  cut() {
    for (const socket of this.#sockets) socket.destroy();
    this.drops = "";
  }

  close() {
    this.cut();
    this.listener.close();
  }

  #pass(from, to, way) {
    this.#sockets.add(from);
    from.on("data", (bytes) => {
      if (this.drops === way || this.drops === "both") this.dropped++;
      else to.write(bytes);
    });
    from.on("error", () => {});
    from.on("close", () => {
      this.#sockets.delete(from);
      to.destroy();
    });
  }
}
