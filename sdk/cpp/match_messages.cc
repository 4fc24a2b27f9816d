#include "odeon/sdk/cpp/match_messages.h"

#include <absl/strings/escaping.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>

#include "odeon/sdk/cpp/text.h"

namespace odeon::sdk {
namespace {

void Write(std::chrono::microseconds time, google::protobuf::Duration& message) {
  message = google::protobuf::util::TimeUtil::MicrosecondsToDuration(time.count());
}

void Write(const Clock& clock, v1::Clock& message) {
  Write(clock.move_time, *message.mutable_move_time());
  Write(clock.bank, *message.mutable_bank());
  Write(clock.increment, *message.mutable_increment());
  Write(clock.join_time, *message.mutable_join_time());
  Write(clock.tick, *message.mutable_tick());
  message.set_real_time(clock.real_time);
  if (clock.late_plays_default) message.set_lateness(v1::LATENESS_DEFAULT_ACTION);
}

MatchEnd EndOf(v1::End end) {
  switch (end) {
    case v1::END_FINISHED:
      return MatchEnd::kFinished;
    case v1::END_TRUNCATED:
      return MatchEnd::kTruncated;
    case v1::END_FORFEIT:
      return MatchEnd::kForfeit;
    case v1::END_ADJUDICATED:
      return MatchEnd::kAdjudicated;
    default:
      return MatchEnd::kAborted;
  }
}

}  // namespace

absl::StatusOr<v1::CreateMatchesRequest> RequestFor(const MatchOptions& matches,
                                                    std::span<const SeatPlan> seats) {
  const auto is_text = [](const auto& pair) {
    const auto& [first, second] = pair;
    return IsUtf8(first) && IsUtf8(second);
  };
  const auto names_text = [](const SeatPlan& seat) {
    return IsUtf8(seat.label) && IsUtf8(seat.player) && IsUtf8(seat.bot);
  };
  if (!IsUtf8(matches.game) || !IsUtf8(matches.world) ||
      (matches.fork && !IsUtf8(matches.fork->match_id)) ||
      !std::ranges::all_of(matches.settings, is_text) || !std::ranges::all_of(seats, names_text)) {
    return absl::InvalidArgumentError(
        "a game's name, its settings, its world, labels, players and bots must be UTF-8");
  }
  v1::CreateMatchesRequest request;
  request.set_game(matches.game);
  request.set_version(matches.version);
  request.set_world(matches.world);
  request.mutable_settings()->insert(matches.settings.begin(), matches.settings.end());
  for (const SeatPlan& plan : seats) {
    v1::Seat& seat = *request.add_seats();
    seat.set_label(plan.label);
    seat.set_player(plan.player);
    seat.set_bot(plan.bot);
  }
  request.set_count(std::min<uint64_t>(matches.count, UINT32_MAX));
  if (matches.fork) {
    request.mutable_fork()->set_match_id(matches.fork->match_id);
    request.mutable_fork()->set_step(matches.fork->step);
  } else if (matches.seed) {
    request.set_seed(*matches.seed);
  }
  request.set_first_index(matches.first_index);
  if (matches.clock) Write(*matches.clock, *request.mutable_clock());
  Write(matches.watch_delay, *request.mutable_watch_delay());
  request.set_keep(matches.keep);
  return request;
}

void GiveNewId(v1::CreateMatchesRequest& request) {
  const Seed random = RandomSeed();
  request.set_request_id(absl::BytesToHexString(std::string(random.begin(), random.end())));
}

v1::Result ResultAsTold(const v1::Ended& told) {
  v1::Result result;
  result.set_end(told.end());
  result.set_reason(told.reason());
  *result.mutable_returns() = told.returns();
  return result;
}

MatchResult ResultOf(const v1::Result& result) {
  return {.steps = static_cast<int>(result.steps()),
          .end = EndOf(result.end()),
          .reason = result.reason(),
          .returns = {result.returns().begin(), result.returns().end()},
          .digest = result.digest(),
          .forfeited_seats = {result.forfeited_seats().begin(), result.forfeited_seats().end()},
          .absent_seats = {result.absent_seats().begin(), result.absent_seats().end()}};
}

}  // namespace odeon::sdk
