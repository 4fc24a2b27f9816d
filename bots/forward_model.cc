#include "odeon/bots/forward_model.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "odeon/engine/belief.h"
#include "odeon/engine/move_text.h"
#include "odeon/engine/playout.h"
#include "odeon/engine/scene_keys.h"
#include "odeon/engine/viewer.h"
#include "odeon/games/arcade/game_file.h"

namespace odeon {
namespace {

int Checked(const Game& game, int seat) {
  if (seat >= 0 && seat < game.schema().seats()) return seat;
  throw std::invalid_argument(fmt::format("{} has no seat {}", game.schema().name, seat));
}

void CheckMoves(const Game& game, const State& state, std::span<const SeatMove> moves) {
  const Schema& schema = game.schema();
  for (const auto& [seat, move] : moves) {
    if (game.IsLegal(state, Checked(game, seat), move)) continue;
    throw std::invalid_argument(
        fmt::format("{} is not legal for seat {} here",
                    move.index < schema.move_count() ? MoveText(schema, move) : "that move", seat));
  }
  if (moves.empty() && game.PhaseOf(state) != Phase::kPlaying) {
    throw std::invalid_argument("the game is over");
  }
  if (schema.step_rule == StepRule::kFirstAnswer) {
    if (moves.size() > 1) throw std::invalid_argument("a step of this game takes one move at most");
    return;
  }
  for (int seat = 0; seat < schema.seats(); ++seat) {
    const auto given = std::ranges::count(moves, seat, &SeatMove::seat);
    if (given > 1 || (given == 0 && game.CanAct(state, seat))) {
      throw std::invalid_argument(fmt::format("the step needs one move of seat {}", seat));
    }
  }
}

// The program's own copy, or else the one that the schema carries.
std::optional<GameDefinition> DefinitionOf(const Schema& schema, const Catalogue& games) {
  if (const auto own = games.Find(schema.name, schema.version); own.ok()) return **own;
  const std::string_view source = SceneMetadata(schema, kGameFileKey);
  return source.empty() ? std::nullopt : arcade::ReadGameFile(source).game;
}

}  // namespace

absl::StatusOr<ForwardModel> ForwardModel::For(const Schema& schema, const Catalogue& games) {
  const std::optional<GameDefinition> definition = DefinitionOf(schema, games);
  if (!definition) {
    return absl::FailedPreconditionError(fmt::format(
        "this program does not have the rules of {} version {}", schema.name, schema.version));
  }
  auto game = BuildGame(*definition, schema.ChangedSettings(),
                        schema.world ? std::optional(GivenWorld{*schema.world}) : std::nullopt);
  // A game that was changed without a new version would otherwise be misread in silence.
  if (!game.ok() || !(*game)->schema().HasShapeOf(schema)) {
    return absl::FailedPreconditionError(fmt::format(
        "this program's {} version {} differs from the server's", schema.name, schema.version));
  }
  if (absl::Status can = CanSample(**game); !can.ok()) return can;
  return ForwardModel(*std::move(game));
}

State ForwardModel::Sample(const View& view, int seat, FastChance& chance) const {
  State state;
  Belief(*game_, view, Checked(*game_, seat)).Draw(state, chance);
  return state;
}

std::vector<Move> ForwardModel::Moves(const State& state, int seat) const {
  std::vector<Move> moves;
  game_->LegalMoves(state, Checked(*game_, seat), moves);
  std::ranges::sort(moves);
  return moves;
}

bool ForwardModel::IsOver(const State& state) const {
  return game_->PhaseOf(state) != Phase::kPlaying;
}

int ForwardModel::Return(const State& state, int seat) const {
  return state.Get(game_->returns(), Actor::InSeat(Checked(*game_, seat)));
}

View ForwardModel::ViewOf(const State& state, int seat) const {
  return FreshView(*game_, state, Checked(*game_, seat));
}

void ForwardModel::Step(State& state, std::span<SeatMove> moves, FastChance& chance) const {
  CheckMoves(*game_, state, moves);
  game_->Step(state, moves, chance);
  game_->EnterAwaitedWorld(state, chance);
}

void ForwardModel::Play(State& state, int seat, Move move, FastChance& chance) const {
  SeatMove only{seat, move};
  Step(state, {&only, 1}, chance);
}

void ForwardModel::PlayOut(State& state, FastChance& chance) const {
  RandomPlayer(*game_, chance.Split()).PlayOut(state);
}

}  // namespace odeon
