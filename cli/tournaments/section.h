#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "odeon/cli/toml_value.h"
#include "odeon/cli/tournaments/mistakes.h"

namespace odeon::cli {

// Reads one table of a tournament's file by key, and marks where each part stands. A getter gives
// nothing for a key that is absent or wrong, and the latter is a mistake. It borrows its arguments.
class Section {
 public:
  Section(const TomlValue& table, std::string path, Mistakes& mistakes);

  const std::vector<std::string>& known() const { return known_; }

  // Null if it is absent.
  const TomlValue* Find(const std::string& key);
  void Require(const std::string& key, const std::string& example);
  void Refuse(const std::string& key, const std::string& problem);
  // "must be `what`, not" what it is.
  void Expect(const std::string& key, const std::string& what);

  std::optional<std::string> Text(const std::string& key);
  std::optional<bool> Flag(const std::string& key);
  std::optional<int64_t> Whole(const std::string& key, int64_t min, int64_t max);
  // One that the protocol holds in 32 bits, and whose limit the server knows.
  std::optional<uint32_t> Count(const std::string& key, int64_t min = 1);
  std::optional<double> Real(const std::string& key);
  // Seconds, or text with a unit.
  std::optional<std::chrono::microseconds> Time(const std::string& key, bool may_be_zero = false);
  // The place of its word among `words`.
  std::optional<int> Choice(const std::string& key, const std::vector<std::string>& words);
  std::vector<std::string> Texts(const std::string& key);
  // A table with any keys, whose values are text, numbers or flags.
  std::map<std::string, std::string> Pairs(const std::string& key);
  std::optional<Section> Table(const std::string& key);

  // Each key that was not asked for is a mistake. `top_keys` are those of the whole file.
  void Finish(const std::vector<std::string>& top_keys = {});

 private:
  std::string PathOf(const std::string& key) const;

  const TomlValue* table_;
  std::string path_;
  Mistakes* mistakes_;
  std::vector<std::string> known_;
};

}  // namespace odeon::cli
