#include "odeon/engine/move_text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "odeon/engine/nearest.h"
#include "odeon/engine/notation.h"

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

absl::StatusOr<int32_t> ParseValue(const Schema& schema, const FieldSchema& choice,
                                   const std::string& text) {
  const DomainSchema& domain = choice.domain;
  if (const auto names = schema.ValueNames(domain); !names.empty()) {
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

std::string FormOf(const ActionSchema& action) {
  std::string form = action.name;
  for (const FieldSchema& choice : action.choices) form += " <" + choice.name + ">";
  return form;
}

absl::Status WrongForm(std::span<const std::string> forms) {
  return absl::InvalidArgumentError(
      fmt::format("the move must have the form \"{}\"", fmt::join(forms, "\" or \"")));
}

absl::Status WrongChoices(const ActionSchema& action) { return WrongForm({{FormOf(action)}}); }

absl::Status WrongNotation(const Schema& schema) {
  std::vector<std::string> forms;
  forms.reserve(schema.actions.size());
  for (const ActionSchema& action : schema.actions) {
    forms.push_back(action.notation.empty()
                        ? FormOf(action)
                        : absl::StrReplaceAll(action.notation, {{"{", "<"}, {"}", ">"}}));
  }
  return WrongForm(forms);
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
  if (!action.notation.empty()) return WriteInNotation(schema, action, move);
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
  const std::string bare(absl::StripAsciiWhitespace({text.data(), text.size()}));
  bool has_notation = false;
  for (const ActionSchema& action : schema.actions) {
    if (action.notation.empty()) continue;
    has_notation = true;
    if (const std::optional<Move> move = ReadInNotation(schema, action, bare)) return *move;
  }
  std::vector<std::string> words =
      absl::StrSplit(bare, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  if (words.empty()) return absl::InvalidArgumentError("the move is empty");
  absl::StatusOr<int> id = ParseAction(schema, words[0]);
  if (id.ok()) {
    words.erase(words.begin());
  } else if (schema.actions.size() == 1 && words.size() == schema.actions[0].choices.size()) {
    id = 0;
  } else {
    return has_notation ? WrongNotation(schema) : id.status();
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
