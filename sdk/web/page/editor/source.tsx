import type { ComponentChild } from "preact";
import { useRef } from "preact/hooks";
import type { Located } from "./locate.js";

/** The text again, unseen and under the field, with each mistake marked and told after its line. */
function marked(text: string, mistakes: Located[]): ComponentChild[] {
  const parts: ComponentChild[] = [];
  let done = 0;
  for (const [at, { start, end, line }] of mistakes.entries()) {
    if (start >= done) {
      parts.push(text.slice(done, start), <mark key={at}>{text.slice(start, end)}</mark>);
      done = end;
    }
    if (mistakes[at + 1]?.line === line) continue;
    const lineEnd = Math.max(done, `${text}\n`.indexOf("\n", start));
    const told = mistakes.filter((each) => each.line === line).map(({ problem }) => problem);
    parts.push(text.slice(done, lineEnd), <em key={`told ${at}`}>◂ {told.join("; ")}</em>);
    done = lineEnd;
  }
  return [...parts, `${text.slice(done)}\n`];
}

interface SourceProps {
  text: string;
  /** Of this very text. */
  mistakes: Located[];
  edit: (text: string) => void;
  run: () => void;
}

export function Source({ text, mistakes, edit, run }: SourceProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const lines = text.split("\n").length;

  function reveal({ start, end, line }: Located): void {
    field.current?.focus({ preventScroll: true });
    field.current?.setSelectionRange(start, end);
    sheet.current?.scrollTo(0, (sheet.current.scrollHeight * line) / lines - 80);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  }

  return (
    <>
      <div class="source" ref={sheet}>
        <pre class="numbers" aria-hidden="true">
          {Array.from({ length: lines }, (_, at) => at + 1).join("\n")}
        </pre>
        <div>
          <pre aria-hidden="true">{marked(text, mistakes)}</pre>
          <textarea
            ref={field}
            aria-label="The game's JSON"
            aria-invalid={mistakes.length > 0}
            wrap="off"
            spellcheck={false}
            autoCapitalize="off"
            value={text}
            onInput={(event) => edit(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
        </div>
      </div>
      <ul class="mistakes" aria-label="Mistakes" aria-live="polite">
        {mistakes.map((each, at) => (
          <li key={at}>
            <button type="button" onClick={() => reveal(each)}>
              Line {each.line + 1}
            </button>{" "}
            {each.problem}
          </li>
        ))}
      </ul>
    </>
  );
}
