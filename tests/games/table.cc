#include "games/table.h"

#include <numeric>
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

std::optional<Move> PickMove(const Game& game, const State& state, int seat, FastChance& luck) {
  std::vector<int> available;
  for (int action = 0; action < std::ssize(game.schema().actions); ++action) {
    if (game.IsAvailable(state, seat, action)) available.push_back(action);
  }
  if (available.empty()) return std::nullopt;
  const int id = available[luck.Below(available.size())];
  const ActionSchema& action = game.schema().actions[id];
  std::vector<int32_t> chosen;
  while (chosen.size() < action.choices.size()) {
    const std::vector<ValueRun> runs = game.Options(state, seat, id, chosen);
    const ValueRun run = runs.at(luck.Below(runs.size()));
    chosen.push_back(run.first + static_cast<int32_t>(luck.Below(run.last - run.first + 1)));
  }
  return action.Encode(chosen);
}

}  // namespace

std::shared_ptr<const Game> TestGame(const std::string& name, const Settings& settings) {
  return ValueOrThrow(TestGames().Build(name, Catalogue::kLatest, settings));
}

Table::Table(std::shared_ptr<const Game> game, uint64_t seed)
    : game_(std::move(game)), chance_(DeriveSeed(seed, "table", 0)) {
  for (const int who : everyone()) viewers_.emplace_back(*game_, who);
  latest_.resize(viewers_.size());
  game_->Start(state_, chance_, &happenings_);
  Look();
}

std::vector<int> Table::everyone() const {
  std::vector<int> all(game_->schema().seats() - Viewer::kReferee);
  std::iota(all.begin(), all.end(), Viewer::kReferee);
  return all;
}

std::vector<std::string> Table::Events(int who) const {
  std::vector<std::string> texts;
  for (const Event& event : latest(who).events) texts.push_back(EventText(game_->schema(), event));
  return texts;
}

std::vector<std::string> Table::Moves(int seat) const {
  std::vector<Move> moves;
  viewer(seat).LegalMoves(state_, moves);
  std::vector<std::string> texts;
  texts.reserve(moves.size());
  for (const Move move : moves) texts.push_back(MoveText(game_->schema(), move));
  return texts;
}

std::vector<SeatMove> Table::Pick(FastChance& luck) const {
  std::vector<SeatMove> moves;
  for (int seat = 0; seat < game_->schema().seats(); ++seat) {
    if (const auto move = PickMove(*game_, state_, seat, luck)) moves.push_back({seat, *move});
  }
  if (game_->schema().step_rule == StepRule::kWaitForAll) return moves;
  const size_t first = luck.Below(moves.size() + 1);
  if (first == moves.size()) return {};
  return {moves[first]};
}

void Table::Step(std::vector<SeatMove> moves) {
  if (const auto request = Game::AwaitedWorld(state_)) {
    game_->EnterWorld(state_, game_->MakeWorld(*request), chance_, &happenings_);
  } else {
    game_->Step(state_, moves, chance_, &happenings_);
  }
  Look();
}

void Table::Play(const std::map<int, std::string>& moves) {
  std::vector<SeatMove> true_moves;
  for (const auto& [seat, text] : moves) {
    const auto move = viewer(seat).TrueMove(state_, ValueOrThrow(ParseMove(game_->schema(), text)));
    if (!move) throw std::runtime_error(text + " is not legal");
    true_moves.push_back({seat, *move});
  }
  Step(std::move(true_moves));
}

void Table::PlayInTurn(const std::vector<std::string>& moves) {
  for (const std::string& move : moves) {
    int seat = 0;
    while (seat + 1 < game_->schema().seats() && !game_->CanAct(state_, seat)) ++seat;
    Play({{seat, move}});
  }
}

void Table::Look() {
  for (size_t i = 0; i < viewers_.size(); ++i) viewers_[i].Look(state_, happenings_, latest_[i]);
}

}  // namespace odeon
