#include "odeon/engine/move_text.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "odeon/engine/nearest.h"

namespace odeon {
namespace {

constexpr size_t kMaxMoveBytes = 1024;

template <class Items>
std::vector<std::string> NamesOf(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

absl::StatusOr<int> Find(std::string_view what, std::string_view name,
                         std::span<const std::string> names) {
  const auto found = std::ranges::find_if(names, [&](const std::string& each) {
    return absl::EqualsIgnoreCase(each, {name.data(), name.size()});
  });
  if (found == names.end()) return absl::InvalidArgumentError(UnknownName(what, name, names));
  return static_cast<int>(found - names.begin());
}

std::span<const std::string> ValueNames(const Schema& schema, const DomainSchema& domain) {
  static const std::vector<std::string> flag_names = {"no", "yes"};
  if (domain.type == DomainSchema::Type::kFlag) return flag_names;
  return domain.type == DomainSchema::Type::kLink ? schema.kinds[domain.kind].names : domain.names;
}

absl::StatusOr<int32_t> ParseValue(const Schema& schema, const FieldSchema& choice,
                                   const std::string& text) {
  const DomainSchema& domain = choice.domain;
  if (const auto names = ValueNames(schema, domain); !names.empty()) {
    const absl::StatusOr<int> place = Find(choice.name, text, names);
    if (!place.ok()) return place.status();
    return static_cast<int32_t>(domain.min + *place);
  }
  double number = 0;
  if (absl::SimpleAtod(text, &number)) {
    number = std::ldexp(number, domain.fraction_bits);
    if (domain.fraction_bits != 0) number = std::round(number);
    if (number >= static_cast<double>(domain.min) && number <= static_cast<double>(domain.max) &&
        number == std::floor(number)) {
      return static_cast<int32_t>(number);
    }
  }
  return absl::InvalidArgumentError(fmt::format(
      "{} must be a number from {} to {}, not {}", choice.name,
      schema.ValueText(domain, domain.min), schema.ValueText(domain, domain.max), Quoted(text)));
}

absl::Status WrongChoices(const ActionSchema& action) {
  std::string usage = action.name;
  for (const FieldSchema& choice : action.choices) usage += " <" + choice.name + ">";
  return absl::InvalidArgumentError(fmt::format("the move must have the form \"{}\"", usage));
}

absl::StatusOr<std::vector<int32_t>> ParseValues(const Schema& schema, const ActionSchema& action,
                                                 std::span<const std::string> texts) {
  std::vector<int32_t> values;
  for (const std::string& text : texts) {
    const absl::StatusOr<int32_t> value = ParseValue(schema, action.choices[values.size()], text);
    if (!value.ok()) return value.status();
    values.push_back(*value);
  }
  return values;
}

}  // namespace

std::string MoveText(const Schema& schema, Move move) {
  const ActionSchema& action = schema.actions[schema.ActionOf(move)];
  const std::vector<int32_t> values = action.Decode(move);
  std::string text = action.name;
  for (size_t i = 0; i < values.size(); ++i) {
    text += ' ';
    text += schema.ValueText(action.choices[i].domain, values[i]);
  }
  return text;
}

absl::StatusOr<int> ParseAction(const Schema& schema, std::string_view name) {
  return Find("action", name, NamesOf(schema.actions));
}

absl::StatusOr<Move> ParseMove(const Schema& schema, std::string_view text) {
  if (text.size() > kMaxMoveBytes) return absl::InvalidArgumentError("the move is too long");
  std::vector<std::string> words =
      absl::StrSplit(std::string(text), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  if (words.empty()) return absl::InvalidArgumentError("the move is empty");
  absl::StatusOr<int> id = ParseAction(schema, words[0]);
  if (id.ok()) {
    words.erase(words.begin());
  } else if (schema.actions.size() == 1 && words.size() == schema.actions[0].choices.size()) {
    id = 0;
  } else {
    return id.status();
  }
  const ActionSchema& action = schema.actions[*id];
  if (words.size() != action.choices.size()) return WrongChoices(action);
  const absl::StatusOr<std::vector<int32_t>> values = ParseValues(schema, action, words);
  if (!values.ok()) return values.status();
  return action.Encode(*values);
}

absl::StatusOr<std::vector<int32_t>> ParseChoices(const Schema& schema, int action,
                                                  const std::map<std::string, std::string>& named) {
  const ActionSchema& found = schema.actions[action];
  std::vector<std::string> texts(named.size());
  for (const auto& [name, text] : named) {
    const absl::StatusOr<int> place = Find("choice", name, NamesOf(found.choices));
    if (!place.ok()) return place.status();
    if (*place >= std::ssize(texts) || texts.size() > found.choices.size()) {
      return WrongChoices(found);
    }
    texts[*place] = text;
  }
  return ParseValues(schema, found, texts);
}

absl::StatusOr<Move> ParseMove(const Schema& schema, std::string_view action,
                               const std::map<std::string, std::string>& named) {
  const absl::StatusOr<int> id = ParseAction(schema, action);
  if (!id.ok()) return id.status();
  const absl::StatusOr<std::vector<int32_t>> values = ParseChoices(schema, *id, named);
  if (!values.ok()) return values.status();
  const ActionSchema& found = schema.actions[*id];
  if (values->size() != found.choices.size()) return WrongChoices(found);
  return found.Encode(*values);
}

}  // namespace odeon
