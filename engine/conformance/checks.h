#pragma once

// The checks that are made after each step of a walk. Each throws Failure.

#include <map>
#include <vector>

#include "odeon/engine/conformance/failure.h"
#include "odeon/engine/conformance/walk.h"

namespace odeon::conformance {

// "determinism" and "restoring". Two more states follow the walk in a second copy of the game: one
// is only stepped, and one is also saved and restored at each step.
class Shadows {
 public:
  Shadows(const Game& twin, const Seed& deal);

  void Step(const std::vector<SeatMove>& moves);
  void Compare(const Walk& walk);

 private:
  const Game& twin_;
  KeyedChance chance_;
  State again_;
  Happenings happenings_;
  State restored_;
};

// "legality", "dead_ends" and "spelling".
void CheckMoves(const Walk& walk, FastChance& luck);

// "views": a client that applies each change has what a viewer that looks afresh has.
class ViewChecker {
 public:
  explicit ViewChecker(const Walk& walk);

  void Check(const Walk& walk);

 private:
  std::map<int, View> clients_;
};

// "secrecy": changing a value that is hidden from a viewer changes neither its view nor its
// options.
void CheckSecrecy(const Walk& walk, FastChance& luck);

// "sampling": a state that is made up from a seat's view looks the same to it, and has its moves.
void CheckSampling(const Walk& walk, FastChance& luck);

// What one seat can do, for comparing. Where moves are too many to list, it is the options of each
// action's first choice.
std::vector<std::string> OfferTo(const Viewer& viewer, const Game& game, const State& state,
                                 int seat);
// Something that is in one of two offers and not in the other.
std::optional<std::string> Difference(std::vector<std::string> first,
                                      std::vector<std::string> then);

}  // namespace odeon::conformance
