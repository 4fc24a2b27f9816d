import { inkOn, type Look } from "./looks.js";

// Keeps a phone from drawing a symbol as an emoji.
const AS_TEXT = "\ufe0e";

/** In SVG, one unit wide, with its middle at (x, y). */
export function Figure({ look, x = 0, y = 0 }: { look: Look; x?: number; y?: number }) {
  const { shape, symbol, color } = look;
  const size = (shape ? 46 : 82) / Math.max(1, [...symbol].length * 0.75);
  // Browsers lay small text out badly, so it is drawn large and scaled down.
  return (
    <g class="figure" transform={`translate(${x} ${y}) scale(0.01)`} fill={color}>
      {shape === "circle" && <circle r="41" />}
      {shape === "box" && <rect x="-41" y="-41" width="82" height="82" rx="10" />}
      {symbol && (
        <text
          class={shape ? "inset" : inkOn(color) === "#fff" ? "dark" : "light"}
          font-size={size}
          fill={shape ? inkOn(color) : color}
        >
          {symbol + AS_TEXT}
        </text>
      )}
    </g>
  );
}

export function Piece({ look }: { look: Look }) {
  return (
    <svg class="piece" viewBox="-0.5 -0.5 1 1" aria-hidden="true">
      <Figure look={look} />
    </svg>
  );
}
