// Usage: node generate.js FOLDER
//
// Writes the protocol's messages as TypeScript. It needs protoc.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const folder = process.argv[2];
const proto = path("../../../proto");
const files = readdirSync(`${proto}/odeon/v1`).map((name) => `odeon/v1/${name}`);

rmSync(`${folder}/odeon`, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
execFileSync("protoc", [
  `--proto_path=${proto}`,
  `--plugin=${path("../node_modules/.bin/protoc-gen-es")}`,
  `--es_out=target=ts,import_extension=js:${folder}`,
  "odeon/bridge/v1/bridge.proto",
  ...files,
]);
