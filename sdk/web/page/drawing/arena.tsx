import { SCENE, type Schema, type View } from "odeon-web";
import { useLayoutEffect, useRef } from "preact/hooks";
import { paceOf, words } from "./hints.js";
import { asColor } from "./looks.js";
import { paint, type Sprite, spritesOf } from "./sprites.js";

export function arenaSize(schema: Schema): [number, number] {
  const [width, height] = words(schema.metadata(SCENE, "arena")).map(Number);
  return [width || 1, height || 1];
}

/** Paints at the screen's rate, moving each object evenly from where it was shown to where it is. */
class Painter {
  #revision = 0;
  #since = 0;
  #from = new Map<string, Sprite>();
  #to: Sprite[] = [];
  #shown: Sprite[] = [];
  #walls = new Path2D();
  #share = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  frame(view: View, now: number): void {
    const [width, height] = arenaSize(view.schema);
    const pixels = Math.round(this.canvas.clientWidth * devicePixelRatio);
    if (view.revision !== this.#revision) this.#aimAt(view, now);
    else if (this.#share === 1 && pixels === this.canvas.width) return;
    if (pixels !== this.canvas.width) {
      this.canvas.width = pixels;
      this.canvas.height = Math.round((pixels * height) / width);
    }
    // A frame lasts a sixtieth of a second itself.
    const share = Math.min(1, ((now - this.#since + 17) * (paceOf(view.schema) || 60)) / 1000);
    this.#share = share;
    this.#shown = this.#to.map((to) => {
      const { x, y } = this.#from.get(to.key) ?? to;
      const jumps = Math.abs(to.x - x) > width / 4 || Math.abs(to.y - y) > height / 4;
      return jumps ? to : { ...to, x: x + (to.x - x) * share, y: y + (to.y - y) * share };
    });

    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    const background = asColor(view.metadata(SCENE, "color")) || "#000";
    pen.setTransform(pixels / width, 0, 0, this.canvas.height / height, 0, 0);
    pen.fillStyle = background;
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = asColor(view.metadata(SCENE, "wall_color")) || "#fff";
    pen.fill(this.#walls);
    for (const sprite of this.#shown) paint(pen, sprite, background);
  }

  #aimAt(view: View, now: number): void {
    this.#revision = view.revision;
    this.#since = now;
    this.#from = new Map(this.#shown.map((sprite) => [sprite.key, sprite]));
    this.#to = spritesOf(view);
    this.#walls = new Path2D();
    const cell = Number(view.metadata(SCENE, "cell"));
    for (const { x, y, tile } of view.terrain()) {
      if (tile !== 0) this.#walls.rect(x * cell, y * cell, cell, cell);
    }
  }
}

export function Arena({ view }: { view: View }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(view);
  latest.current = view;
  useLayoutEffect(() => {
    const painter = canvas.current && new Painter(canvas.current);
    let request = requestAnimationFrame(function frame(now) {
      painter?.frame(latest.current, now);
      request = requestAnimationFrame(frame);
    });
    return () => cancelAnimationFrame(request);
  }, []);
  const [width, height] = arenaSize(view.schema);
  return (
    <div
      class="picture arena"
      style={{ "--ratio": width / height }}
      role="img"
      aria-label="The arena"
    >
      <canvas ref={canvas} />
    </div>
  );
}
