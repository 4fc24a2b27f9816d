// Attributes in words and tables, which is all that a game without hints needs.

import { ACTORS, SCENE, type View } from "odeon-web";
import { type Attribute, Domain_Type } from "odeon-web/v1/game";
import { Table } from "../parts/table.js";
import { spaced, titled } from "../words.js";
import { Cards } from "./cards.js";
import { factsOf, hinted, isCards, nameOf, valueText, words } from "./hints.js";
import { asEntity, type Drawn } from "./picks.js";

const MOST_ROWS = 100;
const MOST_ELEMENTS = 64;

function elementNames({ schema }: View, { kind, length }: Attribute): string[] {
  const names = hinted(schema, kind, "elements");
  return names.length === length && length > 1 ? names : [];
}

function textOf(view: View, attribute: Attribute, row: number): string {
  const { kind, domain, length } = attribute;
  const names = elementNames(view, attribute);
  const texts = Array.from({ length: Math.min(length, MOST_ELEMENTS) }, (_, element) => {
    const integer = view.integer(attribute, row, element);
    if (integer === undefined) return "?";
    if (length > 1 && domain?.type === Domain_Type.FLAG) {
      return integer ? (names[element] ?? `${element + 1}`) : "";
    }
    const text = valueText(view, kind, domain, integer);
    return names[element] && text ? `${names[element]} ${text}` : text;
  });
  return texts.filter(Boolean).join(", ") + (length > MOST_ELEMENTS ? ", …" : "");
}

function Fact(props: Drawn & { attribute: Attribute; row: number }) {
  const { view, attribute, row } = props;
  if (isCards(view.schema, attribute)) return <Cards {...props} />;
  if (!words(view.schema.metadata(SCENE, "meters")).includes(attribute.name)) {
    return textOf(view, attribute, row) || "–";
  }
  const { min = 0, max = 1 } = attribute.domain ?? {};
  const value = view.integer(attribute, row);
  return <meter min={Number(min)} max={Number(max)} value={value} aria-label={attribute.name} />;
}

function isWorthShowing(view: View, attribute: Attribute, row: number): boolean {
  const integer = view.integer(attribute, row);
  const single = attribute.length === 1;
  if (isCards(view.schema, attribute)) return !single || integer !== 0;
  if (integer === undefined) return false;
  const isReturn = attribute.kind === ACTORS && attribute.name === "return";
  if (single && (isReturn || attribute.domain?.type === Domain_Type.FLAG)) return integer !== 0;
  return textOf(view, attribute, row) !== "";
}

/** Of the scene or of one actor. */
export function Facts({ kind, row, ...drawn }: Drawn & { kind: number; row: number }) {
  const { view } = drawn;
  const shown = factsOf(view.schema, kind).filter((each) => isWorthShowing(view, each, row));
  if (shown.length === 0) return null;
  return (
    <dl class="facts">
      {shown.map((attribute) => (
        <div key={attribute.name}>
          <dt>{spaced(attribute.name)}</dt>
          <dd>
            <Fact {...drawn} attribute={attribute} row={row} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Of all the beings of one kind. An array with named elements has a column for each. */
export function KindTable({ kind, ...drawn }: Drawn & { kind: number }) {
  const { view, picks } = drawn;
  const rows = view.rows(kind);
  const columns = factsOf(view.schema, kind).flatMap((attribute) => {
    const names = elementNames(view, attribute);
    const whole = [{ attribute, name: "", element: 0 }];
    return names.length > 0 ? names.map((name, element) => ({ attribute, name, element })) : whole;
  });
  if (rows.length === 0 || columns.length === 0) return null;
  const title = titled(view.schema.game.kinds[kind]?.name ?? "");
  const heads = columns.map(({ attribute, name }) => (
    <span key={name}>
      {titled(attribute.name)} {name && <small>{name}</small>}
    </span>
  ));

  function line(row: number) {
    const pick = picks?.(asEntity(kind, row));
    const name = nameOf(view, kind, row);
    return (
      <tr key={row}>
        <th scope="row">
          {pick ? (
            <button type="button" class={pick.state} onClick={pick.pick}>
              {name}
            </button>
          ) : (
            name
          )}
        </th>
        {columns.map(({ attribute, name, element }) => {
          const integer = view.integer(attribute, row, element);
          const text =
            integer === undefined ? "?" : valueText(view, kind, attribute.domain, integer);
          return (
            <td key={`${attribute.name} ${name}`}>
              {name ? text : <Fact {...drawn} attribute={attribute} row={row} />}
            </td>
          );
        })}
      </tr>
    );
  }

  return (
    <Table label={title} heads={[title, ...heads]}>
      {rows.slice(0, MOST_ROWS).map(line)}
      {rows.length > MOST_ROWS && (
        <tr>
          <td colSpan={columns.length + 1}>and {rows.length - MOST_ROWS} more</td>
        </tr>
      )}
    </Table>
  );
}
