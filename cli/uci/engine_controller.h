#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <span>
#include <string>

#include "odeon/bots/controller.h"
#include "odeon/cli/output.h"
#include "odeon/cli/uci/engine_pool.h"
#include "odeon/cli/uci/game_history.h"
#include "odeon/cli/uci/search_limits.h"

namespace odeon::cli::uci {

// InvalidArgument unless the game is chess.
absl::Status CheckIsChess(const Schema& schema);

// Plays one seat with the pool's engines, and writes the metadata "score" and "depth" with each
// move. If the engine fails it writes "error", tells the user and resigns.
class EngineController final : public Controller {
 public:
  // What all the seats of one bot have in common.
  struct Shared {
    std::string label;
    SearchLimits limits;
    Output& output;
    EnginePool pool;
  };

  EngineController(std::shared_ptr<Shared> shared, const Seating& seating)
      : shared_(std::move(shared)), match_id_(seating.match_id) {}
  ~EngineController() override { shared_->pool.Forget(this); }

  Answer Act(Turn& turn) override;
  void OnEnd(const odeon::Ending& ending) override;

 private:
  absl::StatusOr<Move> Decide(Turn& turn);
  absl::StatusOr<Move> Ask(Engine& engine, Turn& turn, const Cancelled& cancelled) const;
  Answer GiveUp(Turn& turn, const std::string& cause) const;

  std::shared_ptr<Shared> shared_;
  std::string match_id_;
  GameHistory history_;
};

}  // namespace odeon::cli::uci
