#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <string>
#include <vector>

namespace odeon::cli {

// A value of a TOML file, with its line.
struct TomlValue {
  enum class Kind : uint8_t { kText, kWhole, kReal, kFlag, kDate, kList, kTable };

  // The file's table. An error is FailedPrecondition, and begins with the path and any line.
  static absl::StatusOr<TomlValue> Read(const std::string& path);

  bool is_number() const { return kind == Kind::kWhole || kind == Kind::kReal; }
  bool is_plain() const { return kind < Kind::kDate; }
  // For a message, as in `"fast"`, `12` and `a table`.
  std::string Described() const;

  Kind kind = Kind::kTable;
  int64_t line = 1;
  std::string key;   // In its table.
  std::string text;  // Also of a number or a flag, as in "0.5" and "true".
  int64_t whole = 0;
  double real = 0;               // Also of a whole number.
  std::vector<TomlValue> items;  // Of a list or a table.
};

}  // namespace odeon::cli
