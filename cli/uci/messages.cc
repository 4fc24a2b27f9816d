#include "odeon/cli/uci/messages.h"

#include <absl/algorithm/container.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "odeon/engine/nearest.h"

namespace odeon::cli::uci {
namespace {

using Span = std::span<const std::string>;

// The number that follows `key`.
template <class Number>
std::optional<Number> NumberAfter(Span words, std::string_view key) {
  const auto at = std::ranges::find(words, key);
  Number number = 0;
  if (words.end() - at < 2 || !absl::SimpleAtoi(at[1], &number)) return std::nullopt;
  return number;
}

// The words after the first, up to `end`.
std::string Phrase(Span words, std::string_view end) {
  return fmt::to_string(
      fmt::join(words.begin() + 1, std::find(words.begin() + 1, words.end(), end), " "));
}

std::string ScoreIn(Span words) {
  if (const auto moves = NumberAfter<int32_t>(words, "mate")) {
    return fmt::format("{}M{}", *moves > 0 ? '+' : '-', std::abs(int64_t{*moves}));
  }
  const auto centipawns = NumberAfter<int32_t>(words, "cp");
  if (!centipawns) return "";
  return *centipawns == 0 ? "0.00" : fmt::format("{:+.2f}", *centipawns / 100.0);
}

}  // namespace

Words WordsOf(const std::string& line) {
  constexpr auto kCommands = std::to_array<std::string_view>(
      {"id", "uciok", "readyok", "bestmove", "copyprotection", "registration", "info", "option"});
  Words words = absl::StrSplit(line, absl::ByAnyChar(" \t\v\f"), absl::SkipEmpty());
  words.erase(words.begin(), std::ranges::find_first_of(words, kCommands));
  return words;
}

Option Option::Parse(Span words) {
  const Span rest(std::ranges::find(words, "type"), words.end());
  if (rest.size() < 2 || words.front() != "name") return {};
  Option option{.name = Phrase(words, "type"),
                .type = rest[1],
                .min = NumberAfter<int64_t>(rest, "min"),
                .max = NumberAfter<int64_t>(rest, "max")};
  for (size_t i = 0; i < rest.size(); ++i) {
    if (rest[i] == "var") option.choices.push_back(Phrase(rest.subspan(i), "var"));
  }
  return option;
}

absl::StatusOr<std::string> Option::Command(const std::string& value) const {
  const auto must_be = [&](const std::string& what) {
    return absl::InvalidArgumentError(
        fmt::format("the option {} must be {}, not {}", Quoted(name), what, Quoted(value)));
  };
  const auto command = [&](const std::string& word) {
    return fmt::format("setoption name {} value {}", name, word);
  };
  if (type == "button") return "setoption name " + name;
  if (value.find_first_of("\r\n") != std::string::npos) return must_be("on one line");
  if (type == "spin") {
    const int64_t least = min.value_or(std::numeric_limits<int64_t>::min());
    const int64_t most = max.value_or(std::numeric_limits<int64_t>::max());
    int64_t number = 0;
    if (absl::SimpleAtoi(value, &number) && least <= number && number <= most) {
      return command(std::to_string(number));
    }
    return must_be(min && max ? fmt::format("a whole number from {} to {}", least, most)
                              : "a whole number in its range");
  }
  if (type == "string") return command(value.empty() ? "<empty>" : value);
  const Words allowed = type == "check" ? Words{"true", "false"} : choices;
  if (allowed.empty()) return command(value);
  for (const std::string& word : allowed) {
    if (absl::EqualsIgnoreCase(word, value)) return command(word);
  }
  return must_be(fmt::to_string(fmt::join(allowed, " or ")));
}

void Evaluation::Hear(Span words) {
  words = {words.begin(), std::ranges::find(words, "string")};
  if (NumberAfter<int32_t>(words, "multipv").value_or(1) > 1) return;
  if (const auto depth = NumberAfter<uint32_t>(words, "depth")) {
    last_depth_ = std::to_string(*depth);
  }
  std::string score = ScoreIn({std::ranges::find(words, "score"), words.end()});
  // A bound comes from a pass that is not finished, and says less than the last that is.
  const bool exact =
      !absl::c_linear_search(words, "lowerbound") && !absl::c_linear_search(words, "upperbound");
  if (score.empty() || (exact_ && !exact)) return;
  score_ = std::move(score);
  exact_ = exact;
  score_depth_ = last_depth_;
}

}  // namespace odeon::cli::uci
