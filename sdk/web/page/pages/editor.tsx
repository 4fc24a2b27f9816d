import { GameRunner } from "odeon-web/v1/game_runner";
import { useRef, useState } from "preact/hooks";
import { laidOut } from "../editor/layout.js";
import { locate } from "../editor/locate.js";
import { Source } from "../editor/source.js";
import { Trial } from "../editor/trial.js";
import { useLoad, useWork } from "../loading.js";
import { go, linkTo, useTitle } from "../location.js";
import { Memory } from "../memory.js";
import { Failure, Problem } from "../parts/failure.js";
import { saveFile } from "../parts/sharing.js";
import { client } from "../server.js";

const PAUSE_MS = 300;
const STARTER = JSON.stringify({
  name: "my_game",
  summary: "Catch the falling stars.",
  arena: { color: "navy" },
  lives: 3,
  win: "score >= 30",
  sounds: { ping: { pitch: 600, to: 1200 } },
  objects: [
    {
      name: "basket",
      y: 225,
      width: 44,
      height: 8,
      look: "cyan",
      components: [
        { type: "Movement", direction: "keys", axis: "x", speed: "fast", clamp: true },
        { type: "MoveTowards", target: "pointer", axis: "x", speed: "fast" },
        { type: "CreateOnTrigger", object: "star", when: { type: "timer", every: 1.2 } },
      ],
    },
    {
      name: "star",
      shape: "circle",
      x: [20, 300],
      y: 0,
      size: 9,
      look: "yellow",
      components: [
        { type: "Movement", direction: "down", speed: "50 + 3 * score" },
        {
          type: "DestroyOnTrigger",
          when: { type: "collision", with: "basket" },
          effects: { add: { score: 1 }, sound: "ping" },
        },
        {
          type: "DestroyOnTrigger",
          when: { type: "collision", with: "bottom" },
          effects: { add: { lives: -1 } },
        },
      ],
    },
  ],
});

function Editor({ original, draft }: { original: string; draft: Memory<string> }) {
  const [text, setText] = useState(draft.value || original);
  const [trial, setTrial] = useState({ number: 0, source: text });
  const [work, { busy, error: failed }] = useWork();
  const game = useRef<HTMLDivElement>(null);
  const { value: checked, error } = useLoad(
    async (signal) => {
      await new Promise((done) => setTimeout(done, PAUSE_MS));
      const request = { source: text, validateOnly: true, keepLatest: true };
      const { game, mistakes } = await client.call(GameRunner.method.addGame, request, { signal });
      return { name: game?.name, mistakes: locate(text, mistakes) };
    },
    [text],
  );

  function edit(next: string): void {
    draft.value = next === original ? "" : next;
    setText(next);
  }

  function run(): void {
    setTrial({ number: trial.number + 1, source: text });
    game.current?.focus();
  }

  async function publish(): Promise<void> {
    const { game } = await client.call(GameRunner.method.addGame, { source: text });
    if (game) go(linkTo(["games", game.name]));
  }

  const startOver = () => confirm("Drop your changes?") && edit(original);
  return (
    <div class="editor">
      <section>
        <p class="row">
          <button type="button" class="primary" title="Ctrl+Enter" onClick={run}>
            Run
          </button>
          <button type="button" disabled={busy || !checked?.name} onClick={() => work(publish)}>
            Add to the server
          </button>
          <button type="button" onClick={() => saveFile(`${checked?.name ?? "game"}.json`, [text])}>
            Download
          </button>
          <button type="button" disabled={text === original} onClick={startOver}>
            Start over
          </button>
          {checked?.name && <small>✓ No mistakes</small>}
        </p>
        <Problem error={failed ?? error} />
        <Source text={text} mistakes={checked?.mistakes ?? []} edit={edit} run={run} />
      </section>
      <div ref={game} tabIndex={-1}>
        <Trial key={trial.number} source={trial.source} />
      </div>
    </div>
  );
}

export function EditorPage({ game = "" }: { game?: string }) {
  useTitle("Arcade editor");
  const { value, error } = useLoad(
    async (signal) => {
      const stored =
        game && (await client.call(GameRunner.method.getGameSource, { game }, { signal }));
      return {
        original: laidOut(stored ? stored.source : STARTER),
        draft: new Memory(`draft.${game}`, ""),
      };
    },
    [game],
  );
  if (!value) return <Failure error={error} />;
  return (
    <>
      <h1>Arcade editor</h1>
      <p class="subtitle">
        An arcade game is one JSON file. Change this one, or open another from its page in the{" "}
        <a href="/games">catalogue</a>. This browser keeps your draft.
      </p>
      <Editor {...value} />
    </>
  );
}
