#include "odeon/engine/settings.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "odeon/engine/nearest.h"

namespace odeon {

SettingSchema& SettingsReader::Declare(SettingSchema setting) {
  const auto given = given_.find(setting.name);
  setting.value = given == given_.end() ? setting.fallback : given->second;
  return schema_.settings.emplace_back(std::move(setting));
}

void SettingsReader::Reject(const SettingSchema& setting) const {
  throw SettingError(fmt::format("{}: {} must be {}, not {}", schema_.name, setting.name,
                                 setting.allowed, Quoted(setting.value)));
}

int SettingsReader::Number(std::string name, int fallback, Range range, std::string help) {
  SettingSchema& setting =
      Declare({std::move(name), std::move(help), fmt::format("{} to {}", range.min, range.max),
               std::to_string(fallback)});
  int number = 0;
  if (!absl::SimpleAtoi(setting.value, &number) || number < range.min || number > range.max) {
    Reject(setting);
  }
  setting.value = std::to_string(number);
  return number;
}

int SettingsReader::Share(std::string name, int fallback, std::string help) {
  const auto text = [](int share) { return fmt::format("{:g}", 1.0 * share / kWholeShare); };
  SettingSchema& setting = Declare({std::move(name), std::move(help), "0 to 1", text(fallback)});
  double number = 0;
  if (!absl::SimpleAtod(setting.value, &number) || !(number >= 0) || number > 1) Reject(setting);
  const auto share = static_cast<int>(std::lround(number * kWholeShare));
  setting.value = text(share);
  return share;
}

int SettingsReader::Word(std::string name, const std::vector<std::string>& words,
                         std::string help) {
  SettingSchema& setting = Declare({std::move(name), std::move(help),
                                    fmt::format("one of {}", fmt::join(words, ", ")), words.at(0)});
  const auto word = std::ranges::find_if(
      words, [&](const std::string& each) { return absl::EqualsIgnoreCase(each, setting.value); });
  if (word == words.end()) Reject(setting);
  setting.value = *word;
  return static_cast<int>(word - words.begin());
}

std::string SettingsReader::Text(std::string name, std::string fallback, std::string help) {
  const SettingSchema& setting =
      Declare({std::move(name), std::move(help),
               fmt::format("text of at most {} bytes", kMaxTextBytes), std::move(fallback)});
  if (setting.value.size() > kMaxTextBytes) Reject(setting);
  return setting.value;
}

void SettingsReader::RejectUndeclared() const {
  std::vector<std::string> known;
  known.reserve(schema_.settings.size());
  for (const SettingSchema& setting : schema_.settings) known.push_back(setting.name);
  for (const auto& [name, value] : given_) {
    if (std::ranges::find(known, name) != known.end()) continue;
    throw SettingError(fmt::format("{}: {}", schema_.name, UnknownName("setting", name, known)));
  }
}

}  // namespace odeon
