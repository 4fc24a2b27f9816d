import { WorldOutline_Shape } from "odeon-web/v1/game";
import { type WorldGenerator, Worlds } from "odeon-web/v1/worlds";
import { useState } from "preact/hooks";
import { useLoad, useWork } from "../loading.js";
import { go, linkTo, useTitle } from "../location.js";
import { Failure, Problem } from "../parts/failure.js";
import { Select, Settings } from "../parts/fields.js";
import { Pager, usePaging } from "../parts/pager.js";
import { Table } from "../parts/table.js";
import { client } from "../server.js";
import { number, titled } from "../words.js";

function Generate({ generators }: { generators: WorldGenerator[] }) {
  const [name, setName] = useState(generators[0]?.name ?? "");
  const [settings, setSettings] = useState<Record<string, string>>({});
  const [work, { busy, error }] = useWork();
  const generator = generators.find((each) => each.name === name);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const seed = new FormData(event.currentTarget as HTMLFormElement).get("seed");
    work(async () => {
      const request = { generator: name, seed: BigInt(Number(seed)), settings };
      for await (const { reports } of client.stream(Worlds.method.generateWorld, request)) {
        const world = reports.at(-1)?.world;
        if (world) go(linkTo(["worlds", world.name]));
      }
    });
  }

  const choose = (next: string) => {
    setName(next);
    setSettings({});
  };
  return (
    <form class="panel" onSubmit={submit}>
      <div class="row">
        <Select
          label="Generator"
          value={name}
          options={generators.map((it) => [it.name, titled(it.name)])}
          set={choose}
        />
        <label class="field">
          Seed
          <input
            name="seed"
            type="number"
            min={0}
            max={Number.MAX_SAFE_INTEGER}
            defaultValue="1"
            required
          />
        </label>
        <button type="submit" class="primary" disabled={busy}>
          {busy ? "Generating…" : "Generate"}
        </button>
      </div>
      <p>{generator?.summary}</p>
      <Problem error={error} />
      <details>
        <summary>Settings</summary>
        <Settings declared={generator?.settings ?? []} given={settings} set={setSettings} />
      </details>
    </form>
  );
}

export function WorldsPage() {
  useTitle("Worlds");
  const paging = usePaging();
  const { pageToken } = paging;
  const { value, error } = useLoad(
    (signal) =>
      Promise.all([
        client.call(Worlds.method.listWorlds, { pageToken }, { signal }),
        client.call(Worlds.method.listGenerators, {}, { signal }),
      ]),
    [pageToken],
  );
  if (!value) return <Failure error={error} />;
  const [{ worlds, nextPageToken }, { generators }] = value;
  return (
    <>
      <h1>Worlds</h1>
      <p class="subtitle">
        Generate one here, or bring a map or a graph with <code>odeon world add FILE</code>.
      </p>
      <Generate generators={generators} />
      {worlds.length > 0 && (
        <Table label="Worlds" heads={["Name", "Shape", "Size", "Levels"]}>
          {worlds.map(
            ({
              name,
              outline: { shape = 0, width = 0, height = 0, nodes = 0, levels = 0 } = {},
            }) => (
              <tr key={name}>
                <th scope="row">
                  <a href={linkTo(["worlds", name])}>{name}</a>
                </th>
                <td>{WorldOutline_Shape[shape]?.toLowerCase()}</td>
                <td>
                  {width ? `${number(width)} by ${number(height)}` : `${number(nodes)} nodes`}
                </td>
                <td>{number(levels)}</td>
              </tr>
            ),
          )}
        </Table>
      )}
      <Pager paging={paging} next={nextPageToken} />
    </>
  );
}
