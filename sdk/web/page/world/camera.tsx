import { select } from "d3-selection";
import { type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { DIRECTIONS } from "../drawing/picks.js";
import { Shareable } from "../parts/sharing.js";

/** In the world's units. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Subject {
  width: number;
  height: number;
  /** In pixels for each of the world's units. */
  leastScale: number;
  mostScale: number;
  /** Paints what it has of the area, and calls `again` once it has more. */
  paint(pen: CanvasRenderingContext2D, area: Area, scale: number, again: () => void): void;
  /** What is at a place, in words. */
  describe(x: number, y: number): string;
}

const PAN_PIXELS = 80;

function film(
  canvas: HTMLCanvasElement,
  subject: Subject,
  at: number[],
  moved: (at: number[]) => void,
) {
  let transform: ZoomTransform = zoomIdentity;
  let request = 0;
  function draw(): void {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    const pen = canvas.getContext("2d");
    if (!pen || !canvas.isConnected) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.transform(transform.k, 0, 0, transform.k, transform.x, transform.y);
    const [[left, top], [right, bottom]] = [
      transform.invert([0, 0]),
      transform.invert([width, height]),
    ];
    subject.paint(pen, { left, top, right, bottom }, transform.k, again);
  }
  function again(): void {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(draw);
  }

  const { width, height, leastScale, mostScale } = subject;
  const whole = 0.95 * Math.min(canvas.clientWidth / width, canvas.clientHeight / height);
  const behaviour = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([Math.min(Math.max(whole, leastScale), mostScale), mostScale])
    .translateExtent([
      [0, 0],
      [width, height],
    ])
    .on("zoom", (event) => {
      transform = event.transform;
      again();
    })
    .on("end", () => {
      moved([...transform.invert([canvas.clientWidth / 2, canvas.clientHeight / 2]), transform.k]);
    });
  const selection = select(canvas).call(behaviour);
  const [x = width / 2, y = height / 2, scale = whole] = at;
  behaviour.scaleTo(selection, scale);
  behaviour.translateTo(selection, x, y);
  const resizing = new ResizeObserver(again);
  resizing.observe(canvas);
  return {
    zoomBy: (factor: number) => behaviour.scaleBy(selection, factor),
    panBy: (dx: number, dy: number) =>
      behaviour.translateBy(selection, -dx / transform.k, -dy / transform.k),
    describe: (event: PointerEvent) =>
      subject.describe(...transform.invert([event.offsetX, event.offsetY])),
    stop: () => {
      resizing.disconnect();
      cancelAnimationFrame(request);
      selection.on(".zoom", null);
    },
  };
}

/** Pans and zooms by pointer, wheel, fingers and keys. The address's "at" is X,Y,SCALE. */
export function Camera({ subject, label }: { subject: Subject; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const camera = useRef<ReturnType<typeof film> | undefined>(undefined);
  const [under, setUnder] = useState("");
  const [link, setLink] = useState(location.href);
  useLayoutEffect(() => {
    const address = new URL(location.href);
    const at = address.searchParams.get("at")?.split(",").map(Number) ?? [];
    const moved = (now: number[]) => {
      address.searchParams.set("at", now.map((each) => Number(each.toFixed(2))).join());
      setLink(address.href);
    };
    if (canvas.current)
      camera.current = film(canvas.current, subject, at.every(Number.isFinite) ? at : [], moved);
    return () => camera.current?.stop();
  }, [subject]);

  function onKeyDown(event: KeyboardEvent): void {
    const way = DIRECTIONS.find(({ key }) => key === event.key);
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
    if ((!way && !factor) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (way) camera.current?.panBy(way.dx * PAN_PIXELS, way.dy * PAN_PIXELS);
    if (factor) camera.current?.zoomBy(factor);
  }

  const point = (event: PointerEvent) => setUnder(camera.current?.describe(event) ?? "");
  return (
    <>
      <canvas
        class="camera"
        ref={canvas}
        tabIndex={0}
        aria-label={`${label}. Arrow keys pan, and plus and minus zoom.`}
        onKeyDown={onKeyDown}
        onPointerMove={point}
        onPointerDown={point}
      />
      <div class="row">
        <button type="button" onClick={() => camera.current?.zoomBy(2)}>
          Zoom in
        </button>
        <button type="button" onClick={() => camera.current?.zoomBy(0.5)}>
          Zoom out
        </button>
        <output>{under || "Drag to pan, and point at a place to read it."}</output>
      </div>
      <Shareable label="Link to this place" url={link} />
    </>
  );
}
