import type { ComponentChild } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { place } from "./location.js";
import { EditorPage } from "./pages/editor.js";
import { GamePage } from "./pages/game.js";
import { HomePage } from "./pages/home.js";
import { LivePage } from "./pages/live.js";
import { MatchPage } from "./pages/match.js";
import { ReplayPage } from "./pages/replay.js";
import { ReplaysPage } from "./pages/replays.js";
import { TokenPage } from "./pages/token.js";
import { TournamentPage } from "./pages/tournament.js";
import { TournamentsPage } from "./pages/tournaments.js";
import { WorldPage } from "./pages/world.js";
import { WorldsPage } from "./pages/worlds.js";
import { Failure, Missing } from "./parts/failure.js";
import { outage, token } from "./server.js";
import { useSignal } from "./signal.js";

interface Section {
  title: string;
  all: (query: URLSearchParams) => ComponentChild;
  one?: (name: string, query: URLSearchParams) => ComponentChild;
}

const SECTIONS = new Map<string, Section>(
  Object.entries({
    games: { title: "Games", all: () => <HomePage />, one: (name) => <GamePage name={name} /> },
    matches: { title: "Live", all: () => <LivePage />, one: (id) => <MatchPage id={id} /> },
    replays: {
      title: "Replays",
      all: (query) => <ReplaysPage query={query} />,
      one: (id, query) => <ReplayPage id={id} query={query} />,
    },
    tournaments: {
      title: "Tournaments",
      all: () => <TournamentsPage />,
      one: (name) => <TournamentPage name={name} />,
    },
    worlds: {
      title: "Worlds",
      all: () => <WorldsPage />,
      one: (name, query) => <WorldPage name={name} query={query} />,
    },
    editor: { title: "Editor", all: () => <EditorPage />, one: (it) => <EditorPage game={it} /> },
    token: { title: "Token", all: () => <TokenPage /> },
  } satisfies Record<string, Section>),
);

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function Page({ path, query }: { path: string[]; query: URLSearchParams }) {
  const [error] = useErrorBoundary();
  const [first = "games", name, ...rest] = path;
  const section = SECTIONS.get(first);
  if (error) return <Failure error={error} />;
  if (section && name === undefined) return section.all(query);
  if (section?.one && name && rest.length === 0) return section.one(name, query);
  return <Missing why="There is no such page." />;
}

export function App() {
  const { pathname, searchParams } = useSignal(place);
  const why = useSignal(outage);
  const who = useSignal(token);
  const path = pathname.split("/").filter(Boolean).map(decoded);
  return (
    <>
      <header>
        <a class="brand" href="/" aria-label="Odeon">
          <img src="/icon.svg" alt="" width="28" height="28" />
          <span>Odeon</span>
        </a>
        <nav aria-label="Sections">
          {[...SECTIONS].map(([name, { title }]) => (
            <a key={name} href={`/${name}`} aria-current={name === (path[0] ?? "games") && "page"}>
              {title}
              {name === "token" && who && " ✓"}
            </a>
          ))}
        </nav>
      </header>
      {why && (
        <p class="outage" role="alert">
          <strong>The connection is lost. Trying again…</strong> {why}
        </p>
      )}
      <main>
        <Page key={`${pathname} ${who}`} path={path} query={searchParams} />
      </main>
    </>
  );
}
