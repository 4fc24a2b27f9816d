#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>

#include "odeon/cli/openings/book_entry.h"
#include "odeon/cli/openings/opening_book.h"

namespace odeon::cli {

// Plays a book's entries by a game's rules. It borrows the definition and the settings.
class OpeningCheck {
 public:
  static absl::StatusOr<OpeningCheck> For(const GameDefinition& game, const Settings& settings);

  bool is_chess() const { return definition_->name == "chess"; }

  // Takes at most `plies` moves. An error names the move, and line() is then its line.
  absl::StatusOr<BookOpening> Play(const BookEntry& entry, size_t plies);
  int64_t line() const { return line_; }

 private:
  OpeningCheck(const GameDefinition& definition, const Settings& settings,
               std::shared_ptr<const Game> game)
      : definition_(&definition), settings_(&settings), game_(std::move(game)) {}

  absl::Status PlayMoves(const Game& game, std::string_view text, size_t plies,
                         std::vector<std::string>& moves);

  const GameDefinition* definition_;
  const Settings* settings_;
  std::shared_ptr<const Game> game_;
  int64_t line_ = 0;
};

}  // namespace odeon::cli
