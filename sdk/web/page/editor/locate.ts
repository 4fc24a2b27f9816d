import { type Node, parseTree } from "jsonc-parser";
import type { Mistake } from "odeon-web/v1/game";

/** A mistake, with the stretch of text that it is about. */
export interface Located extends Pick<Mistake, "path" | "problem"> {
  start: number;
  end: number;
  /** From 0. */
  line: number;
}

// In a game's keys none of these matters.
const bare = (key: string) => key.toLowerCase().replace(/[ _-]/g, "");

function descend(node: Node, step: string): Node | undefined {
  // One item may stand for a list of one.
  if (/^\[\d+]$/.test(step))
    return node.type === "array" ? node.children?.[Number(step.slice(1, -1))] : node;
  const key = bare(step.replace(/^\[?"|"]?$/g, ""));
  const property = node.children?.find((each) => bare(`${each.children?.[0]?.value}`) === key);
  return property?.children?.[1];
}

function stretchOf(text: string, root: Node | undefined, path: string): [number, number] {
  const [, line, column] = /^line (\d+), column (\d+)/.exec(path)?.map(Number) ?? [];
  if (line) {
    const before = text.split("\n", line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    const start = Math.max(0, Math.min(before + (column ?? 1) - 1, text.trimEnd().length - 1));
    return [start, start + 1];
  }
  if (!root) return [0, 1];
  let node = root;
  for (const step of path.match(/\[\d+]|\[?"[^"]*"]?|[^.[]+/g) ?? []) {
    const next = descend(node, step);
    if (!next) break;
    node = next;
  }
  // From its key, if it has one. Of what takes several lines, only the first.
  const start = node.parent?.type === "property" ? node.parent.offset : node.offset;
  const [first = ""] = text.slice(start, node.offset + node.length).split("\n", 1);
  return [start, start + first.length];
}

/** In the order of the text. */
export function locate(text: string, mistakes: Mistake[]): Located[] {
  const root = mistakes.some(({ path }) => !path.startsWith("line ")) ? parseTree(text) : undefined;
  const located = mistakes.map(({ path, problem }) => {
    const [start, end] = stretchOf(text, root, path);
    return { path, problem, start, end, line: text.slice(0, start).split("\n").length - 1 };
  });
  return located.sort((one, other) => one.start - other.start);
}
