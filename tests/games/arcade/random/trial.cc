#include "games/arcade/random/trial.h"

#include <absl/strings/match.h>

#include <exception>

#include "games/arcade/random/dice.h"

namespace odeon::arcade {
namespace {

// An action first and then its choices, since `hold` is one move among thousands.
std::vector<SeatMove> RandomMoves(const Game& game, const State& state, Dice& dice) {
  const Schema& schema = game.schema();
  std::vector<SeatMove> moves;
  for (int seat = 0; seat < schema.seats(); ++seat) {
    if (!game.CanAct(state, seat)) continue;
    const ActionSchema& action = schema.actions[dice.Below(schema.actions.size())];
    moves.push_back({seat, {action.first_move + dice.Below(action.move_count)}});
  }
  return moves;
}

void Play(const Game& game, uint64_t seed, std::optional<int> restore_at, Trial& trial) {
  Dice dice(seed);
  FastChance chance(~seed);
  State state;
  Happenings happenings;
  for (int step = 0; step < kTrialSteps; ++step) {
    if (step == 0 || game.PhaseOf(state) != Phase::kPlaying) {
      game.Start(state, chance, &happenings);
      game.EnterAwaitedWorld(state, chance, &happenings);
    }
    if (step == restore_at) state = game.Restore(game.Save(state), state.shared_world()).value();
    std::vector<SeatMove> moves = RandomMoves(game, state, dice);
    game.Step(state, moves, chance, &happenings);
    trial.digests.push_back(game.Digest(state));
  }
}

Trial::End EndOf(const RuleError& error) {
  if (absl::StrContains(error.what(), "raise its \"max\"")) return Trial::End::kTooManyObjects;
  return absl::StrContains(error.what(), "a step needs more than") ? Trial::End::kTooMuchWork
                                                                   : Trial::End::kFailed;
}

}  // namespace

Trial PlayTrial(const GameDefinition& definition, uint64_t seed, std::optional<int> restore_at) {
  Trial trial;
  try {
    Play(*BuildGame(definition).value(), seed, restore_at, trial);
  } catch (const RuleError& error) {
    trial.end = EndOf(error);
    trial.error = error.what();
  } catch (const std::exception& error) {
    trial.end = Trial::End::kFailed;
    trial.error = error.what();
  }
  return trial;
}

}  // namespace odeon::arcade
