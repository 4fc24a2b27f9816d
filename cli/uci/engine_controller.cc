#include "odeon/cli/uci/engine_controller.h"

#include <absl/strings/match.h>
#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "odeon/cli/interruption.h"
#include "odeon/engine/move_text.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli::uci {
namespace {

// An opponent must not read what the engine thinks.
void Write(Turn& turn, std::string_view key, std::string_view value) {
  turn.Annotate(key, value, Turn::Readers::kThisSeat);
}

}  // namespace

absl::Status CheckIsChess(const Schema& schema) {
  if (schema.name == "chess") return absl::OkStatus();
  return absl::InvalidArgumentError("a UCI engine plays only chess, not " + Quoted(schema.name));
}

Answer EngineController::Act(Turn& turn) {
  // A player can be given a seat in any game.
  if (const absl::Status chess = CheckIsChess(turn.schema()); !chess.ok()) {
    return GiveUp(turn, std::string(chess.message()));
  }
  history_.Follow(turn);
  const absl::StatusOr<Move> move = Decide(turn);
  if (move.ok()) return *move;
  if (absl::IsCancelled(move.status())) return kDecline;
  const std::string cause(move.status().message());
  if (absl::IsInvalidArgument(move.status())) return GiveUp(turn, cause);
  // The engine is not to blame, so the run fails and no game is lost.
  if (absl::IsResourceExhausted(move.status())) throw std::runtime_error("its engine " + cause);
  return GiveUp(turn, "the engine " + cause);
}

void EngineController::OnEnd(const odeon::Ending& /*ending*/) {
  shared_->pool.EndGame(this, [] { return StopToken().stop_requested(); });
}

absl::StatusOr<Move> EngineController::Decide(Turn& turn) {
  const Cancelled cancelled = [&] { return turn.cancelled(); };
  absl::StatusOr<std::unique_ptr<Engine>> engine = shared_->pool.Borrow(this, cancelled);
  if (!engine.ok()) return engine.status();
  absl::StatusOr<Move> move = Ask(**engine, turn, cancelled);
  if (move.ok()) {
    shared_->pool.Return(this, *std::move(engine));
  } else {
    shared_->pool.Discard(*std::move(engine));
  }
  return move;
}

absl::StatusOr<Move> EngineController::Ask(Engine& engine, Turn& turn,
                                           const Cancelled& cancelled) const {
  if (absl::Status set = engine.SetPosition(history_.Command(), cancelled); !set.ok()) return set;
  const absl::StatusOr<BestMove> best = engine.Go(PlanSearch(shared_->limits, turn), cancelled);
  if (!best.ok()) return best.status();
  for (const Move move : turn.moves()) {
    if (!absl::EqualsIgnoreCase(MoveText(turn.schema(), move), best->move)) continue;
    Write(turn, "score", best->evaluation.score());
    Write(turn, "depth", best->evaluation.depth());
    return move;
  }
  return absl::FailedPreconditionError("gave the illegal move " + Quoted(best->move));
}

Answer EngineController::GiveUp(Turn& turn, const std::string& cause) const {
  Write(turn, "score", "");
  Write(turn, "depth", "");
  Write(turn, "error", cause);
  shared_->output.Note(fmt::format("{} loses match {}: {}", shared_->label, match_id_, cause));
  return turn.Resign();
}

}  // namespace odeon::cli::uci
