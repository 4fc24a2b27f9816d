import type { Setting } from "odeon-web/v1/game";
import { useId } from "preact/hooks";
import { spaced, titled } from "../words.js";

interface SelectProps {
  label: string;
  value: string;
  /** Each value with its text. */
  options: (readonly [string, string])[];
  set: (value: string) => void;
}

export function Select({ label, value, options, set }: SelectProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => set(event.currentTarget.value)}>
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface SettingsProps {
  declared: Setting[];
  given: Record<string, string>;
  set: (given: Record<string, string>) => void;
}

/** A field for each setting. One that is left empty has its default. */
export function Settings({ declared, given, set }: SettingsProps) {
  const change = (name: string, value: string) => {
    const entries = Object.entries({ ...given, [name]: value });
    set(Object.fromEntries(entries.filter(([, each]) => each !== "")));
  };
  return (
    <div class="settings">
      {declared.map(({ name, help, allowed, defaultValue }) => (
        <label class="field" key={name}>
          {titled(name)}
          <input
            value={given[name] ?? ""}
            placeholder={defaultValue}
            onInput={(event) => change(name, event.currentTarget.value)}
          />
          <small>
            {help} {allowed && `(${spaced(allowed)})`}
          </small>
        </label>
      ))}
    </div>
  );
}
