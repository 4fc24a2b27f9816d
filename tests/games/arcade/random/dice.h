#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>

#include "odeon/worlds/random.h"

namespace odeon::arcade {

class Dice {
 public:
  explicit Dice(uint64_t seed) : random_(seed) {}

  int Below(size_t bound) { return static_cast<int>(random_.Below(bound)); }
  // Both included.
  int Between(int least, int most) { return least + Below(most - least + 1); }
  bool Percent(int chance) { return Below(100) < chance; }

  template <class List>
  auto Pick(const List& list) {
    return *std::next(std::begin(list), Below(std::size(list)));
  }
  std::string Pick(std::initializer_list<std::string_view> words) {
    return std::string(words.begin()[Below(words.size())]);
  }

 private:
  Random random_;
};

// Unlike a call's arguments, a list's items are worked out in order, and so roll the dice alike
// under every compiler.
inline std::string InOrder(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

inline std::string InQuotes(std::string_view text) { return InOrder({"\"", text, "\""}); }

}  // namespace odeon::arcade
