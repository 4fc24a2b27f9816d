#pragma once

#include <optional>
#include <string_view>

namespace odeon::cli {

// What the two sides of a game have scored.
struct GameResult {
  double white = 0;
  double black = 0;
  bool forfeit = false;  // It was not played, and so says nothing of strength.

  bool operator==(const GameResult&) const = default;
};

// A result as people write it: both scores, as in "1-0", "½ : ½" or "+/-"; White's alone, as in
// "0,5"; or the winner's colour.
std::optional<GameResult> ParseResult(std::string_view text);

// Whether it says that there is none yet, as "*" and an empty cell do.
bool IsOpenResult(std::string_view text);

}  // namespace odeon::cli
