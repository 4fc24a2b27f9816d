import { useMemo, useState } from "preact/hooks";
import { seatColor } from "../drawing/looks.js";
import { useLoad } from "../loading.js";
import { Select } from "../parts/fields.js";
import { number, seatLabels, titled } from "../words.js";
import { measuresOf, type Series } from "./measures.js";
import type { Tape } from "./tape.js";

const DASHES = ["", "6 4", "2 3", "10 3 2 3", "12 5", "4 8"];

const lineOf = (seat: number) => ({ stroke: seatColor(seat), "stroke-dasharray": DASHES[seat] });

function plotOf(series: Series, lastStep: number) {
  const values = series.flatMap((each) => [...each.values()]);
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const y = (value: number) => 96 - (92 * (value - least)) / (most - least || 1);
  const lines = series.map((each) =>
    [...each].map(([step, value]) => `${(100 * step) / (lastStep || 1)},${y(value)}`).join(" "),
  );
  return { least, most, zero: y(0), lines };
}

export function Chart({
  tape,
  step,
  seek,
}: {
  tape: Tape;
  step: number;
  seek: (step: number) => void;
}) {
  const { value: measures } = useLoad((signal) => measuresOf(tape, signal), [tape.match.id]);
  const [chosen, choose] = useState<string>();
  const names = [...(measures?.keys() ?? [])];
  const name = chosen ?? names[0] ?? "";
  const series = measures?.get(name);
  const plot = useMemo(() => series && plotOf(series, tape.lastStep), [series]);
  if (!series || !plot) return null;

  const x = (100 * step) / (tape.lastStep || 1);
  const labels = seatLabels(tape.match);
  const now = (seat: number) => [...(series[seat] ?? [])].filter(([at]) => at <= step).at(-1)?.[1];
  const onPointerDown = (event: PointerEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    seek(Math.round((tape.lastStep * (event.clientX - box.x)) / box.width));
  };
  return (
    <figure class="chart">
      <Select
        label="Chart"
        value={name}
        options={names.map((it) => [it, titled(it)])}
        set={choose}
      />
      <div class="plot">
        <span>{number(plot.most)}</span>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={`${titled(name)} over the match`}
          onPointerDown={onPointerDown}
        >
          <path class="axis" d={`M0 ${plot.zero}H100M${x} 0V100`} />
          {plot.lines.map((points, seat) => (
            <polyline key={seat} points={points} {...lineOf(seat)} />
          ))}
        </svg>
        <span>{number(plot.least)}</span>
      </div>
      <figcaption class="row">
        {series.map((_, seat) => {
          const value = now(seat);
          return (
            <span key={seat}>
              <svg width="24" height="8" aria-hidden="true">
                <path d="M0 4H24" {...lineOf(seat)} />
              </svg>{" "}
              {labels[seat]} <b>{value === undefined ? "–" : number(value)}</b>
            </span>
          );
        })}
      </figcaption>
    </figure>
  );
}
