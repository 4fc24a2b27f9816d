import { SCENE, type Schema } from "odeon-web";
import { type Domain, Domain_Type } from "odeon-web/v1/game";
import { Worlds } from "odeon-web/v1/worlds";
import { useState } from "preact/hooks";
import { paceOf } from "../drawing/hints.js";
import { Preview } from "../drawing/preview.js";
import { useLoad, useWork } from "../loading.js";
import { linkTo, useTitle } from "../location.js";
import { BotInvitation } from "../parts/bot_invitation.js";
import { Failure, Problem } from "../parts/failure.js";
import { Select, Settings } from "../parts/fields.js";
import { Table } from "../parts/table.js";
import { startMatch } from "../playing/new_match.js";
import { SeatingFields } from "../playing/seating.js";
import { client, schemaOf } from "../server.js";
import { number, signed, spaced, titled } from "../words.js";

const CLOCKS: [string, string][] = [
  ["", "None"],
  ["60 1", "1 min + 1 s"],
  ["300 3", "5 min + 3 s"],
  ["900 10", "15 min + 10 s"],
];

function WorldField({ world, set }: { world: string; set: (world: string) => void }) {
  const { value } = useLoad((signal) => client.call(Worlds.method.listWorlds, {}, { signal }), []);
  const stored = value?.worlds.map(({ name }) => [name, name] as const) ?? [];
  if (stored.length === 0) return null;
  return (
    <Select label="World" value={world} options={[["", "The game's own"], ...stored]} set={set} />
  );
}

function PlayForm({ usual }: { usual: Schema }) {
  const [seating, setSeating] = useState({ seat: 0, opponent: "strong" });
  const [clock, setClock] = useState("");
  const [world, setWorld] = useState("");
  const [settings, setSettings] = useState<Record<string, string>>({});
  const [work, { busy, error }] = useWork();
  const request = { game: usual.game.name, version: usual.game.version, settings, world };
  const { value: current } = useLoad((signal) => schemaOf(request, signal), [settings, world], {
    keep: true,
  });

  function submit(event: Event): void {
    event.preventDefault();
    work(async () => {
      const schema = await schemaOf(request);
      const seat = Math.min(seating.seat, schema.seats - 1);
      await startMatch({
        request,
        schema,
        ...seating,
        seat,
        clock: clock ? clock.split(" ").map(Number) : [],
      });
    });
  }

  return (
    <form class="panel" onSubmit={submit}>
      <div class="row">
        <SeatingFields schema={current ?? usual} seating={seating} set={setSeating} />
        {!paceOf(usual) && <Select label="Clock" value={clock} options={CLOCKS} set={setClock} />}
        {usual.attribute(SCENE, "world_width") && <WorldField world={world} set={setWorld} />}
        <button type="submit" class="primary" disabled={busy}>
          Play
        </button>
      </div>
      <Problem error={error} />
      {usual.game.settings.length > 0 && (
        <details>
          <summary>Settings</summary>
          <Settings declared={usual.game.settings} given={settings} set={setSettings} />
        </details>
      )}
    </form>
  );
}

function domainText(schema: Schema, domain: Domain | undefined): string {
  if (domain?.type === Domain_Type.LINK) return `any ${schema.game.kinds[domain.kind]?.name}`;
  if (domain?.type === Domain_Type.NAME) {
    return domain.names.slice(0, 8).join(", ") + (domain.names.length > 8 ? ", …" : "");
  }
  return [domain?.min, domain?.max].map((each) => schema.textOf(domain, Number(each))).join(" to ");
}

function Rules({ schema }: { schema: Schema }) {
  const { actions, takesFirstAnswer, stepLimit, minReturn, maxReturn } = schema.game;
  return (
    <section>
      <h2>Rules</h2>
      <p>
        {schema.seats === 1 ? "One seat plays" : `${schema.seats} seats play`}, for a return from{" "}
        {signed(minReturn)} to {signed(maxReturn)}, in at most {number(stepLimit)} steps.
        {takesFirstAnswer && " Each step goes to whoever answers first."}
        {paceOf(schema) > 0 && ` People play it at ${paceOf(schema)} steps a second.`}
      </p>
      <Table label="Actions" heads={["Action", "Choices"]}>
        {actions.map(({ name, choices }) => (
          <tr key={name}>
            <th scope="row">{spaced(name)}</th>
            <td class="wrap">
              {choices
                .map((it) => `${spaced(it.name)} (${domainText(schema, it.domain)})`)
                .join(", then ") || "–"}
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

export function GamePage({ name }: { name: string }) {
  useTitle(titled(name));
  const { value: schema, error } = useLoad((signal) => schemaOf({ game: name }, signal), [name]);
  if (!schema) return <Failure error={error} />;
  return (
    <>
      <div class="split">
        <section>
          <h1>{titled(schema.game.name)}</h1>
          <p class="lead">{schema.game.summary}</p>
          <PlayForm usual={schema} />
          <p class="row">
            <a href={linkTo(["replays"], { game: name })}>Replays of this game</a>
            {schema.metadata(SCENE, "game_file") && (
              <a href={linkTo(["editor", name])}>Change it in the editor</a>
            )}
          </p>
        </section>
        <div class="tile">
          <Preview game={name} version={schema.game.version} />
        </div>
      </div>
      <div class="split">
        <Rules schema={schema} />
        <section>
          <h2>Write a bot for it</h2>
          <BotInvitation game={name} seats={schema.seats} />
        </section>
      </div>
    </>
  );
}
