#include "odeon/cli/line_of_play.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>

#include "odeon/engine/move_text.h"

namespace odeon::cli {
namespace {

constexpr std::string_view kDeclineText = "decline";
constexpr size_t kMovesInAnError = 12;

}  // namespace

LineOfPlay::LineOfPlay(const Game& game, const Seed& seed)
    : game_(game), chance_(seed), referee_(game, Viewer::kReferee) {
  game_.Start(state_, chance_, &happenings_);
  Settle();
}

absl::Status LineOfPlay::Play(std::string text) {
  std::vector<int> seats = NextSeats();
  if (seats.empty()) return absl::FailedPreconditionError("the game is over");
  const size_t colon = text.find(':');
  if (int named = 0; TakesFirstAnswer() && colon != std::string::npos &&
                     absl::SimpleAtoi(text.substr(0, colon), &named)) {
    std::erase_if(seats, [&](int seat) { return seat != named; });
    text.erase(0, colon + 1);
  }
  const absl::StatusOr<Move> move = ParseMove(game_.schema(), text);
  if (!move.ok() && TakesFirstAnswer() && text == kDeclineText) {
    Step();
    return absl::OkStatus();
  }
  if (!move.ok()) return move.status();
  const auto seat =
      std::ranges::find_if(seats, [&](int each) { return game_.IsLegal(state_, each, *move); });
  if (seat == seats.end()) {
    std::vector<std::string> legal = NextMoves(kMovesInAnError + 1);
    if (legal.size() > kMovesInAnError) legal.back() = "...";
    return absl::FailedPreconditionError(
        fmt::format("it is illegal here; choose from {}", fmt::join(legal, ", ")));
  }
  pending_.push_back({*seat, *move});
  if (TakesFirstAnswer() || NextSeats().empty()) Step();
  return absl::OkStatus();
}

std::vector<int> LineOfPlay::NextSeats() const {
  std::vector<int> seats;
  for (int seat = pending_.empty() ? 0 : pending_.back().seat + 1; seat < game_.schema().seats();
       ++seat) {
    if (!game_.CanAct(state_, seat)) continue;
    seats.push_back(seat);
    if (!TakesFirstAnswer()) break;
  }
  return seats;
}

std::vector<std::string> LineOfPlay::NextMoves(size_t limit) const {
  std::vector<Move> moves;
  std::vector<int32_t> chosen;
  for (const int seat : NextSeats()) {
    for (int action = 0; action < std::ssize(game_.schema().actions); ++action) {
      if (game_.IsAvailable(state_, seat, action)) AddMoves(seat, action, chosen, limit, moves);
    }
  }
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const Move move : moves) texts.push_back(MoveText(game_.schema(), move));
  if (TakesFirstAnswer() && !texts.empty() && texts.size() < limit)
    texts.emplace_back(kDeclineText);
  return texts;
}

// Choice by choice, since a game can have more legal moves than memory holds.
void LineOfPlay::AddMoves(int seat, int action, std::vector<int32_t>& chosen, size_t limit,
                          std::vector<Move>& moves) const {
  const ActionSchema& schema = game_.schema().actions[action];
  if (chosen.size() == schema.choices.size()) {
    const Move move = schema.Encode(chosen);
    if (moves.size() < limit && std::ranges::find(moves, move) == moves.end())
      moves.push_back(move);
    return;
  }
  for (const ValueRun run : game_.Options(state_, seat, action, chosen)) {
    for (int64_t value = run.first; value <= run.last && moves.size() < limit; ++value) {
      chosen.push_back(static_cast<int32_t>(value));
      AddMoves(seat, action, chosen, limit, moves);
      chosen.pop_back();
    }
  }
}

void LineOfPlay::Step() {
  game_.Step(state_, pending_, chance_, &happenings_);
  pending_.clear();
  Settle();
}

// Enters any world that the new state asks for, and looks at it.
void LineOfPlay::Settle() {
  Observation ignored;
  game_.EnterAwaitedWorld(state_, chance_, &happenings_);
  referee_.Look(state_, happenings_, ignored);
}

}  // namespace odeon::cli
