#include "odeon/services/runner/opening.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>

#include "odeon/engine/move_text.h"
#include "odeon/engine/nearest.h"
#include "odeon/services/runner/fixture.h"
#include "odeon/services/runner/match.h"
#include "odeon/services/runner/rule_failure.h"

namespace odeon::hosting {
namespace {

absl::Status CheckFit(const v1::CreateMatchesRequest& request, const Game& game) {
  if (request.opening_size() > Limits::kOpeningMoves) {
    return absl::InvalidArgumentError(fmt::format("an opening of {} moves is over the limit of {}",
                                                  request.opening_size(), Limits::kOpeningMoves));
  }
  if (int64_t{CountOf(request)} * request.opening_size() > Limits::kOpeningMovesInRequest) {
    return absl::InvalidArgumentError(
        fmt::format("{} openings of {} moves are over the limit of {} moves in one request",
                    CountOf(request), request.opening_size(), Limits::kOpeningMovesInRequest));
  }
  // Else the same moves need not be legal in every match.
  const bool has_world = !game.rules().world_sources.empty();
  if (!game.rules().has_chance && !has_world) return absl::OkStatus();
  return absl::InvalidArgumentError(fmt::format(
      "{} has {}, so it takes no opening", game.schema().name, has_world ? "a world" : "chance"));
}

// Passes on what the rules throw.
class Rehearsal {
 public:
  explicit Rehearsal(const Game& game) : match_(game, Seed{}) { match_.Start(news_); }

  absl::Status Play(const std::string& text, log::v1::Answer& answer) {
    const auto& seats = match_.seats();
    const auto seat = std::ranges::find(seats, true, &Match::Seat::prompted);
    if (seat == seats.end()) return absl::InvalidArgumentError("no seat is to act");
    const absl::StatusOr<Move> move = ParseMove(match_.game().schema(), text);
    if (!move.ok()) return move.status();
    answer.set_seat(seat - seats.begin());
    if (!seat->viewer.TrueMove(match_.state(), *move)) {
      return absl::InvalidArgumentError(fmt::format("it is not legal for seat {}", answer.seat()));
    }
    answer.set_move(move->index);
    answer.set_opening(true);
    stepped_ = match_.Answer(answer, news_);
    return match_.ended() ? absl::InvalidArgumentError("it ends the game") : absl::OkStatus();
  }

  absl::Status Finish() const {
    if (stepped_) return absl::OkStatus();
    return absl::InvalidArgumentError("its step waits for another seat; give that one's move too");
  }

 private:
  Match match_;
  News news_;
  bool stepped_ = false;
};

}  // namespace

absl::StatusOr<std::vector<log::v1::Answer>> ReadOpening(const v1::CreateMatchesRequest& request,
                                                         const Game& game) {
  std::vector<log::v1::Answer> answers;
  if (request.opening().empty()) return answers;
  absl::Status status = CheckFit(request, game);
  if (!status.ok()) return status;

  answers.reserve(request.opening_size());
  const std::optional<std::string> failure = FailureOf([&] {
    Rehearsal rehearsal(game);
    for (const std::string& text : request.opening()) {
      status = rehearsal.Play(text, answers.emplace_back());
      if (!status.ok()) return;
    }
    status = rehearsal.Finish();
  });
  if (status.ok() && !failure) return answers;
  const int place = std::max(static_cast<int>(answers.size()), 1);
  return absl::InvalidArgumentError(fmt::format("move {} of the opening, {}: {}", place,
                                                Quoted(request.opening(place - 1)),
                                                failure.value_or(std::string(status.message()))));
}

}  // namespace odeon::hosting
