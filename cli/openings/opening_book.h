#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/catalogue.h"

namespace odeon::cli {

// Where a game begins, as the protocol's Opening has it.
struct BookOpening {
  Settings settings;               // In place of the tournament's.
  std::vector<std::string> moves;  // As the game writes them. They are legal, and do not end it.
  int64_t line = 0;                // Of the book, from 1.
};

enum class BookFormat {
  // By the name's ending, ".pgn", or else by what the file begins with.
  kAny,
  kPgn,
  // An opening a line: moves, or for chess also a FEN or an EPD record.
  kLines,
};

struct BookOptions {
  static constexpr size_t kMaxCount = 20'000;
  // Of all that are taken, as the protocol writes them.
  static constexpr size_t kMaxBytes = size_t{3} << 20U;

  BookFormat format = BookFormat::kAny;
  // The most to take, from 1 to kMaxCount.
  size_t count = kMaxCount;
  // Draws them from all of the book, and shuffles them. Without it they are the book's first.
  std::optional<uint64_t> seed;
  // Cuts each to so many moves, of one seat each.
  std::optional<size_t> plies;
};

// Reads a book of any size in bounded memory, and checks the openings that it takes against the
// game under `settings`. There is at least one. An error is FailedPrecondition, and begins with the
// path and any line, as in "book.pgn:12: ". It is one too if they are over kMaxBytes, and it says
// how many would fit.
absl::StatusOr<std::vector<BookOpening>> ReadOpeningBook(const std::string& path,
                                                         const GameDefinition& game,
                                                         const Settings& settings,
                                                         const BookOptions& options = {});

// One opening, written as a line of a book. An error names the move, but no file or line.
absl::StatusOr<BookOpening> ParseOpening(std::string_view text, const GameDefinition& game,
                                         const Settings& settings);

}  // namespace odeon::cli
