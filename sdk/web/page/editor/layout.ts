const WIDTH = 76;
const FIRST = ["name", "type", "summary"];
const LAST = ["when", "effects", "look", "components", "objects"];

function rank(key: string): number {
  return FIRST.includes(key) ? FIRST.indexOf(key) - FIRST.length : LAST.indexOf(key) + 1;
}

function write(value: unknown, indent: string, room: number): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const entries = Object.entries(value).sort(([one], [other]) => rank(one) - rank(other));
  const items = (inner: string, width: number) =>
    entries.map(([key, each]) => {
      const lead = isList ? "" : `${JSON.stringify(key)}: `;
      return lead + write(each, inner, width - inner.length - lead.length);
    });
  const [open, close] = isList ? "[]" : "{}";
  const flat = `${open}${items("", Number.POSITIVE_INFINITY).join(", ")}${close}`;
  if (flat.length <= room) return flat;
  const inner = `${indent}  `;
  return `${open}\n${inner}${items(inner, WIDTH).join(`,\n${inner}`)}\n${indent}${close}`;
}

/** A server keeps a game without spaces and with its keys in order. This lays it out for people. */
export function laidOut(source: string): string {
  return `${write(JSON.parse(source), "", 0)}\n`;
}
