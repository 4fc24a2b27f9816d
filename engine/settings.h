#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "odeon/engine/domain.h"
#include "odeon/engine/schema.h"

namespace odeon {

// A setting that a user gave is wrong. A game may throw it while it is being declared.
class SettingError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

// Matches the settings that a user gave with those that a game declares, noting each in the schema.
// Throws SettingError.
class SettingsReader {
 public:
  static constexpr size_t kMaxTextBytes = 1024;
  static constexpr int kWholeShare = 1'000'000;

  SettingsReader(const Settings& given, Schema& schema) : given_(given), schema_(schema) {}

  int Number(std::string name, int fallback, Range range, std::string help);
  // A share from 0 to 1, written as in "0.25", in millionths.
  int Share(std::string name, int fallback, std::string help);
  // The index of the chosen word. The first is the default.
  int Word(std::string name, const std::vector<std::string>& words, std::string help);
  std::string Text(std::string name, std::string fallback, std::string help);

  void RejectUndeclared() const;

 private:
  SettingSchema& Declare(SettingSchema setting);
  [[noreturn]] void Reject(const SettingSchema& setting) const;

  const Settings& given_;
  Schema& schema_;
};

}  // namespace odeon
