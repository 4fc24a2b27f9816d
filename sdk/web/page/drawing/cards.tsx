import { ACTORS } from "odeon-web";
import { type Attribute, Domain_Type } from "odeon-web/v1/game";
import { asEntity, type Drawn, type Pick } from "./picks.js";

const SUITS = new Map([
  ["s", ["♠", "spades"]],
  ["h", ["♥", "hearts"]],
  ["d", ["♦", "diamonds"]],
  ["c", ["♣", "clubs"]],
]);

/** Face down without a name. One such as "Qh" or "10S" gets its suit. */
function Card({ name, pick }: { name?: string | undefined; pick?: Pick | undefined }) {
  if (name === undefined) return <span class="card back" role="img" aria-label="A hidden card" />;
  const [, rank = name, letter = ""] = /^(10|[2-9TJQKA])([shdc])$/i.exec(name) ?? [];
  const [suit, suitName] = SUITS.get(letter.toLowerCase()) ?? [];
  const shared = {
    class: `card ${suitName ?? ""} ${rank.length > 2 ? "wordy" : ""} ${pick?.state ?? ""}`,
    "aria-label": `Card ${rank}${suitName ? ` of ${suitName}` : ""}`,
  };
  const face = [rank, suit && <span key="suit">{suit}&#xfe0e;</span>];
  if (!pick)
    return (
      <span role="img" {...shared}>
        {face}
      </span>
    );
  return (
    <button type="button" onClick={pick.pick} {...shared}>
      {face}
    </button>
  );
}

/** A link is the card that it names. In an array of flags, each that is set is the card of its number. */
export function Cards(props: Drawn & { attribute: Attribute; row: number }) {
  const { view, seat, picks, attribute, row } = props;
  const { domain, kind, length } = attribute;
  const isMine = kind !== ACTORS || seat === row - 1;
  const cardChoice = view.schema.metadata(kind, "card_choice");

  function card(element: number) {
    const integer = view.integer(attribute, row, element);
    if (integer === undefined) return <Card key={element} />;
    if (integer === 0) return null;
    if (domain?.type === Domain_Type.FLAG) {
      const pick = picks?.((choice) =>
        isMine && choice.name === cardChoice ? Number(choice.domain?.min) + element : undefined,
      );
      return <Card key={element} name={`${element + 1}`} pick={pick} />;
    }
    const isLink = domain?.type === Domain_Type.LINK;
    const pick = isLink ? picks?.(asEntity(domain.kind, integer)) : undefined;
    return <Card key={element} name={view.schema.textOf(domain, integer)} pick={pick} />;
  }

  return (
    <span class={`cards${length > 6 ? " many" : ""}`}>
      {Array.from({ length }, (_, element) => card(element))}
    </span>
  );
}
