#include "games/arcade/random/random_quantity.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "odeon/games/arcade/quantity.h"

namespace odeon::arcade {

std::string QuantityWriter::Number(const FieldRule& field, double least, double most) {
  if (dice_.Percent(3)) {
    const bool is_least = dice_.Percent(50);
    features_.insert(is_least ? "least" : "most");
    return fmt::format("{}", is_least ? field.min : field.max);
  }
  const double number = least + (most - least) * dice_.Between(0, 256) / 256;
  const bool is_whole = field.type == FieldRule::Type::kWhole || dice_.Percent(50);
  return fmt::format("{}",
                     std::clamp(is_whole ? std::round(number) : number, field.min, field.max));
}

std::string QuantityWriter::Quantity(const FieldRule& field) {
  if (field.unit->name == "condition") {
    return InQuotes(InOrder({"(", Formula(2), ")", dice_.Pick({" > ", " < ", " == "}), Term()}));
  }
  if (!dice_.Percent(15)) return Scalar(field);
  features_.insert("range");
  return InOrder({"[", Scalar(field), ",", Scalar(field), "]"});
}

std::string QuantityWriter::Scalar(const FieldRule& field) {
  const Unit& unit = *field.unit;
  // Any formula would soon meet an object's "max".
  if (unit.name == "count") return Number(field, 0, 2);
  // In brackets, a lone number is clamped to the bounds and not refused.
  if (dice_.Percent(25)) return InQuotes(InOrder({"(", Formula(3), ")"}));
  if (unit.words.empty()) return Number(field, -2, dice_.Percent(50) ? 4 : 200);
  const auto [word, value] = dice_.Pick(unit.words);
  if (dice_.Percent(60)) return Number(field, -value / 4, value);
  features_.insert(InOrder({unit.name, " ", word}));
  return InQuotes(word);
}

std::string QuantityWriter::Formula(int depth) {
  if (depth == 0) return Term();
  switch (dice_.Below(6)) {
    case 0:
      return InOrder({"(", Noted(dice_.Pick(kUnaryFunctions)), "(", Formula(depth - 1), "))"});
    case 1:
      return InOrder({Noted(dice_.Pick(kBinaryFunctions)), "(", Formula(depth - 1), ", ",
                      Formula(depth - 1), ")"});
    case 2:
    case 3:
      return InOrder({"(", Formula(depth - 1), " ", Noted(dice_.Pick(kOperators)), " ",
                      Formula(depth - 1), ")"});
    default:
      return Term();
  }
}

std::string QuantityWriter::Term() {
  switch (dice_.Below(10)) {
    case 0:
      return InOrder({Noted("count"), "(", dice_.Pick(words_.tags), ")"});
    case 1:
    case 2: {
      const bool is_bound = !words_.objects.empty() && dice_.Percent(70);
      return InOrder({dice_.Pick(is_bound ? words_.objects : words_.tags), ".",
                      Noted(dice_.Pick(kPropertyNames))});
    }
    case 3:
      return dice_.Pick({"0", "0.0003", "0.5", "1", "30000", "2000000000", "99999999999999999999"});
    case 4:
    case 5:
      return std::to_string(dice_.Below(100));
    default:
      return Noted(dice_.Pick(words_.numbers));
  }
}

std::string QuantityWriter::Noted(std::string sign) {
  features_.insert("formula " + sign);
  return sign;
}

}  // namespace odeon::arcade
