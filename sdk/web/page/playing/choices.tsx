import { ACTORS, SCENE, type Schema, type Seat, type Turn } from "odeon-web";
import { Domain_Type, type Field } from "odeon-web/v1/game";
import { useLayoutEffect, useRef } from "preact/hooks";
import { beings, isBoard, linksTo, valueText, words } from "../drawing/hints.js";
import { asWord, DIRECTIONS } from "../drawing/picks.js";
import { useKeys } from "../keys.js";
import { spaced, titled } from "../words.js";
import type { Picker, Step } from "./picker.js";

const MOST_BUTTONS = 60;

/** Where the scene itself offers every value of that choice: what to tell the player. */
function placeOf(schema: Schema, { name, domain }: Field): string | undefined {
  const onBoard = (kind: number) =>
    isBoard(schema, kind) &&
    (linksTo(domain, kind) || schema.metadata(kind, "column_choice") === name);
  if (beings(schema).some(onBoard)) return "on the board";
  return schema.metadata(ACTORS, "card_choice") === name ? "from your hand" : undefined;
}

function NumberEntry({ step, choose }: { step: Step; choose: (value: number) => void }) {
  const unit = 2 ** -(step.choice.domain?.fractionBits ?? 0);
  const ranges = step.runs.map(({ first, last }) => `${first * unit} to ${last * unit}`);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    choose(Math.round(Number(form.get("value")) / unit));
  };
  return (
    <form class="row" onSubmit={submit}>
      <label class="field">
        {ranges.slice(0, 4).join(", ") + (ranges.length > 4 ? ", …" : "")}
        <input
          name="value"
          type="number"
          required
          step={unit === 1 ? 1 : "any"}
          min={(step.runs[0]?.first ?? 0) * unit}
          max={(step.runs.at(-1)?.last ?? 0) * unit}
        />
      </label>
      <button type="submit">Choose</button>
    </form>
  );
}

function Options({ turn: { view }, step, picker }: { turn: Turn; step: Step; picker: Picker }) {
  const { domain } = step.choice;
  const count = step.runs.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  if (count > MOST_BUTTONS && domain?.type === Domain_Type.INTEGER) {
    return <NumberEntry step={step} choose={(value) => picker.choose(step, value)} />;
  }
  const ways = words(view.schema.metadata(SCENE, "directions"));
  const values = step.runs.flatMap(({ first, last }) =>
    Array.from({ length: last - first + 1 }, (_, at) => first + at),
  );
  return values.map((value) => {
    const text = valueText(view, SCENE, domain, value) || "none";
    const arrow = DIRECTIONS[ways.indexOf(view.schema.textOf(domain, value))]?.arrow;
    return (
      <button key={value} type="button" class="offered" onClick={() => picker.choose(step, value)}>
        {arrow && <span aria-hidden="true">{arrow} </span>}
        {text}
      </button>
    );
  });
}

/** Buttons for whatever the scene does not offer, and the keys of a move. */
export function Choices({ seat, picker }: { seat: Seat; picker: Picker }) {
  const { turn, view } = seat;
  const { step, cancel } = picker;
  const ways = words(view.schema.metadata(SCENE, "directions"));
  const arrows = ways.map((way, at) => [
    DIRECTIONS[at]?.key,
    () => picker.picks(asWord(way))?.pick(),
  ]);
  useKeys({ Escape: cancel, ...Object.fromEntries(arrows) });

  // A button that has been pressed goes away, and someone at the keyboard would lose their place.
  const panel = useRef<HTMLFieldSetElement>(null);
  const pressed = useRef(false);
  useLayoutEffect(() => {
    const first = panel.current?.querySelector<HTMLElement>("button.offered, input");
    const lost = document.activeElement === document.body;
    if (pressed.current && lost) first?.focus({ preventScroll: true });
  });

  const place = step && placeOf(view.schema, step.choice);
  const made = step?.values.map((it, at) =>
    valueText(view, SCENE, step.action.choices[at]?.domain, it),
  );
  const doing = step && [titled(step.action.name), ...(made ?? [])].join(" ");
  return (
    <fieldset
      class="choices"
      ref={panel}
      onKeyDown={() => {
        pressed.current = true;
      }}
    >
      <legend>
        {step
          ? `${doing}: choose “${spaced(step.choice.name)}” ${place ?? ""}`
          : turn && "Choose an action"}
      </legend>
      {turn && step && !place && <Options turn={turn} step={step} picker={picker} />}
      {!step &&
        turn?.actions.map((action) => (
          <button
            key={action.name}
            type="button"
            class="offered"
            onClick={() => picker.begin(action)}
          >
            {titled(action.name)}
          </button>
        ))}
      {cancel && (
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      )}
      {turn?.mayDecline && !cancel && (
        <button type="button" onClick={picker.decline}>
          Let others act
        </button>
      )}
    </fieldset>
  );
}
