import { useEffect, useState } from "preact/hooks";
import { useKeys } from "../keys.js";
import { Select } from "../parts/fields.js";
import { number } from "../words.js";

const SPEEDS = ["0.25", "0.5", "1", "2", "4", "8"];

interface TransportProps {
  step: number;
  lastStep: number;
  /** Steps a second, at the usual speed. */
  pace: number;
  seek: (step: number) => void;
}

/** The scrubber, and the buttons and keys that move through a replay. */
export function Transport({ step, lastStep, pace, seek }: TransportProps) {
  const [speed, setSpeed] = useState("1");
  // The step from which it plays.
  const [from, setFrom] = useState<number>();
  useEffect(() => {
    if (from === undefined) return undefined;
    let [position, before] = [from, performance.now()];
    let request = requestAnimationFrame(function frame(now) {
      position += (Math.max(0, Math.min(now - before, 250)) * pace * Number(speed)) / 1000;
      before = now;
      seek(Math.min(lastStep, Math.floor(position)));
      if (position >= lastStep) setFrom(undefined);
      else request = requestAnimationFrame(frame);
    });
    return () => cancelAnimationFrame(request);
  }, [from, speed]);

  const playing = from !== undefined;
  const toggle = () => setFrom(playing ? undefined : step < lastStep ? step : 0);
  const jump = (to: number) => {
    setFrom(undefined);
    seek(Math.max(0, Math.min(to, lastStep)));
  };
  const changeSpeed = (next: string) => {
    setSpeed(next);
    if (playing) setFrom(step);
  };
  useKeys({
    ArrowLeft: () => jump(step - 1),
    ArrowRight: () => jump(step + 1),
    Home: () => jump(0),
    End: () => jump(lastStep),
    " ": toggle,
  });
  const button = (label: string, face: string, to: number) => (
    <button type="button" aria-label={label} title={label} onClick={() => jump(to)}>
      {face}
    </button>
  );
  return (
    <div class="transport">
      <label>
        Step {number(step)} of {number(lastStep)}
        <input
          type="range"
          min={0}
          max={lastStep}
          value={step}
          onInput={(event) => jump(event.currentTarget.valueAsNumber)}
        />
      </label>
      <div class="row">
        {button("To the start", "«", 0)}
        {button("Step back", "‹", step - 1)}
        <button type="button" class="primary" onClick={toggle}>
          {playing ? "Pause" : "Play"}
        </button>
        {button("Step on", "›", step + 1)}
        {button("To the end", "»", lastStep)}
        <Select
          label="Speed"
          value={speed}
          options={SPEEDS.map((it) => [it, `${it}×`])}
          set={changeSpeed}
        />
      </div>
    </div>
  );
}
