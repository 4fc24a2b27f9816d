#include "odeon/cli/tournaments/section.h"

#include <absl/algorithm/container.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "odeon/cli/layout.h"
#include "odeon/cli/quantities.h"
#include "odeon/engine/nearest.h"

namespace odeon::cli {
namespace {

using Kind = TomlValue::Kind;

}  // namespace

Section::Section(const TomlValue& table, std::string path, Mistakes& mistakes)
    : table_(&table), path_(std::move(path)), mistakes_(&mistakes) {
  mistakes.Mark(path_, {mistakes.file(), table.line});
  for (const TomlValue& item : table.items) {
    mistakes.Mark(PathOf(item.key), {mistakes.file(), item.line});
  }
}

std::string Section::PathOf(const std::string& key) const {
  return path_.empty() ? key : path_ + "." + key;
}

const TomlValue* Section::Find(const std::string& key) {
  if (!absl::c_linear_search(known_, key)) known_.push_back(key);
  const auto found = std::ranges::find(table_->items, key, &TomlValue::key);
  return found == table_->items.end() ? nullptr : &*found;
}

void Section::Require(const std::string& key, const std::string& example) {
  if (Find(key) == nullptr) Refuse(key, fmt::format("missing; write {} = {}", key, example));
}

void Section::Refuse(const std::string& key, const std::string& problem) {
  mistakes_->Add(PathOf(key), problem);
}

void Section::Expect(const std::string& key, const std::string& what) {
  Refuse(key, fmt::format("must be {}, not {}", what, Find(key)->Described()));
}

std::optional<std::string> Section::Text(const std::string& key) {
  const TomlValue* value = Find(key);
  if (value == nullptr) return std::nullopt;
  if (value->kind != Kind::kText) {
    Expect(key, "text in quotes");
  } else if (value->text.empty() || value->text.find('\0') != std::string::npos) {
    Refuse(key, value->text.empty() ? "must not be empty" : "must not hold a null character");
  } else {
    return value->text;
  }
  return std::nullopt;
}

std::optional<bool> Section::Flag(const std::string& key) {
  const TomlValue* value = Find(key);
  if (value == nullptr) return std::nullopt;
  if (value->kind == Kind::kFlag) return value->text == "true";
  Expect(key, "true or false, without quotes");
  return std::nullopt;
}

std::optional<int64_t> Section::Whole(const std::string& key, int64_t min, int64_t max) {
  const TomlValue* value = Find(key);
  if (value == nullptr) return std::nullopt;
  if (value->kind != Kind::kWhole || value->whole < min) {
    Expect(key, fmt::format("a whole number of at least {}", min));
  } else if (value->whole > max) {
    Expect(key, "at most " + Grouped(max));
  } else {
    return value->whole;
  }
  return std::nullopt;
}

std::optional<uint32_t> Section::Count(const std::string& key, int64_t min) {
  return Whole(key, min, std::numeric_limits<uint32_t>::max());
}

std::optional<double> Section::Real(const std::string& key) {
  const TomlValue* value = Find(key);
  if (value == nullptr) return std::nullopt;
  if (value->is_number() && std::isfinite(value->real)) return value->real;
  Expect(key, "a number");
  return std::nullopt;
}

std::optional<std::chrono::microseconds> Section::Time(const std::string& key, bool may_be_zero) {
  constexpr std::chrono::days kLongest(365);
  const TomlValue* value = Find(key);
  if (value == nullptr) return std::nullopt;
  const auto time = ParseTime(value->is_number() ? fmt::format("{:f}", value->real) : value->text);
  if (time && *time <= kLongest && (may_be_zero || time->count() > 0)) return time;
  Expect(key, fmt::format(R"(a time {}up to {}, as in 1.5, "500ms" or "10m")",
                          may_be_zero ? "" : "above 0 and ", TimeText(kLongest)));
  return std::nullopt;
}

std::optional<int> Section::Choice(const std::string& key, const std::vector<std::string>& words) {
  const std::optional<std::string> word = Text(key);
  if (!word) return std::nullopt;
  if (absl::c_linear_search(words, *word)) return std::ranges::find(words, *word) - words.begin();
  mistakes_->Add(Mistakes::Place{mistakes_->file(), Find(key)->line},
                 UnknownName(key, *word, words));
  return std::nullopt;
}

std::vector<std::string> Section::Texts(const std::string& key) {
  const TomlValue* value = Find(key);
  if (value == nullptr) return {};
  if (value->kind != Kind::kList) Expect(key, R"(a list, as in ["one", "two"])");
  std::vector<std::string> texts;
  for (size_t i = 0; value->kind == Kind::kList && i < value->items.size(); ++i) {
    const TomlValue& item = value->items[i];
    const Mistakes::Place place{mistakes_->file(), item.line};
    mistakes_->Mark(fmt::format("{}[{}]", PathOf(key), i), place);
    if (item.kind != Kind::kText || item.text.find('\0') != std::string::npos) {
      mistakes_->Add(place, key + ": must hold text in quotes, not " + item.Described());
    }
    texts.push_back(item.text);
  }
  return texts;
}

std::map<std::string, std::string> Section::Pairs(const std::string& key) {
  std::optional<Section> section = Table(key);
  if (!section) return {};
  std::map<std::string, std::string> pairs;
  for (const TomlValue& item : section->table_->items) {
    if (item.is_plain() && (item.key + item.text).find('\0') == std::string::npos) {
      pairs[item.key] = item.text;
    } else {
      section->Expect(item.key, "text, a number, true or false");
    }
  }
  return pairs;
}

std::optional<Section> Section::Table(const std::string& key) {
  const TomlValue* value = Find(key);
  if (value == nullptr) return std::nullopt;
  if (value->kind == Kind::kTable) return Section(*value, PathOf(key), *mistakes_);
  Expect(key, "a table, as in { key = value }");
  return std::nullopt;
}

void Section::Finish(const std::vector<std::string>& top_keys) {
  for (const TomlValue& item : table_->items) {
    if (absl::c_linear_search(known_, item.key)) continue;
    mistakes_->Add(Mistakes::Place{mistakes_->file(), item.line},
                   absl::c_linear_search(top_keys, item.key)
                       ? Quoted(item.key) + " belongs above the first line in square brackets"
                       : UnknownName("key", item.key, known_));
  }
}

}  // namespace odeon::cli
