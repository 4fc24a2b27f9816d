#include "games/arcade/random/slips.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "games/arcade/random/dice.h"

namespace odeon::arcade {
namespace {

// All that stands between one sign of JSON and the next: keys, words, numbers and formulas.
std::vector<std::string_view> TokensOf(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (size_t at = 0; (at = text.find_first_not_of("{}[]:,", at)) < text.size();) {
    const size_t last = text[at] == '"' ? text.find('"', at + 1) : at;
    const size_t end = std::min(text.find_first_of("{}[]:,", last), text.size());
    tokens.push_back(text.substr(at, end - at));
    at = end;
  }
  return tokens;
}

std::string Slipped(std::string token, const std::vector<std::string_view>& all, Dice& dice) {
  const size_t at = dice.Below(token.size());
  switch (dice.Below(8)) {
    case 0:
      return token.erase(at, 1);
    case 1:
      return token.insert(at, dice.Pick({"e", "9", "-", ".", "(", ")", " ", "\\", "\xff", "é"}));
    case 2:
    case 3:
      return dice.Pick({"null", "true", "[]", "{}", "[[]]", "[1,2,3]", R"("")", "-1", "0", "0.5",
                        "1e308", "1e999", R"("nan")", R"("other")", R"("walls")", R"("\u0000")"});
    default:
      return std::string(dice.Pick(all));
  }
}

}  // namespace

std::string WithSlips(std::string text, uint64_t seed) {
  Dice dice(seed);
  for (int slips = dice.Between(1, 3); slips > 0; --slips) {
    const std::vector<std::string_view> tokens = TokensOf(text);
    const std::string_view token = dice.Pick(tokens);
    const std::string slipped = Slipped(std::string(token), tokens, dice);
    text.replace(token.data() - text.data(), token.size(), slipped);
  }
  if (dice.Percent(5)) text.resize(dice.Below(text.size()));
  return text;
}

}  // namespace odeon::arcade
