// Makes a move out of clicks, one choice after another.

import { type Answer, Move, type Run, type Seat, type Turn } from "odeon-web";
import type { Action, Field } from "odeon-web/v1/game";
import { useState } from "preact/hooks";
import type { Meaning, Pick, Picks } from "../drawing/picks.js";
import { useLoad } from "../loading.js";

/** An action, with the choices that have been made. */
interface Draft {
  action: Action;
  values: number[];
}

/** The next choice of a draft. */
export interface Step extends Draft {
  choice: Field;
  runs: Run[];
}

export interface Picker {
  /** Undefined while the action is still to be chosen. */
  step: Step | undefined;
  picks: Picks;
  begin: (action: Action) => void;
  choose: (step: Step, value: number) => void;
  decline: () => void;
  /** Undefined if there is nothing to take back. */
  cancel: (() => void) | undefined;
}

const offers = (runs: Run[], value: number) =>
  runs.some((it) => it.first <= value && value <= it.last);

function stepOf(draft: Draft | undefined, runs: Run[] | undefined): Step | undefined {
  const choice = draft?.action.choices[draft.values.length];
  return draft && choice && runs?.length ? { ...draft, choice, runs } : undefined;
}

/** Makes each next choice whose only option is "none", as a promotion mostly is. */
async function completed(turn: Turn, { action, values }: Draft): Promise<Draft> {
  const choice = action.choices[values.length];
  const none = choice?.domain?.names.indexOf("none") ?? -1;
  if (none < 0) return { action, values };
  const runs = await turn.options(action, values);
  const forced = runs.length === 1 && runs[0]?.first === none && runs[0].last === none;
  return forced ? completed(turn, { action, values: [...values, none] }) : { action, values };
}

/** A half-made move outlasts a new prompt, for as long as it can still be completed. */
export function usePicker(seat: Seat | undefined, onAnswer: () => void): Picker {
  const turn = seat?.turn;
  const [draft, setDraft] = useState<Draft>();
  const known = draft && turn?.knownOptions(draft.action, draft.values);
  const { value: asked } = useLoad(
    async () => (draft && !known ? turn?.options(draft.action, draft.values) : undefined),
    [draft, draft && turn],
  );
  const begun = stepOf(draft, known ?? asked);
  const actions = turn?.actions ?? [];
  const firsts = actions.flatMap(
    (action) => stepOf({ action, values: [] }, turn?.knownOptions(action, [])) ?? [],
  );

  async function advance(next: Draft): Promise<void> {
    if (!turn) return;
    const { action, values } = await completed(turn, next);
    const isWhole = values.length === action.choices.length;
    setDraft(isWhole ? undefined : { action, values });
    if (isWhole) answer(new Move(turn.view.schema, action, values));
  }

  function answer(move: Answer): void {
    seat?.act(move);
    onAnswer();
  }

  const choose = ({ action, values }: Step, value: number) =>
    void advance({ action, values: [...values, value] });

  function offered(steps: Step[], meaning: Meaning, state: Pick["state"]): Pick | undefined {
    for (const step of steps) {
      const value = meaning(step.choice);
      if (value === undefined || !offers(step.runs, value)) continue;
      return { state, pick: () => choose(step, value) };
    }
    return undefined;
  }

  function chosen({ action, values }: Step, meaning: Meaning): Pick | undefined {
    const at = action.choices.findIndex(
      (it, at) => at < values.length && meaning(it) === values[at],
    );
    const earlier = at > 0 ? { action, values: values.slice(0, at) } : undefined;
    return at < 0 ? undefined : { state: "chosen", pick: () => setDraft(earlier) };
  }

  return {
    step: begun ?? (actions.length === 1 ? firsts[0] : undefined),
    picks: (meaning) => {
      if (!begun) return offered(firsts, meaning, "offered");
      const now = offered([begun], meaning, "offered") ?? chosen(begun, meaning);
      return now ?? offered(firsts, meaning, "other");
    },
    begin: (action) => void advance({ action, values: [] }),
    choose,
    decline: () => answer(null),
    cancel: begun && (() => setDraft(undefined)),
  };
}
