#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "odeon/engine/catalogue.h"
#include "odeon/engine/conformance/walk.h"

namespace odeon {

// One of TestGames(). Throws if it cannot be built.
std::shared_ptr<const Game> TestGame(const std::string& name, const Settings& settings = {});

// A walk that keeps its game, with shorthands for tests.
class Table : public conformance::Walk {
 public:
  explicit Table(std::shared_ptr<const Game> game, uint64_t seed = 0)
      : Walk(*game, DeriveSeed(seed, "table", 0)), kept_(std::move(game)) {}

  uint64_t digest() const { return game().Digest(state()); }
  std::vector<int32_t> returns() const { return game().Returns(state()); }
  std::vector<std::string> Events(int who) const;
  std::vector<std::string> Moves(int seat) const;

  // One step, of each seat's move as that seat spells it. Throws if one is not legal.
  void Play(const std::map<int, std::string>& moves);
  // A step for each move, by the first seat that can act.
  void PlayInTurn(const std::vector<std::string>& moves);

 private:
  std::shared_ptr<const Game> kept_;
};

}  // namespace odeon
