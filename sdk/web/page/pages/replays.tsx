import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import { GameRunner } from "odeon-web/v1/game_runner";
import { End } from "odeon-web/v1/match";
import { Outcome, Replays } from "odeon-web/v1/replays";
import { useLoad } from "../loading.js";
import { go, linkTo, useTitle } from "../location.js";
import { Problem } from "../parts/failure.js";
import { Select } from "../parts/fields.js";
import { MatchTable } from "../parts/match_table.js";
import { Pager, usePaging } from "../parts/pager.js";
import { client } from "../server.js";
import { titled } from "../words.js";

// In the order of their enums, from 1.
const ENDS = ["finished", "truncated", "forfeit", "aborted", "adjudicated"];
const OUTCOMES = ["win", "draw", "loss"];

function dayStart(day: string | null, later = 0) {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + later);
  return Number.isNaN(date.getTime()) ? undefined : timestampFromDate(date);
}

function Found({ query }: { query: URLSearchParams }) {
  const paging = usePaging();
  const { pageToken } = paging;
  const player = query.get("player") ?? "";
  const filter = {
    game: query.get("game") ?? "",
    player,
    end: ENDS.indexOf(query.get("end") ?? "") + End.FINISHED,
    outcome: player
      ? OUTCOMES.indexOf(query.get("outcome") ?? "") + Outcome.WIN
      : Outcome.UNSPECIFIED,
    since: dayStart(query.get("from")),
    until: dayStart(query.get("to"), 1),
  };
  const request = { filter, pageToken, pageSize: 50, newestFirst: true };
  const { value, error } = useLoad(
    (signal) => client.call(Replays.method.listReplays, request, { signal }),
    [pageToken],
  );
  if (!value) return <Problem error={error} />;
  if (value.matches.length === 0) return <p>No match that has ended fits.</p>;
  return (
    <>
      <MatchTable matches={value.matches} />
      <Pager paging={paging} next={value.nextPageToken} />
    </>
  );
}

export function ReplaysPage({ query }: { query: URLSearchParams }) {
  useTitle("Replays");
  const { value } = useLoad(
    (signal) => client.call(GameRunner.method.listGames, { pageSize: 1000 }, { signal }),
    [],
  );
  const set = (key: string, text: string) =>
    go(linkTo(["replays"], { ...Object.fromEntries(query), [key]: text }), { replace: true });
  const select = (label: string, key: string, names: string[]) => (
    <Select
      label={label}
      value={query.get(key) ?? ""}
      options={[["", "Any"], ...names.map((name) => [name, titled(name)] as const)]}
      set={(text) => set(key, text)}
    />
  );
  const input = (label: string, key: string, type: "text" | "date") => (
    <label class="field">
      {label}
      <input
        type={type as "text"}
        value={query.get(key) ?? ""}
        onInput={(event) => set(key, event.currentTarget.value)}
      />
    </label>
  );
  return (
    <>
      <h1>Replays</h1>
      <div class="row panel">
        {select("Game", "game", value?.games.map(({ name }) => name) ?? [])}
        {input("Player or bot", "player", "text")}
        {query.get("player") && select("Its outcome", "outcome", OUTCOMES)}
        {select("End", "end", ENDS)}
        {input("From", "from", "date")}
        {input("To", "to", "date")}
      </div>
      <Found key={`${query}`} query={query} />
    </>
  );
}
