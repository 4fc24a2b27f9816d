import { Format, Stage, type Tournament } from "odeon-web/v1/tournaments";
import { number, spaced } from "../words.js";

export function formatText({ format }: Tournament): string {
  return spaced((Format[format || Format.ROUND_ROBIN] ?? "").toLowerCase());
}

export function progressText({
  stage,
  round,
  rounds,
  gamesDone,
  gamesPlanned,
}: Tournament): string {
  const games = `${number(gamesDone)}${gamesPlanned ? ` of ${number(gamesPlanned)}` : ""} games`;
  if (stage === Stage.CHECK_IN) return "Waiting for entrants";
  if (stage === Stage.FINISHED) return `Finished after ${number(gamesDone)} games`;
  const far = `${round}${rounds ? ` of ${rounds}` : ""}, ${games}`;
  return stage === Stage.PAUSED ? `Paused in round ${far}` : `Round ${far}`;
}

/** With halves as chess players write them. */
export function points(value: number): string {
  return value > 0 && value % 1 === 0.5 ? `${Math.floor(value) || ""}½` : number(value);
}
