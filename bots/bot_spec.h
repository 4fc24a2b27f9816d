#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace odeon {

// A bot as people write it: NAME[:ARGUMENT][,KEY=VALUE]..., as in "mcts:1000,depth=20".
struct BotSpec {
  std::string text;
  std::string name;
  std::string argument;
  std::vector<std::pair<std::string, std::string>> parameters;  // In order.
};

// Spaces round each part are dropped. InvalidArgument for a parameter without a key or a "=".
absl::StatusOr<BotSpec> ParseBotSpec(std::string_view text);

}  // namespace odeon
