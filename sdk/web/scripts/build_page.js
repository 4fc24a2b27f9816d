// Usage: node build_page.js FILE.cc
//
// Bundles the page, and writes its files as the C++ that services/page/files.h declares.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};
const page = fileURLToPath(new URL("../page", import.meta.url));

function literal(bytes) {
  const escaped = Array.from(bytes, (byte) => `\\${byte.toString(8).padStart(3, "0")}`);
  const lines = escaped.join("").match(/.{1,4000}/g);
  return `{${lines.map((line) => `"${line}"`).join("\n")}, ${bytes.length}}`;
}

function entry(name, bytes) {
  const path = name === "index.html" ? "/" : `/${name}`;
  const tag = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
  const gzipped = gzipSync(bytes, { level: 9 });
  return `{"${path}", "${TYPES[extname(name)]}", "${tag}",\n${literal(bytes)},\n${literal(gzipped)}}`;
}

const { outputFiles } = await build({
  absWorkingDir: page,
  entryPoints: [
    { in: "main.tsx", out: "page" },
    { in: "style/main.css", out: "page" },
  ],
  tsconfig: "tsconfig.json",
  mainFields: ["module", "main"],
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
  outdir: "unused",
  write: false,
});
const entries = [
  ...outputFiles.map((file) => entry(basename(file.path), file.contents)),
  ...["index.html", "icon.svg"].map((name) => entry(name, readFileSync(`${page}/${name}`))),
];
writeFileSync(
  process.argv[2],
  `#include "odeon/services/page/files.h"

std::span<const odeon::HttpFile> odeon::PageFiles() {
  static constexpr HttpFile kFiles[] = {${entries.join(",\n")}};
  return kFiles;
}
`,
);
