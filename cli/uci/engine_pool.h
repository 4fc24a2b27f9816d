#pragma once

#include <absl/status/statusor.h>

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "odeon/cli/uci/engine.h"

namespace odeon::cli::uci {

// The running copies of one engine. A game keeps its copy from move to move, and then leaves it to
// another game. With more games than copies, they take turns. Safe on any thread.
class EnginePool {
 public:
  // Tells one seat of one match from all others.
  using GameKey = const void*;

  EnginePool(EngineSetup setup, int capacity) : setup_(std::move(setup)), capacity_(capacity) {}

  // Starts engines until `count` run, or as many as may. It is done between games, so that no
  // clock pays for it.
  absl::Status Prepare(int count, const Cancelled& cancelled);

  // An engine for one move of `game`. It must go to Return or Discard.
  absl::StatusOr<std::unique_ptr<Engine>> Borrow(GameKey game, const Cancelled& cancelled);
  void Return(GameKey game, std::unique_ptr<Engine> engine);
  void Discard(std::unique_ptr<Engine> engine);

  // Readies the game's engine for another, and replaces those that have been discarded.
  void EndGame(GameKey game, const Cancelled& cancelled);
  // For a game that is dropped before its end.
  void Forget(GameKey game);

 private:
  absl::StatusOr<std::unique_ptr<Engine>> StartCounted(const Cancelled& cancelled);
  std::unique_ptr<Engine> TakeEngineOf(GameKey game);
  void Shelve(std::unique_ptr<Engine> engine);

  const EngineSetup setup_;
  const int capacity_;
  std::mutex mutex_;
  std::condition_variable changed_;
  int count_ = 0;  // With those that are lent or starting.
  int prepared_ = 0;
  std::vector<std::unique_ptr<Engine>> fresh_;
  std::map<GameKey, std::unique_ptr<Engine>> between_moves_;
};

}  // namespace odeon::cli::uci
