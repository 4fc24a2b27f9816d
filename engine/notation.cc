#include "odeon/engine/notation.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "odeon/engine/rule_error.h"

namespace odeon {
namespace {

// No number's text is longer.
constexpr size_t kMaxNumberBytes = 24;

// The start of a pattern: plain text, and then a choice unless that is all.
struct Piece {
  std::string_view text;
  std::optional<size_t> choice;  // The number of choices, where none has the name.
  std::string_view rest;
};

Piece FirstPiece(const ActionSchema& action, std::string_view pattern) {
  const size_t open = pattern.find('{');
  const size_t close = pattern.find('}', open);
  if (close == std::string_view::npos) return {.text = pattern};
  const std::string_view name = pattern.substr(open + 1, close - open - 1);
  const auto choice = std::ranges::find(action.choices, name, &FieldSchema::name);
  return {pattern.substr(0, open), choice - action.choices.begin(), pattern.substr(close + 1)};
}

std::string Spelling(const Schema& schema, const DomainSchema& domain, int32_t value) {
  if (domain.IsNone(value)) return "";
  return schema.ValueText(domain, value);
}

bool Consume(std::string_view& text, std::string_view start) {
  if (!absl::StartsWithIgnoreCase({text.data(), text.size()}, {start.data(), start.size()})) {
    return false;
  }
  text.remove_prefix(start.size());
  return true;
}

// The values with whose spelling `text` may start.
std::vector<int32_t> Candidates(const Schema& schema, const DomainSchema& domain,
                                std::string_view text) {
  std::vector<int32_t> values;
  if (!schema.ValueNames(domain).empty()) {
    for (int64_t value = domain.min; value <= domain.max; ++value) values.push_back(value);
    return values;
  }
  for (size_t size = 1; size <= std::min(text.size(), kMaxNumberBytes); ++size) {
    double number = 0;
    if (!absl::SimpleAtod(std::string(text.substr(0, size)), &number)) continue;
    number = std::ldexp(number, domain.fraction_bits);
    if (number >= static_cast<double>(domain.min) && number <= static_cast<double>(domain.max)) {
      values.push_back(static_cast<int32_t>(number));
    }
  }
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

bool Match(const Schema& schema, const ActionSchema& action, std::string_view pattern,
           std::string_view text, std::vector<int32_t>& values) {
  const Piece piece = FirstPiece(action, pattern);
  if (!Consume(text, piece.text)) return false;
  if (!piece.choice) return text.empty();
  const DomainSchema& domain = action.choices.at(*piece.choice).domain;
  for (const int32_t value : Candidates(schema, domain, text)) {
    std::string_view rest = text;
    values[*piece.choice] = value;
    if (Consume(rest, Spelling(schema, domain, value)) &&
        Match(schema, action, piece.rest, rest, values)) {
      return true;
    }
  }
  return false;
}

}  // namespace

void CheckNotation(const ActionSchema& action) {
  std::vector<int> uses(action.choices.size() + 1);
  for (Piece piece = FirstPiece(action, action.notation); piece.choice;
       piece = FirstPiece(action, piece.rest)) {
    ++uses[*piece.choice];
  }
  if (action.notation.empty() || uses.back() != 0 ||
      std::ranges::count(uses, 1) != std::ssize(action.choices)) {
    throw RuleError(fmt::format(
        R"(the notation "{}" must name each choice of "{}" once, in braces, and no other)",
        action.notation, action.name));
  }
}

std::string WriteInNotation(const Schema& schema, const ActionSchema& action, Move move) {
  const std::vector<int32_t> values = action.Decode(move);
  std::string text;
  for (Piece piece = FirstPiece(action, action.notation);; piece = FirstPiece(action, piece.rest)) {
    text += piece.text;
    if (!piece.choice) return text;
    text += Spelling(schema, action.choices.at(*piece.choice).domain, values[*piece.choice]);
  }
}

std::optional<Move> ReadInNotation(const Schema& schema, const ActionSchema& action,
                                   std::string_view text) {
  std::vector<int32_t> values(action.choices.size());
  if (!Match(schema, action, action.notation, text, values)) return std::nullopt;
  return action.Encode(values);
}

}  // namespace odeon
