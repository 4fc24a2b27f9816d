import { type Duration, type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import type { GameEvent } from "odeon-web";
import { type Clock, End, type Match } from "odeon-web/v1/match";

export const spaced = (name: string): string => name.replaceAll("_", " ");
export const titled = (name: string): string =>
  spaced(name).replace(/^./, (it) => it.toUpperCase());
export const listed = new Intl.ListFormat("en");

export function number(value: number | bigint, digits = 2): string {
  return Number(value).toLocaleString("en", { maximumFractionDigits: digits });
}

export function signed(value: number, digits = 2): string {
  const options = { maximumFractionDigits: digits, signDisplay: "exceptZero" } as const;
  return value.toLocaleString("en", options).replace("-", "−");
}

export function when(time: Timestamp | undefined): string {
  const options = { dateStyle: "medium", timeStyle: "short" } as const;
  return time ? timestampDate(time).toLocaleString(undefined, options) : "";
}

export function secondsOf(duration: Duration | undefined): number {
  return Number(duration?.seconds ?? 0) + (duration?.nanos ?? 0) / 1e9;
}

export function lapse(seconds: number): string {
  if (seconds < 1) return `${number(seconds * 1000, seconds < 0.01 ? 2 : 0)} ms`;
  return seconds < 120 ? `${number(seconds, 1)} s` : `${number(seconds / 60, 1)} min`;
}

export function clockText(clock: Clock | undefined): string {
  const { tick, bank, increment, moveTime } = clock ?? {};
  const parts = [
    tick && `real time, a step every ${lapse(secondsOf(tick))}`,
    bank && `${lapse(secondsOf(bank))} each`,
    increment && `plus ${lapse(secondsOf(increment))} a move`,
    moveTime && `at most ${lapse(secondsOf(moveTime))} a move`,
  ];
  return parts.filter(Boolean).join(", ") || "no clock";
}

function givenLabels(match: Match): string[] {
  return match.seats.map(
    ({ label, player, bot }, at) => label || player || bot || `Seat ${at + 1}`,
  );
}

/** Those that are alike get their seats' numbers. */
export function seatLabels(match: Match): string[] {
  const labels = givenLabels(match);
  return labels.map((it, at) =>
    labels.indexOf(it) === labels.lastIndexOf(it) ? it : `${it} #${at + 1}`,
  );
}

export function lineup(match: Match): string {
  const labels = givenLabels(match);
  return labels.length > 4 ? `${labels.length} seats` : labels.join(" v ");
}

interface Ending {
  end: End;
  reason: string;
  returns: number[];
}

/** One line, as in "mcts wins" or, for the seat `me`, "You lose". */
export function outcome({ end, reason, returns }: Ending, labels: string[], me?: number): string {
  if (end === End.ABORTED) return `Aborted${reason && `: ${reason}`}`;
  const why = reason || (end === End.TRUNCATED ? "at the step limit" : "");
  const best = returns.reduce((most, each) => Math.max(most, each));
  const winners = labels.filter((_, seat) => returns[seat] === best);
  const many = winners.length > 3 ? `${winners.length} seats` : listed.format(winners);
  let text = `${many} ${winners.length === 1 ? "wins" : "win"}`;
  if (me !== undefined) text = returns[me] === best ? "You win" : "You lose";
  if (winners.length === returns.length) text = "A draw";
  if (returns.length === 1) text = `Scored ${number(best)}`;
  return why ? `${text} (${why})` : text;
}

export function eventText({ name, fields }: GameEvent): string {
  const shown = Object.entries(fields).filter(([, value]) => value !== null && value !== "none");
  const details = shown.map(([field, value]) => spaced(`${field} ${value}`)).join(", ");
  return `${titled(name)}${details && `: ${details}`}`;
}
