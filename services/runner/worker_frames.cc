// What a Worker does with the commands of Play streams.

#include <fmt/core.h>

#include <utility>

#include "odeon/services/runner/late_arrival.h"
#include "odeon/services/runner/worker.h"

namespace odeon::hosting {
namespace {

// A thousand matches do not fit in the cache, so each is fetched while earlier ones are played:
// first the match, then what it points to, and then what that does.
void PrefetchAfter(size_t index, const Frame& frame, const Session& session) {
  for (size_t depth = 0; depth < HostedMatch::kPrefetchDepths; ++depth) {
    const size_t ahead = index + HostedMatch::kPrefetchDepths - depth;
    if (ahead >= frame.commands.size()) continue;
    const auto held = session.seats().find(frame.commands[ahead]->handle());
    if (held != session.seats().end()) held->second.match->Prefetch(depth);
  }
}

}  // namespace

uint32_t Worker::IndexFor(const v1::Command& command, uint32_t workers) {
  if (workers == 1) return 0;
  if (command.take().player_seats()) {
    return v1::Encoding_IsValid(command.take().encoding()) ? kEveryWorker : 0;
  }
  return (command.has_take() ? SeatTokens::ShardOf(command.take().seat_token())
                             : command.handle()) %
         workers;
}

void Worker::Play(std::shared_ptr<const Frame> frame) {
  // Its Leave() may have come already.
  if (frame->peer->closed()) return;
  std::unique_ptr<Session>& session = sessions_[frame->peer.get()];
  if (!session) {
    session = around_.only_shard ? std::make_unique<Session>(frame->peer, *around_.only_shard, 256)
                                 : std::make_unique<Session>(frame->peer, index_, around_.workers);
  }
  for (size_t at = 0; at < frame->commands.size() && !session->outlet().overflowed(); ++at) {
    const v1::Command* command = frame->commands[at];
    PrefetchAfter(at, *frame, *session);
    const uint32_t index = IndexFor(*command, around_.workers);
    if (index != index_ && index != kEveryWorker) continue;
    if (!v1::Encoding_IsValid(command->take().encoding())) {
      desk_.Refuse(*session, *command,
                   {v1::VERDICT_MALFORMED, "the encoding must be plain or compact"});
    } else if (command->take().player_seats()) {
      TakePlayersSeats(*session, *command, frame->echo);
    } else if (command->has_take()) {
      Take(*session, *command, frame);
    } else {
      Obey(*session, *command, frame->arrival);
    }
  }
  desk_.batch.frames.push_back(std::move(frame));
}

void Worker::Take(Session& session, const v1::Command& command,
                  const std::shared_ptr<const Frame>& frame) {
  const std::optional<SeatId> seat = around_.tokens.Check(command.take().seat_token());
  if (!seat) {
    desk_.Refuse(session, command,
                 {v1::VERDICT_BAD_TOKEN, "this is no seat token; CreateMatches gives them"});
  } else if (HostedMatch* match = Find(seat->match)) {
    Run(*match, [&] { match->Seat(session, static_cast<int>(seat->seat), command.take()); });
  } else {
    // Its end may be in this very batch.
    Afterwards(
        [&around = around_, late = LateArrival{frame, &command, *seat, session.NewHandle()}] {
          around.background([&store = around.store, &metrics = around.metrics,
                             late] { late.TellEnd(store, metrics); },
                            late.frame->peer->caller().account);
        });
  }
}

void Worker::TakePlayersSeats(Session& session, const v1::Command& command, bool echo) {
  const std::string& player = session.outlet().peer()->caller().player;
  // Every worker gets the command, and the first answers for all.
  const bool answers = index_ == 0 && !echo;
  if (player.empty()) {
    if (answers) {
      desk_.Refuse(session, command,
                   {v1::VERDICT_BAD_TOKEN, "the stream was not opened with a player's token"});
    }
    return;
  }
  Session* earlier = roster_.Enter(player, session, command.take());
  if (earlier == nullptr) TellPresence(player, true);
  v1::Notice notice;
  if (answers && earlier != nullptr && earlier != &session) {
    notice.mutable_unseated()->set_reason("another stream has taken the player's seats");
    desk_.Send(earlier->outlet(), notice);
    Beforehand([peer = earlier->outlet().peer()] { peer->Supersede(); });
  }
  notice.mutable_receipt()->set_verdict(v1::VERDICT_ACCEPTED);
  notice.mutable_receipt()->set_tag(command.take().tag());
  if (answers) desk_.Send(session.outlet(), notice);
  // Once is enough, and a repeat would cost as much as all the player's seats.
  if (earlier == &session) return;
  for (const auto& entry : roster_.MatchesOf(player)) {
    HostedMatch& match = *entry.second;
    Run(match, [&] { roster_.Seat(match, &player); });
  }
}

void Worker::TellPresence(const std::string& player, bool present) {
  // Every worker sees the same streams come and go.
  if (index_ != 0 || !around_.tidings.on_presence) return;
  Beforehand(
      [&tidings = around_.tidings, player, present] { tidings.on_presence(player, present); });
}

void Worker::Obey(Session& session, const v1::Command& command, Moment arrival) {
  if (command.command_case() == v1::Command::COMMAND_NOT_SET) {
    desk_.Refuse(session, command,
                 {v1::VERDICT_MALFORMED, "a command needs take, act, ask, annotate or resign"});
    return;
  }
  const auto held = session.seats().find(command.handle());
  if (held == session.seats().end()) {
    AnswerForPastSeat(session, command);
    return;
  }
  HostedMatch& match = *held->second.match;
  const int seat = held->second.seat;
  Run(match, [&] {
    if (command.has_act()) {
      match.Act(session, seat, command, arrival);
    } else if (command.has_ask()) {
      match.Ask(session, seat, command);
    } else if (command.has_resign()) {
      match.Resign(seat);
    } else {
      if (!match.match().has_unshown_notes()) annotated_.push_back(match.id());
      match.Annotate(session, seat, command);
    }
  });
}

void Worker::AnswerForPastSeat(Session& session, const v1::Command& command) {
  const Session::PastSeat* past = session.FindPast(command.handle());
  if (past == nullptr) {
    desk_.Refuse(session, command,
                 {v1::VERDICT_UNKNOWN_HANDLE,
                  fmt::format("no seat has the handle {} on this stream", command.handle())});
  } else if (command.has_act() && Repeats(*past->game->rules, past->answered, command.act())) {
    if (past->brief) return;
    v1::Notice& receipt = desk_.writer.Accepted(past->answered);
    receipt.set_handle(command.handle());
    desk_.Send(session.outlet(), receipt);
  } else {
    desk_.Refuse(session, command, {v1::VERDICT_MATCH_OVER, "the match has ended"});
  }
}

void Worker::Leave(const Peer& peer, bool excused) {
  const auto session = sessions_.find(&peer);
  if (session == sessions_.end()) return;
  for (const auto& [handle, held] : session->second->seats()) {
    held.match->house().Vacate(held.seat, excused);
    Schedule(*held.match);
  }
  const std::string& player = peer.caller().player;
  if (roster_.Leave(player, *session->second)) TellPresence(player, false);
  sessions_.erase(session);
}

}  // namespace odeon::hosting
