#include "odeon/cli/quantities.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace odeon::cli {
namespace {

using std::chrono::microseconds;

struct Unit {
  const char* name;
  int64_t worth;
};

// Of units that are worth the same, the first is printed.
constexpr auto kTimes = std::to_array<Unit>({{"us", 1},
                                             {"ms", 1'000},
                                             {"s", 1'000'000},
                                             {"", 1'000'000},
                                             {"m", 60'000'000},
                                             {"min", 60'000'000},
                                             {"h", 3'600'000'000},
                                             {"d", 86'400'000'000}});
constexpr auto kSizes = std::to_array<Unit>({{"", 1},
                                             {"B", 1},
                                             {"KiB", 1L << 10},
                                             {"K", 1L << 10},
                                             {"KB", 1'000},
                                             {"MiB", 1L << 20},
                                             {"M", 1L << 20},
                                             {"MB", 1'000'000},
                                             {"GiB", 1L << 30},
                                             {"G", 1L << 30},
                                             {"GB", 1'000'000'000},
                                             {"TiB", 1L << 40},
                                             {"T", 1L << 40},
                                             {"TB", 1'000'000'000'000}});

std::optional<int64_t> Parse(std::string_view word, std::span<const Unit> units) {
  const size_t digits = std::min(word.find_first_not_of("0123456789."), word.size());
  const std::string name(absl::StripAsciiWhitespace(std::string(word.substr(digits))));
  const auto unit = std::ranges::find_if(
      units, [&](const Unit& each) { return absl::EqualsIgnoreCase(each.name, name); });
  double number = 0;
  if (unit == units.end() || !absl::SimpleAtod(std::string(word.substr(0, digits)), &number)) {
    return std::nullopt;
  }
  const double value = number * static_cast<double>(unit->worth);
  if (value > 0x1p62) return std::nullopt;
  // What is too small to count must not become zero, which is no limit.
  return std::max<int64_t>(std::llround(value), value > 0 ? 1 : 0);
}

std::string Spell(int64_t value, std::span<const Unit> units) {
  if (value == 0) return "0";
  Unit best = units.front();
  for (const Unit& unit : units) {
    if (unit.worth > best.worth && value % unit.worth == 0) best = unit;
  }
  return std::to_string(value / best.worth) + best.name;
}

}  // namespace

std::optional<microseconds> ParseTime(std::string_view word) {
  const std::optional<int64_t> micros = Parse(word, kTimes);
  return micros ? std::optional(microseconds(*micros)) : std::nullopt;
}

std::optional<int64_t> ParseSize(std::string_view word) { return Parse(word, kSizes); }

std::string TimeText(microseconds time) { return Spell(time.count(), kTimes); }

std::string SizeText(int64_t bytes) { return Spell(bytes, kSizes); }

Reader Time(microseconds& time, microseconds min, microseconds max) {
  return [&time, min, max](const std::string& word) {
    const std::optional<microseconds> read = ParseTime(word);
    if (!read || *read < min || *read > max) {
      return MustBe(
          fmt::format("a time from {} to {}, as in 1.5s or 10m", TimeText(min), TimeText(max)),
          word);
    }
    time = *read;
    return absl::OkStatus();
  };
}

Reader Millis(int64_t& millis, microseconds min, microseconds max) {
  return [&millis, min, max](const std::string& word) {
    microseconds time{};
    absl::Status read = Time(time, min, max)(word);
    if (read.ok()) millis = std::chrono::ceil<std::chrono::milliseconds>(time).count();
    return read;
  };
}

Reader Size(int64_t& bytes, int64_t min, int64_t max) {
  return [&bytes, min, max](const std::string& word) {
    const std::optional<int64_t> read = ParseSize(word);
    if (!read || *read < min || *read > max) {
      return MustBe(fmt::format("a size from {} to {}", SizeText(min), SizeText(max)), word);
    }
    bytes = *read;
    return absl::OkStatus();
  };
}

}  // namespace odeon::cli
