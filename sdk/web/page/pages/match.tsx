import { CallError, Code } from "odeon-web";
import { GameRunner } from "odeon-web/v1/game_runner";
import type { Match } from "odeon-web/v1/match";
import { useEffect, useMemo } from "preact/hooks";
import { useLoad } from "../loading.js";
import { go, linkTo, place, useTitle } from "../location.js";
import { Failure } from "../parts/failure.js";
import { MatchFacts } from "../parts/match_table.js";
import { Shareable } from "../parts/sharing.js";
import { useFollowing } from "../playing/following.js";
import { Stage } from "../playing/stage.js";
import {
  acceptInvitation,
  invitationLink,
  type Ticket,
  ticketFor,
  tokenFor,
} from "../playing/tickets.js";
import { client } from "../server.js";
import { useSignal } from "../signal.js";
import { lapse, seatLabels, secondsOf, titled } from "../words.js";

function LiveMatch({ match, ticket }: { match: Match; ticket: Ticket | undefined }) {
  const { id, game, watchDelay } = match;
  const { value: following, error } = useFollowing(id, ticket?.seatToken, tokenFor(id));
  const labels = useMemo(() => seatLabels(match), [match]);
  const replay = linkTo(["replays", id]);
  // It has ended while the link was down.
  const missed = error instanceof CallError && error.code === Code.FAILED_PRECONDITION;
  useEffect(() => void (missed && go(replay, { replace: true })), [missed]);
  if (error) return <Failure error={error} />;

  const ended = following?.sight.ended;
  const invitations = Object.entries(ticket?.invitations ?? {});
  return (
    <>
      <h1>{titled(game)}</h1>
      <MatchFacts match={match} />
      {watchDelay && !ticket && <p>Watchers see it {lapse(secondsOf(watchDelay))} late.</p>}
      {following && (
        <Stage following={following} labels={labels}>
          {ended && (
            <p class="row">
              <a class="button primary" href={linkTo(["games", game])}>
                {ticket ? "Play again" : "Play it yourself"}
              </a>
              <a class="button" href={replay}>
                Open the replay
              </a>
            </p>
          )}
          {!ended &&
            invitations.map(([seat, token]) => (
              <Shareable
                key={seat}
                label={`Invitation for seat ${Number(seat) + 1}`}
                url={invitationLink(id, token)}
              />
            ))}
        </Stage>
      )}
    </>
  );
}

export function MatchPage({ id }: { id: string }) {
  const address = useSignal(place);
  const ticket = useMemo(() => {
    acceptInvitation(id);
    return ticketFor(id);
  }, [id, address]);
  const { value: match, error } = useLoad(
    async (signal) => {
      const options = { signal, token: tokenFor(id) };
      const { match } = await client.call(GameRunner.method.getMatch, { matchId: id }, options);
      if (!match?.result) return match;
      go(linkTo(["replays", id]), { replace: true });
      return undefined;
    },
    [id, ticket?.seatToken],
  );
  useTitle(titled(match?.game ?? "match"));
  return match ? <LiveMatch match={match} ticket={ticket} /> : <Failure error={error} />;
}
