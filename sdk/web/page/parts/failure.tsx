import { CallError, Code } from "odeon-web";
import { useTitle } from "../location.js";
import { titled } from "../words.js";

const messageOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

function needsToken(error: unknown): boolean {
  const codes = [Code.UNAUTHENTICATED, Code.PERMISSION_DENIED];
  return error instanceof CallError && codes.includes(error.code);
}

/** One line, where the rest of the page still stands. */
export function Problem({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <p class="problem" role="alert">
      {messageOf(error)} {needsToken(error) && <a href="/token">Give a token</a>}
    </p>
  );
}

export function Missing({ why }: { why: string }) {
  useTitle("Not found");
  return (
    <section class="notice">
      <h1>Not found</h1>
      <p>{why}</p>
      <p>
        Check that the link was copied whole. What it named may also have been deleted, as a
        demonstration's old matches are.
      </p>
      <p class="row">
        <a href="/games">Games</a>
        <a href="/matches">Live matches</a>
        <a href="/replays">Replays</a>
        <a href="/tournaments">Tournaments</a>
        <a href="/worlds">Worlds</a>
      </p>
    </section>
  );
}

/** In place of a page: why it cannot be shown, or without an error that it is on its way. */
export function Failure({ error }: { error: unknown }) {
  if (!error) return <p class="waiting">Loading…</p>;
  if (error instanceof CallError && [Code.NOT_FOUND, Code.INVALID_ARGUMENT].includes(error.code)) {
    return <Missing why={error.message.replace(/^./, titled)} />;
  }
  return (
    <section class="notice">
      <h1>{needsToken(error) ? "This needs a token" : "This cannot be shown"}</h1>
      <Problem error={error} />
    </section>
  );
}
