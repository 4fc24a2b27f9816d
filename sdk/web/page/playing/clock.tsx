import type { Seat, Turn } from "odeon-web";
import { useEffect, useRef, useState } from "preact/hooks";
import { secondsOf } from "../words.js";

function digits(seconds: number): string {
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
}

/** The seat's own. It runs while a turn is open, and between turns shows what the next will have. */
export function SeatClock({ seat: { turn, clock, ended } }: { seat: Seat }) {
  const [, tick] = useState(0);
  const bank = useRef(secondsOf(clock?.bank));
  const running = useRef<Turn | undefined>(undefined);
  useEffect(() => {
    const timer = turn && setInterval(() => tick(performance.now()), 100);
    return () => clearInterval(timer);
  }, [turn]);
  if (running.current && !turn) {
    bank.current = (running.current.bank ?? 0) + (ended ? 0 : secondsOf(clock?.increment));
  }
  running.current = turn;
  if (!clock?.bank && !clock?.moveTime) return null;
  const left = turn?.timeLeft ?? (clock.bank ? bank.current : secondsOf(clock.moveTime));
  return (
    <span class={`clock${turn ? " running" : ""}`} role="timer" aria-label="Your clock">
      {digits(left)}
    </span>
  );
}
