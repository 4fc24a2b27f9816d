#pragma once

#include <cstdint>
#include <vector>

#include "odeon/engine/schema.h"

namespace odeon::tensors {

// One pick after the action's own, in a game with too many moves for one mask. It is a digit of a
// choice's value less the least: `(value - min) / weight % kBase`.
struct Digit {
  static constexpr int kBase = 1024;

  int choice = 0;
  int64_t weight = 1;  // 1 for the last digit of a choice.
  int size = 1;        // The digit is below this.

  friend bool operator==(const Digit&, const Digit&) = default;
};

// In the order in which they are picked. Each choice has at least one.
std::vector<Digit> DigitsOf(const ActionSchema& action);

}  // namespace odeon::tensors
