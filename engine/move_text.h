#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/schema.h"

namespace odeon {

// The action's name and then each choice's value, as in "mark_square 5", unless the action has a
// notation of its own, as in "e2e4".
std::string MoveText(const Schema& schema, Move move);

// Reads either in any letter case. Where a game has one action, its name may be left out. It does
// not ask whether the move is legal. All errors here are InvalidArgument, and name the cause.
absl::StatusOr<Move> ParseMove(const Schema& schema, std::string_view text);

absl::StatusOr<int> ParseAction(const Schema& schema, std::string_view name);

// The values of an action's first choices, given by the choices' names. None may be skipped.
absl::StatusOr<std::vector<int32_t>> ParseChoices(const Schema& schema, int action,
                                                  const std::map<std::string, std::string>& named);

// A move from its action and all its choices, by name.
absl::StatusOr<Move> ParseMove(const Schema& schema, std::string_view action,
                               const std::map<std::string, std::string>& named);

}  // namespace odeon
