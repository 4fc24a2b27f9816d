#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/cli/results/result_text.h"

namespace odeon::cli {

// The names are UTF-8, and differ. One is empty where the other has had a bye.
struct ListedGame {
  std::string_view white;
  std::string_view black;
  GameResult result;
};

// Hands over the games of a PGN file, or of a table with the columns white, black and result. Their
// names last for that call. It gives lines for the user, on all that is not an ordinary game.
absl::StatusOr<std::vector<std::string>> ReadResults(
    const std::string& path, const std::function<void(const ListedGame&)>& take);

}  // namespace odeon::cli
