#include "odeon/cli/uci/game_history.h"

#include <algorithm>
#include <stdexcept>

#include "odeon/engine/move_text.h"
#include "odeon/games/chess/fen.h"

namespace odeon::cli::uci {
namespace {

chess::Position PositionOf(std::string_view fen) {
  const absl::StatusOr<chess::Position> position = chess::ParseFen(fen);
  if (!position.ok()) throw std::invalid_argument(std::string(position.status().message()));
  return *position;
}

std::string_view StartFenOf(const Schema& schema) {
  const auto fen = std::ranges::find(schema.settings, "fen", &SettingSchema::name);
  return fen == schema.settings.end() ? chess::kStartFen : std::string_view(fen->value);
}

// The count of both sides' moves that a FEN's counter and turn stand for.
int PliesBefore(std::string_view fen) {
  const bool black_moves = fen.find(" b ") == fen.find(' ');
  return 2 * std::stoi(std::string(fen.substr(fen.rfind(' ')))) + (black_moves ? 1 : 0);
}

}  // namespace

void GameHistory::Follow(const Turn& turn) {
  const Schema& schema = turn.schema();
  // Engines want all six fields, and the setting can do with fewer.
  if (first_fen_.empty()) first_fen_ = chess::FenOf(PositionOf(StartFenOf(schema)));
  for (const Event& event : turn.events()) {
    if (schema.events.at(event.type).name != "moved") continue;
    moves_ += " " + MoveText(schema, schema.actions.front().Encode(event.values));
    ++move_count_;
  }
  const std::string_view now = turn.view().MetadataOf({}, "position");
  if (PliesBefore(first_fen_) + move_count_ == PliesBefore(now)) return;
  first_fen_ = now;
  moves_.clear();
  move_count_ = 0;
}

std::string GameHistory::Command() const {
  return "position " + (first_fen_ == chess::kStartFen ? "startpos" : "fen " + first_fen_) +
         (moves_.empty() ? "" : " moves" + moves_);
}

}  // namespace odeon::cli::uci
