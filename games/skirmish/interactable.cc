#include "odeon/games/skirmish/interactable.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>

#include "odeon/engine/nearest.h"
#include "odeon/engine/settings.h"

namespace odeon::skirmish {
namespace {

[[noreturn]] void Reject(const std::string& what) {
  throw SettingError("skirmish: interactables: " + what);
}

std::string Bare(absl::string_view text) { return std::string(absl::StripAsciiWhitespace(text)); }

int Number(const std::string& clause, const std::string& text, int least, int most) {
  int number = 0;
  if (absl::SimpleAtoi(text, &number) && number >= least && number <= most) return number;
  Reject(fmt::format("{} needs a whole number from {} to {}", Quoted(clause), least, most));
}

void Read(const std::string& clause, Interactable& into) {
  constexpr int kMost = Interactable::kMostAmount;
  const std::vector<std::string> words = {"health", "score", "attack", "resistance", "range",
                                          "turns",  "glyph", "stays",  "artefact"};
  const size_t mark = std::min(clause.find_first_of("=<>"), clause.size());
  const std::string word = absl::AsciiStrToLower(Bare(clause.substr(0, mark)));
  const std::string value = mark < clause.size() ? Bare(clause.substr(mark + 1)) : "";
  const auto place = std::ranges::find(words, word) - words.begin();
  if (place <= static_cast<int>(Stat::kResistance)) {
    const auto stat = static_cast<Stat>(place);
    const int number = Number(clause, value, -kMost, kMost);
    if (clause[mark] == '=') return into.effects.push_back({stat, number});
    into.conditions.push_back({stat, clause[mark] == '<', number});
  } else if (place == std::ssize(words)) {
    Reject(UnknownName("word", word, words));
  } else if (mark < clause.size() && clause[mark] != '=') {
    Reject(Quoted(clause) + " compares what is no stat of an avatar");
  } else if (word == "range") {
    into.range = Number(clause, value, 0, Interactable::kMostRange);
  } else if (word == "turns") {
    into.turns = Number(clause, value, 0, Interactable::kMostTurns);
  } else if (word == "glyph") {
    if (value.size() != 1 || !absl::ascii_isgraph(value[0])) Reject("a glyph is one character");
    into.glyph = value[0];
  } else if (mark < clause.size()) {
    Reject(fmt::format("{} takes no value", Quoted(word)));
  } else {
    into.used_up = false;
    if (word == "artefact") into.group = Interactable::Group::kArtefact;
  }
}

}  // namespace

std::vector<Interactable> ParseInteractables(std::string_view text) {
  const auto is_plain = [](char each) { return absl::ascii_isalnum(each) || each == '_'; };
  std::vector<Interactable> all;
  for (const auto part : absl::StrSplit(std::string(text), ';', absl::SkipWhitespace())) {
    const size_t colon = part.find(':');
    Interactable& each = all.emplace_back();
    each.name = absl::AsciiStrToLower(Bare(part.substr(0, colon)));
    if (colon == std::string::npos || each.name.empty() ||
        !std::ranges::all_of(each.name, is_plain)) {
      Reject(Quoted(Bare(part)) +
             R"( must begin with a word and a colon, as in "trap: health=-2")");
    }
    for (const auto clause : absl::StrSplit(part.substr(colon + 1), ',', absl::SkipWhitespace())) {
      Read(Bare(clause), each);
    }
  }
  return all;
}

}  // namespace odeon::skirmish
