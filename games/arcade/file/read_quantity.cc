#include "odeon/games/arcade/file/read_quantity.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "odeon/engine/nearest.h"

namespace odeon::arcade {
namespace {

using Code = Operation::Code;

struct Infix {
  std::string_view sign;
  int strength;
  Code code;
};
constexpr int kNotStrength = 3;
constexpr int kComparisonStrength = 4;
constexpr int kNegationStrength = 7;
// Longer signs come before their beginnings.
constexpr std::array<Infix, 16> kInfixes = {{{"or", 1, Code::kOr},
                                             {"||", 1, Code::kOr},
                                             {"and", 2, Code::kAnd},
                                             {"&&", 2, Code::kAnd},
                                             {"<=", 4, Code::kAtMost},
                                             {">=", 4, Code::kAtLeast},
                                             {"==", 4, Code::kEqual},
                                             {"!=", 4, Code::kUnequal},
                                             {"=", 4, Code::kEqual},
                                             {"<", 4, Code::kLess},
                                             {">", 4, Code::kGreater},
                                             {"+", 5, Code::kAdd},
                                             {"-", 5, Code::kSubtract},
                                             {"*", 6, Code::kMultiply},
                                             {"/", 6, Code::kDivide},
                                             {"%", 6, Code::kRemainder}}};

constexpr std::array<std::pair<std::string_view, Code>, 11> kFunctions = {
    {{"count", Code::kCount},
     {"abs", Code::kAbs},
     {"sign", Code::kSign},
     {"floor", Code::kFloor},
     {"round", Code::kRound},
     {"sqrt", Code::kSqrt},
     {"sin", Code::kSin},
     {"cos", Code::kCos},
     {"min", Code::kMin},
     {"max", Code::kMax},
     {"random", Code::kRandom}}};

bool IsWordCharacter(char c) { return absl::ascii_isalnum(c) || c == '_'; }

// Turns a formula into operations, by precedence climbing. An unknown name is reported and passed
// over; anything else that is wrong ends it.
class Parser {
 public:
  Parser(const Value& value, const Scope& scope, std::vector<Operation>& out)
      : text_(absl::AsciiStrToLower(*value.AsText())),
        rest_(text_),
        value_(value),
        scope_(scope),
        out_(out) {}

  void Parse() {
    Expression(0);
    SkipSpaces();
    if (!rest_.empty()) Fail("an operator");
  }

 private:
  void SkipSpaces() {
    while (!rest_.empty() && absl::ascii_isspace(rest_[0])) rest_.remove_prefix(1);
  }
  bool Sees(std::string_view sign) {
    SkipSpaces();
    if (!rest_.starts_with(sign)) return false;
    return !IsWordCharacter(sign[0]) || rest_ == sign || !IsWordCharacter(rest_[sign.size()]);
  }
  bool Take(std::string_view sign) {
    if (!Sees(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }
  void Expect(std::string_view sign) {
    if (!Take(sign)) Fail(Quoted(sign));
  }
  void Fail(std::string_view expected) {
    if (!std::exchange(failed_, true)) {
      value_.Complain(fmt::format("the formula {} needs {} {}", Quoted(*value_.AsText()), expected,
                                  rest_.empty() ? "at its end" : "before " + Quoted(rest_)));
    }
    rest_ = {};
  }
  template <class Test>
  std::string TakeWhile(const Test& test) {
    SkipSpaces();
    const std::string_view run =
        rest_.substr(0, std::ranges::find_if_not(rest_, test) - rest_.begin());
    rest_.remove_prefix(run.size());
    return std::string(run);
  }
  std::string Name() {
    std::string name = TakeWhile(IsWordCharacter);
    if (name.empty()) Fail("a number or a name");
    return name;
  }

  void Expression(int least_strength) {
    Operand();
    for (bool compared = false;;) {
      const auto* infix =
          std::ranges::find_if(kInfixes, [&](Infix each) { return Sees(each.sign); });
      if (infix == kInfixes.end() || infix->strength < least_strength) return;
      if (infix->strength == kComparisonStrength && std::exchange(compared, true)) {
        return Fail("\"and\" between its comparisons");
      }
      Take(infix->sign);
      Expression(infix->strength + 1);
      out_.push_back({infix->code});
    }
  }

  void Operand() {
    if (Take("-")) {
      Expression(kNegationStrength);
      out_.push_back({Code::kNegate});
    } else if (Take("+")) {
      Expression(kNegationStrength);
    } else if (Take("not") || Take("!")) {
      Expression(kNotStrength);
      out_.push_back({Code::kNot});
    } else if (Take("(")) {
      Expression(0);
      Expect(")");
    } else if (!rest_.empty() && (absl::ascii_isdigit(rest_[0]) || rest_[0] == '.')) {
      Number();
    } else if (const std::string name = Name(); Take("(")) {
      Call(name);
    } else {
      out_.push_back(Take(".") ? scope_.MemberOf(name, Name(), value_)
                               : scope_.TermOf(name, value_));
    }
  }

  void Number() {
    const std::string_view start = rest_;
    const std::string digits = TakeWhile([](char c) { return absl::ascii_isdigit(c) || c == '.'; });
    double number = 0;
    if (!absl::SimpleAtod(digits, &number)) {
      rest_ = start;
      return Fail("a number or a name");
    }
    out_.push_back({.value = std::llround(std::min<double>(number * kOne, kMostFixed))});
  }

  void Call(const std::string& name) {
    const auto* found = std::ranges::find(kFunctions, name, [](auto each) { return each.first; });
    if (found == kFunctions.end()) {
      std::vector<std::string> known;
      known.reserve(kFunctions.size());
      for (const auto& function : kFunctions) known.emplace_back(function.first);
      value_.ComplainOfWord(name, "function", known);
      failed_ = true;
      return Fail("");
    }
    Operation call{found->second};
    if (call.code == Code::kCount) {
      call.value = static_cast<int64_t>(scope_.TargetOf(Name(), value_, Scope::kObjects).kinds);
    } else {
      Expression(0);
    }
    if (call.code >= Code::kAdd) {
      Expect(",");
      Expression(0);
    }
    Expect(")");
    out_.push_back(call);
  }

  std::string text_;
  std::string_view rest_;
  const Value& value_;
  const Scope& scope_;
  std::vector<Operation>& out_;
  bool failed_ = false;
};

// For text such as "very fast", which is no formula. False for any other.
bool ReadPhrase(const Value& value, std::vector<Operation>& out) {
  const std::string text = absl::AsciiStrToLower(absl::StripAsciiWhitespace(*value.AsText()));
  const Unit& unit = value.unit();
  if (unit.words.empty() || text.empty() || text[0] == '-') return false;
  std::vector<std::string> known;
  for (const auto& [word, number] : unit.words) {
    known.emplace_back(word);
    if (word.find(' ') == std::string_view::npos || Folded(word) != Folded(text)) continue;
    out.push_back({.value = std::llround(number * kOne)});
    return true;
  }
  const bool is_two_words =
      std::ranges::count(text, ' ') == 1 && !text.starts_with("not ") &&
      std::ranges::all_of(text, [](char c) { return absl::ascii_isalpha(c) || c == ' '; });
  if (is_two_words) value.ComplainOfWord(text, unit.name, known);
  return is_two_words;
}

void ReadScalar(const Value& value, const Scope& scope, std::vector<Operation>& out) {
  const std::string* text = value.AsText();
  if (double number = 0; text == nullptr || absl::SimpleAtod(*text, &number)) {
    out.push_back({.value = value.Number()});
  } else if (text->size() > kMostFormulaBytes) {
    value.Complain(fmt::format("a formula may have {} bytes", kMostFormulaBytes));
  } else if (!ReadPhrase(value, out)) {
    Parser(value, scope, out).Parse();
  }
}

}  // namespace

Quantity ReadQuantity(const Value& value, const Scope& scope, Draw draw) {
  if (!value) return {};
  Quantity quantity{.min = std::llround(value.rule().min * kOne),
                    .max = std::llround(value.rule().max * kOne)};
  const std::vector<Value> ends = value.AsRange();
  if (ends.empty()) {
    ReadScalar(value, scope, quantity.operations);
    return quantity;
  }
  for (const Value& end : ends) ReadScalar(end, scope, quantity.operations);
  const bool kept = draw == Draw::kOnceForEachObject && scope.kind >= 0;
  quantity.operations.push_back(
      kept ? Operation{.code = Code::kKeptRandom, .index = scope.NewSlots(1)}
           : Operation{Code::kRandom});
  return quantity;
}

Quantity ReadComparison(Operation left, const Record& record, const Scope& scope) {
  Quantity condition = ReadQuantity(record["value"], scope, Draw::kOnceForEachObject);
  condition.operations.insert(condition.operations.begin(), left);
  condition.operations.push_back(
      {static_cast<Code>(static_cast<int>(Code::kLess) + record["is"].Word())});
  return condition;
}

std::vector<Assignment> ReadPropertyChanges(const Value& map, Kinds kinds, const Scope& scope) {
  std::vector<Assignment> changes;
  for (const auto& [name, value] : map.Entries()) {
    const int property = scope.PropertyOf(name, kinds, value);
    // The property says which words there are: a speed can be "fast".
    const Value measured = property < kSeat ? value : value.As(RecordRuleOf("object"), name);
    Quantity quantity = ReadQuantity(measured, scope);
    if (property == kAge) value.Complain("an object's age cannot be changed");
    if (property >= 0) changes.push_back({property, std::move(quantity)});
  }
  std::ranges::sort(changes, {}, &Assignment::what);
  return changes;
}

}  // namespace odeon::arcade
