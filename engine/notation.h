#pragma once

// An action's own notation is a pattern such as "{from}{to}{promotion}". Each choice stands in it
// once, in braces, for its value's text; a value named "none" is written as nothing.

#include <optional>
#include <string>
#include <string_view>

#include "odeon/engine/schema.h"

namespace odeon {

// Throws RuleError unless the action's notation is such a pattern.
void CheckNotation(const ActionSchema& action);

std::string WriteInNotation(const Schema& schema, const ActionSchema& action, Move move);

// The move that is written so, in any letter case.
std::optional<Move> ReadInNotation(const Schema& schema, const ActionSchema& action,
                                   std::string_view text);

}  // namespace odeon
