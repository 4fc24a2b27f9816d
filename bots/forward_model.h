#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "odeon/engine/catalogue.h"
#include "odeon/engine/view.h"
#include "odeon/games/built_in.h"

namespace odeon {

// A game's rules, for a controller to look ahead with in its own process. It is made from the
// program's own copy of the game, or from the JSON that a server sends with the schema, and knows
// nothing of any match. Copies share the rules, and any number of threads may use them. A State is
// a value: to clone one, copy it.
//
// Whatever takes a `chance` draws from it, and passes on what the rules throw.
class ForwardModel {
 public:
  // FailedPrecondition, naming the cause, if neither has the game or `games` has other rules for
  // it, or if the game has a secret that can be sampled neither by its decks nor by a sampler of
  // its own.
  static absl::StatusOr<ForwardModel> For(const Schema& schema,
                                          const Catalogue& games = BuiltInGames());

  // A state that agrees with the seat's view, with what is hidden made up. The seat has the moves
  // in it that it has in the match. The other seats' returns count from 0.
  State Sample(const View& view, int seat, FastChance& chance) const;

  // Empty unless the seat is to act.
  std::vector<Move> Moves(const State& state, int seat) const;
  bool IsOver(const State& state) const;
  int Return(const State& state, int seat) const;
  View ViewOf(const State& state, int seat) const;

  // One step, with a move for each seat that acts in it. Throws std::invalid_argument, and changes
  // nothing, if one is illegal or is missing where the game waits for all.
  void Step(State& state, std::span<SeatMove> moves, FastChance& chance) const;
  // A step in which one seat acts.
  void Play(State& state, int seat, Move move, FastChance& chance) const;
  // Plays at random to the end.
  void PlayOut(State& state, FastChance& chance) const;

  // For the engine's own use.
  const Game& game() const { return *game_; }

 private:
  explicit ForwardModel(std::shared_ptr<const Game> game) : game_(std::move(game)) {}

  std::shared_ptr<const Game> game_;
};

}  // namespace odeon
