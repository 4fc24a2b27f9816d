#pragma once

#include "odeon/games/arcade/file/scope.h"

namespace odeon::arcade {

inline constexpr size_t kMostFormulaBytes = 500;

// When `[low, high]` is drawn.
enum class Draw : uint8_t { kAtEachUse, kOnceForEachObject };

// A number, a word, a formula or a range. Empty if the value is absent.
Quantity ReadQuantity(const Value& value, const Scope& scope, Draw draw = Draw::kAtEachUse);

// The condition that `left` stands to the record's "value" as its "is" says.
Quantity ReadComparison(Operation left, const Record& record, const Scope& scope);

// A map of properties, which some of `kinds` have, to quantities.
std::vector<Assignment> ReadPropertyChanges(const Value& map, Kinds kinds, const Scope& scope);

}  // namespace odeon::arcade
