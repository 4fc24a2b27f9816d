#include "odeon/cli/settings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <vector>

#include "odeon/cli/toml_value.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {
namespace {

struct Setting {
  std::string origin;  // For a message.
  std::vector<std::string> words;
};

// By flag.
using SettingsRead = std::map<std::string, Setting>;

bool IsSetting(const Parameter& parameter) { return parameter.name.starts_with("--"); }

absl::Status BadSetting(const std::string& origin, const std::string& what) {
  return absl::InvalidArgumentError(origin + " " + what);
}

absl::StatusOr<SettingsRead> ReadFile(const Usage& usage, const std::string& path) {
  const absl::StatusOr<TomlValue> file = TomlValue::Read(path);
  if (!file.ok()) return absl::InvalidArgumentError(file.status().message());
  std::vector<std::string> keys;
  for (const Parameter& each : usage.parameters) {
    if (IsSetting(each) && each.name != "--config") keys.push_back(each.name.substr(2));
  }
  SettingsRead settings;
  for (const TomlValue& value : file->items) {
    const std::string line = fmt::format("{}:{}:", path, value.line);
    const std::string key = absl::StrReplaceAll(absl::AsciiStrToLower(value.key), {{"_", "-"}});
    if (std::ranges::find(keys, key) == keys.end()) {
      return BadSetting(line, UnknownName("setting", value.key, keys));
    }
    const auto [entry, is_new] = settings.try_emplace("--" + key);
    Setting& setting = entry->second;
    setting.origin = fmt::format("{} {}", line, value.key);
    if (!is_new) return BadSetting(setting.origin, "is given twice");
    const bool is_list = value.kind == TomlValue::Kind::kList;
    for (const TomlValue& each : is_list ? value.items : std::vector{value}) {
      if (!each.is_plain()) return BadSetting(setting.origin, "cannot be " + each.Described());
      setting.words.push_back(each.text);
    }
  }
  return settings;
}

absl::Status TakeSetting(const Parameter& flag, const Setting& setting) {
  if (setting.words.size() != 1 && !flag.repeated) {
    return BadSetting(setting.origin, "takes one value");
  }
  for (std::string word : setting.words) {
    bool on = false;
    const bool is_truth = absl::SimpleAtob(word, &on);
    if (flag.value.empty()) {
      if (!is_truth) {
        return BadSetting(setting.origin, "must be true or false, not " + Quoted(word));
      }
      if (!on) continue;
      word = "true";
    } else if (flag.value == "yes|no" && is_truth) {
      word = on ? "yes" : "no";
    }
    const absl::Status read = flag.read(word);
    if (!read.ok()) return BadSetting(setting.origin, std::string(read.message()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadSettings(const Usage& usage, const std::set<std::string>& given,
                          const std::string& path) {
  absl::StatusOr<SettingsRead> settings = path.empty() ? SettingsRead() : ReadFile(usage, path);
  if (!settings.ok()) return settings.status();
  for (const Parameter& flag : usage.parameters) {
    if (!IsSetting(flag) || given.contains(flag.name)) continue;
    const std::string variable =
        "ODEON_" + absl::StrReplaceAll(absl::AsciiStrToUpper(flag.name.substr(2)), {{"-", "_"}});
    if (const char* value = std::getenv(variable.c_str()); value != nullptr && *value != '\0') {
      Setting& setting = (*settings)[flag.name] = {variable, {value}};
      if (flag.repeated) {
        setting.words = absl::StrSplit(value, absl::ByAnyChar(", "), absl::SkipEmpty());
      }
    }
    const auto found = settings->find(flag.name);
    if (found == settings->end()) continue;
    if (absl::Status taken = TakeSetting(flag, found->second); !taken.ok()) return taken;
  }
  return absl::OkStatus();
}

}  // namespace odeon::cli
