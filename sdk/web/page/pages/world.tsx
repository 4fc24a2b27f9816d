import type { WorldOutline_Shape } from "odeon-web/v1/game";
import { type Level, Worlds } from "odeon-web/v1/worlds";
import { useState } from "preact/hooks";
import { useLoad } from "../loading.js";
import { go, linkTo, useTitle } from "../location.js";
import { Failure, Problem } from "../parts/failure.js";
import { client } from "../server.js";
import { number } from "../words.js";
import { Camera, type Subject } from "../world/camera.js";
import { GridWorld } from "../world/grid.js";
import { MOST_NODES, NetworkWorld } from "../world/network.js";

function measures({ width, height, passable, objects, nodes, edges, wraps }: Level): string {
  if (width === 0) return `${number(nodes)} nodes and ${number(edges)} edges`;
  const cells = `${number(width)} by ${number(height)} cells${wraps ? ", wrapping" : ""}`;
  return `${cells} · ${number(passable)} of floor · ${number(objects)} objects`;
}

interface LevelProps {
  world: string;
  shape: WorldOutline_Shape;
  level: Level;
  around: string;
}

function LevelView({ world, shape, level, around }: LevelProps) {
  const [failed, fail] = useState<unknown>();
  const { value: subject, error } = useLoad<Subject>(
    (signal) =>
      level.width > 0
        ? GridWorld.load(world, shape, level, signal, fail)
        : NetworkWorld.load(world, level.number, around, signal),
    [],
  );
  return (
    <>
      <Problem error={error ?? failed} />
      {subject && <Camera subject={subject} label={`A map of ${measures(level)}`} />}
    </>
  );
}

export function WorldPage({ name, query }: { name: string; query: URLSearchParams }) {
  useTitle(name);
  const wanted = Math.min(2 ** 31, Math.max(1, Math.floor(Number(query.get("level"))) || 1));
  const around = query.get("around") ?? "";
  const { value, error } = useLoad(
    (signal) => client.call(Worlds.method.getWorld, { world: name, level: wanted }, { signal }),
    [name, wanted],
    { keep: true },
  );
  const [level] = value?.levels ?? [];
  if (!level) return <Failure error={error} />;
  const { levels = 1, shape = 0 } = value?.world?.outline ?? {};
  const change = (key: string) => (event: Event) => {
    const input = event.currentTarget as HTMLInputElement;
    const next = { level: `${wanted}`, around, [key]: input.value };
    if (input.validity.valid) go(linkTo(["worlds", name], next), { replace: true });
  };
  return (
    <>
      <h1>{value?.world?.name}</h1>
      <div class="row">
        {levels > 1 && (
          <label class="field">
            Level, of {number(levels)}
            <input type="number" min={1} max={levels} value={wanted} onChange={change("level")} />
          </label>
        )}
        {level.nodes > MOST_NODES && (
          <label class="field">
            Show the {number(MOST_NODES)} nodes nearest to
            <input value={around} placeholder="a node's id" onChange={change("around")} />
          </label>
        )}
        <p class="subtitle">
          {level.title && `${level.title} · `}
          {measures(level)}
        </p>
      </div>
      <LevelView
        key={`${level.number} ${around}`}
        world={name}
        shape={shape}
        level={level}
        around={around}
      />
    </>
  );
}
