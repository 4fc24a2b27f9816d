// An arcade game's objects, read from a view and painted.

import { ACTORS, SCENE, type View } from "odeon-web";
import { beings, numberOf, words } from "./hints.js";
import { asColor } from "./looks.js";

const ROLES = ["decorative", "active", "interface"];

export interface Sprite {
  key: string;
  x: number;
  y: number;
  width: number;
  height: number;
  /** In radians. */
  angle: number;
  shape: string;
  color: string;
  /** Rows of "#" and ".", or none. */
  frame: string[];
  text: string;
  /** It is only its text. */
  isLabel: boolean;
}

function spriteOf(view: View, kind: number, row: number): Sprite {
  const hint = (key: string) => view.schema.metadata(kind, key);
  const property = (name: string) => numberOf(view, kind, name, row) ?? Number(hint(name));
  const seat = property("seat");
  const counter = (name: string) =>
    numberOf(view, kind, name, row) ??
    numberOf(view, ACTORS, name, seat + 1) ??
    numberOf(view, SCENE, name, 0) ??
    (name === "seat" ? seat : 0);
  const colors = words(hint("color"));
  const frames = words(hint("frames"));
  const age = (numberOf(view, SCENE, "cycle", 0) ?? 0) - property("born");
  const cycles = Number(hint("frame_time")) * Number(view.metadata(SCENE, "cycles_per_second"));
  const shape = hint("shape");
  const width = shape === "point" ? 1 : property("width");
  const colorAt = Math.max(0, Math.min(Math.floor(counter(hint("color_by"))), colors.length - 1));
  return {
    key: `${kind} ${property("id")}`,
    x: property("x"),
    y: property("y"),
    width,
    height: shape === "box" || shape === "triangle" ? property("height") : width,
    angle: (property("angle") * Math.PI) / 180,
    shape,
    color: asColor(colors[colorAt]) || "#fff",
    frame: frames[Math.floor(age / Math.max(cycles, 1)) % frames.length]?.split("/") ?? [],
    text: hint("show") && `${Math.round(counter(hint("show")) * 100) / 100}`,
    isLabel: hint("show") !== "" && hint("role") === "interface",
  };
}

/** In the order in which they are painted. */
export function spritesOf(view: View): Sprite[] {
  const depth = (kind: number) => ROLES.indexOf(view.schema.metadata(kind, "role"));
  return beings(view.schema)
    .sort((one, other) => depth(one) - depth(other))
    .flatMap((kind) => view.rows(kind).map((row) => spriteOf(view, kind, row)));
}

function trace(pen: CanvasRenderingContext2D, { width, height, shape, frame }: Sprite): void {
  pen.beginPath();
  for (const [y, line] of frame.entries()) {
    const [across, down] = [width / line.length, height / frame.length];
    for (const { index, 0: run } of line.matchAll(/#+/g)) {
      pen.rect(index * across - width / 2, y * down - height / 2, run.length * across, down);
    }
  }
  if (frame.length > 0) return;
  if (shape === "circle") {
    pen.arc(0, 0, width / 2, 0, 2 * Math.PI);
  } else if (shape === "triangle") {
    pen.moveTo(width / 2, 0);
    pen.lineTo(-width / 2, height / 2);
    pen.lineTo(-width / 2, -height / 2);
  } else {
    pen.rect(-width / 2, -height / 2, width, height);
  }
}

export function paint(pen: CanvasRenderingContext2D, sprite: Sprite, background: string): void {
  pen.save();
  pen.translate(sprite.x, sprite.y);
  pen.fillStyle = sprite.color;
  if (!sprite.isLabel) {
    pen.rotate(sprite.angle);
    trace(pen, sprite);
    pen.fill();
    pen.rotate(-sprite.angle);
    pen.fillStyle = background;
  }
  if (sprite.text) {
    pen.font = `bold ${sprite.height * (sprite.isLabel ? 1 : 0.6)}px ui-monospace, monospace`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(sprite.text, 0, 0);
  }
  pen.restore();
}
