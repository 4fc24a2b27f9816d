#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "odeon/engine/catalogue.h"
#include "odeon/engine/viewer.h"

namespace odeon {

// One of TestGames(). Throws if it cannot be built.
std::shared_ptr<const Game> TestGame(const std::string& name, const Settings& settings = {});

// A game in play, followed by every seat, the public and the referee. A copy goes its own way.
class Table {
 public:
  explicit Table(std::shared_ptr<const Game> game, uint64_t seed = 0);

  const Game& game() const { return *game_; }
  const State& state() const { return state_; }
  Phase phase() const { return game_->PhaseOf(state_); }
  bool over() const { return phase() == Phase::kFinished || phase() == Phase::kTruncated; }
  uint64_t digest() const { return game_->Digest(state_); }
  std::vector<int32_t> returns() const { return game_->Returns(state_); }
  const KeyedChance& chance() const { return chance_; }

  // `who` is as Viewer takes it.
  std::vector<int> everyone() const;
  const Viewer& viewer(int who) const { return viewers_[who - Viewer::kReferee]; }
  const View& view(int who) const { return viewer(who).view(); }
  const Observation& latest(int who) const { return latest_[who - Viewer::kReferee]; }
  std::vector<std::string> Events(int who) const;
  std::vector<std::string> Moves(int seat) const;

  // True moves for one step, made choice by choice. Where the first answer takes the step, it is
  // one seat's move or none.
  std::vector<SeatMove> Pick(FastChance& luck) const;
  // Enters the world instead, if one is awaited.
  void Step(std::vector<SeatMove> moves = {});
  // One step, of each seat's move as that seat spells it. Throws if one is not legal.
  void Play(const std::map<int, std::string>& moves);
  // A step for each move, by the first seat that can act.
  void PlayInTurn(const std::vector<std::string>& moves);

 private:
  void Look();

  std::shared_ptr<const Game> game_;
  KeyedChance chance_;
  State state_;
  Happenings happenings_;
  std::vector<Viewer> viewers_;
  std::vector<Observation> latest_;
};

}  // namespace odeon
