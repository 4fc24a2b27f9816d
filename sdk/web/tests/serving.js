// A real server for each test file, and ways to reach it.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import WebSocket from "ws";
import { Client } from "../dist/index.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const ODEON = process.env.ODEON_PROGRAM ?? join(ROOT, "build/odeon");
export const OWN_GAMES = join(ODEON, "../tests/cli/own_games");
export const run = promisify(execFile);

const folders = [];
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

export function scratch() {
  folders.push(mkdtempSync(join(tmpdir(), "odeon-web-")));
  return folders.at(-1);
}

/** Gives the first value of `check` that is true, and fails if none comes. */
export async function until(check) {
  const deadline = performance.now() + 60_000;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`this never came true: ${check}`);
    await new Promise((done) => setTimeout(done, 20));
  }
}

export class Server {
  data = scratch();
  port = 0;
  /** All that it has printed. */
  output = "";
  #clients = [];

  static async start(flags = [], program = ODEON) {
    const server = Object.assign(new Server(), { flags, program });
    await server.resume();
    return server;
  }

  /** Starts it again, on the same folder and port. */
  async resume() {
    const addresses = ["--listen", "127.0.0.1:0", "--http", `127.0.0.1:${this.port}`];
    const words = ["serve", ...addresses, "--data", this.data, "--json", ...this.flags];
    const child = spawn(this.program, words);
    children.add(child);
    this.child = child;
    this.exited = once(child, "exit").then(([status]) => children.delete(child) && status);
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        this.output += text;
      });
    }
    const ready = once(createInterface(child.stdout), "line");
    const [line] = await Promise.race([ready, this.exited.then(() => [])]);
    if (!line) throw new Error(`the server did not start: ${this.output}`);
    this.port = Number(JSON.parse(line).http.split(":")[1]);
    this.url = `${this.flags.includes("--tls-cert") ? "https" : "http"}://127.0.0.1:${this.port}`;
    this.adminToken = readFileSync(join(this.data, "admin-token"), "utf8").trim();
  }

  kill(signal = "SIGKILL") {
    this.child.kill(signal);
    return this.exited;
  }

  /** Gives its exit status. */
  stop() {
    for (const client of this.#clients) client.close();
    return this.kill("SIGTERM");
  }

  client(options = {}, url = this.url) {
    this.#clients.push(new Client(url, { WebSocket, ...options }));
    return this.#clients.at(-1);
  }

  /** Runs a command on its folder, and gives the lines of JSON. */
  async command(...words) {
    const { stdout } = await run(this.program, [...words, "--data", this.data, "--json"]);
    return stdout.split("\n").filter(Boolean).map(JSON.parse);
  }
}

/** Runs a test with a server of its own. */
export async function withServer(flags, use, program = ODEON) {
  const server = await Server.start(flags, program);
  try {
    await use(server);
  } finally {
    await server.stop();
  }
}

/** The flags for TLS with a new certificate, whose file comes second. */
export async function tlsFlags() {
  const folder = scratch();
  const [certificate, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
  const names = ["-addext", "subjectAltName=IP:127.0.0.1"];
  await run("openssl", [...words.split(" "), ...names, "-keyout", key, "-out", certificate]);
  return ["--tls-cert", certificate, "--tls-key", key];
}
