#include "games/table.h"

#include <stdexcept>
#include <utility>

#include "games/test_games.h"
#include "odeon/engine/drawing.h"
#include "odeon/engine/move_text.h"

namespace odeon {
namespace {

template <class T>
T ValueOrThrow(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

}  // namespace

std::shared_ptr<const Game> TestGame(const std::string& name, const Settings& settings) {
  return ValueOrThrow(TestGames().Build(name, Catalogue::kLatest, settings));
}

std::vector<std::string> Table::Events(int who) const {
  std::vector<std::string> texts;
  for (const Event& event : latest(who).events) texts.push_back(EventText(game().schema(), event));
  return texts;
}

std::vector<std::string> Table::Moves(int seat) const {
  std::vector<Move> moves;
  viewer(seat).LegalMoves(state(), moves);
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const Move move : moves) texts.push_back(MoveText(game().schema(), move));
  return texts;
}

void Table::Play(const std::map<int, std::string>& moves) {
  std::vector<SeatMove> true_moves;
  for (const auto& [seat, text] : moves) {
    const auto move =
        viewer(seat).TrueMove(state(), ValueOrThrow(ParseMove(game().schema(), text)));
    if (!move) throw std::runtime_error(text + " is not legal");
    true_moves.push_back({seat, *move});
  }
  Step(std::move(true_moves));
}

void Table::PlayInTurn(const std::vector<std::string>& moves) {
  for (const std::string& move : moves) {
    int seat = 0;
    while (seat + 1 < game().schema().seats() && !game().CanAct(state(), seat)) ++seat;
    Play({{seat, move}});
  }
}

}  // namespace odeon
