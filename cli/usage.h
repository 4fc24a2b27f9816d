#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/schema.h"

namespace odeon::cli {

// Checks one word of the command line and stores it. An error's message follows the parameter's
// name, as in "must be a whole number from 1 to 9".
using Reader = std::function<absl::Status(const std::string& word)>;

struct Parameter {
  std::string name;   // "--count" for a flag, or "GAME" for an argument.
  std::string value;  // What a flag's value is called. A flag without one is a switch.
  std::string help;   // Without it the parameter is accepted but not shown.
  Reader read;
  bool required = false;
  bool repeated = false;    // An argument that takes all the remaining words, or a list setting.
  std::string environment;  // The variable that stands in for a flag.
};

// What one command takes, in the order of its help.
struct Usage {
  std::vector<Parameter> parameters;
  std::string details;
  std::vector<std::string> examples;  // Without the program's name.
  // If set, flags may also come from the environment, and from the file that it names once they are
  // read.
  const std::string* settings_file = nullptr;

  void Add(Parameter parameter) { parameters.push_back(std::move(parameter)); }
  // Those that the help shows, and --help.
  std::vector<std::string> Flags() const;
};

// For a reader: "must be `what`, not `word`".
absl::Status MustBe(std::string_view what, std::string_view word);

// Turns the NotFound of an unknown name into wrong usage.
absl::Status AsUsageIfUnknown(const absl::Status& status);

// Each of these borrows the variable that it fills.
Reader Switch(bool& on);
Reader Text(std::string& text);
// For text that goes to a server.
Reader Utf8(Reader next);
Reader Texts(std::vector<std::string>& texts);
Reader OneOf(std::string& word, std::vector<std::string> words);
Reader HostAndPort(std::string& address);
Reader KeyAndValue(Settings& settings);
Reader MatchIds(std::function<void(const std::string&)> store);
Reader WholeNumber(uint64_t min, uint64_t max, std::function<void(uint64_t)> store);

template <class T>
Reader Number(T& number, uint64_t min, uint64_t max) {
  return WholeNumber(min, max, [&number](uint64_t value) { number = static_cast<T>(value); });
}
template <class T>
Reader Number(std::optional<T>& number, uint64_t min, uint64_t max) {
  return WholeNumber(min, max, [&number](uint64_t value) { number = static_cast<T>(value); });
}

// The most that a --count can be.
inline constexpr uint64_t kMaxCount = 1'000'000'000'000;

// "ID...", of matches.
Parameter IdsArgument(std::vector<std::string>& ids, std::string help, bool required);
Parameter SeedFlag(std::optional<uint64_t>& seed, std::string help);

}  // namespace odeon::cli
