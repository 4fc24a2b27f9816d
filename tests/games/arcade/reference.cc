// Prints docs/arcade-reference.md or docs/arcade.schema.json, whichever it is given the name of.

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <string>
#include <vector>

#include "odeon/games/arcade/file/grammar.h"
#include "odeon/games/arcade/game_file.h"

namespace odeon::arcade {
namespace {

using Type = FieldRule::Type;

std::string One(const FieldRule& field) {
  switch (field.type) {
    case Type::kText:
      return fmt::format("text of up to {} bytes", field.max);
    case Type::kName:
      return "name";
    case Type::kFlag:
      return "`true` or `false`";
    case Type::kWhole:
      return fmt::format("whole, {} to {}", field.min, field.max);
    case Type::kNumber:
      return fmt::format("{} to {}", field.min, field.max);
    case Type::kQuantity:
      return fmt::format("[{}](#quantities)", field.unit->name);
    case Type::kWord:
      return fmt::format("`{}`", fmt::join(field.words, "`, `"));
    case Type::kRecord:
      break;
  }
  return fmt::format("[{0}](#{0})", field.record);
}

void Print(const RecordRule& rule, std::string_view heading) {
  fmt::print("\n{} {}\n\n{}\n", heading, rule.name, rule.help);
  if (!rule.types.empty())
    fmt::print("Its `type` is one of those below, which all have these keys.\n");
  fmt::print("\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n");
  for (const FieldRule& field : rule.fields) {
    std::string value = One(field);
    if (field.many == FieldRule::Many::kList)
      value += fmt::format("; a list of up to {}", field.most);
    if (field.many == FieldRule::Many::kMap)
      value += fmt::format("; up to {}, by name", field.most);
    std::string fallback = field.required ? "required" : "";
    if (!field.fallback.empty() && field.fallback != "{}")
      fallback = fmt::format("`{}`", field.fallback);
    fmt::print("| `{}` | {} | {} | {} |\n", field.name, value, fallback, field.help);
  }
  for (const RecordRule& type : rule.types) Print(type, "###");
}

void PrintReference() {
  fmt::print(
      "# Arcade reference\n\n"
      "Every key of a game's file. [Arcade games](arcade.md) says how they work together. This "
      "page "
      "and\n[the JSON Schema](arcade.schema.json) are generated from "
      "`games/arcade/file/grammar.cc`.\n\n"
      "## Quantities\n\n"
      "A quantity is a number, a word, a [formula](arcade.md#formulas), or a random range `[low, "
      "high]` of those.\n\n"
      "| Quantity | Measure | Bounds | Words |\n|---|---|---|---|\n");
  for (const Unit* unit : Units()) {
    std::vector<std::string> words;
    words.reserve(unit->words.size());
    for (const auto& [word, value] : unit->words)
      words.push_back(fmt::format("`{}` {}", word, value));
    fmt::print("| {} | {} | {} to {} | {} |\n", unit->name, unit->measure, unit->min, unit->max,
               absl::StrJoin(words, ", "));
  }
  for (const RecordRule& rule : RecordRules()) Print(rule, "##");
}

}  // namespace
}  // namespace odeon::arcade

int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]).ends_with(".json")) {
    fmt::print("{}", odeon::arcade::GameFileSchema());
  } else {
    odeon::arcade::PrintReference();
  }
}
