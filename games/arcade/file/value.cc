#include "odeon/games/arcade/file/value.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "odeon/engine/nearest.h"
#include "odeon/games/arcade/file/json_text.h"

namespace odeon::arcade {
namespace {

using nlohmann::json;

constexpr size_t kMostNameBytes = 40;

bool IsName(std::string_view text) {
  return !text.empty() && text.size() <= kMostNameBytes && absl::ascii_isalpha(text[0]) &&
         std::ranges::all_of(text, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

// Null if it has none.
const json* DefaultOf(const FieldRule& field) {
  static const std::map<std::string_view, json> defaults = [] {
    std::map<std::string_view, json> all;
    const auto add = [&](const RecordRule& rule) {
      for (const FieldRule& each : rule.fields) {
        if (!each.fallback.empty()) all[each.fallback] = json::parse(each.fallback);
      }
    };
    for (const RecordRule& rule : RecordRules()) {
      add(rule);
      std::ranges::for_each(rule.types, add);
    }
    return all;
  }();
  return field.fallback.empty() ? nullptr : &defaults.at(field.fallback);
}

// Each index is led by its length, so that [10] comes after [9].
std::string OrderOf(const Mistake& mistake) {
  std::string order;
  for (size_t i = 0; i < mistake.path.size(); ++i) {
    order += mistake.path[i];
    if (mistake.path[i] == '[') order += static_cast<char>(mistake.path.find(']', i) - i);
  }
  return order;
}

std::string Described(const json& value) {
  if (value.is_string()) return Quoted(value.get_ref<const std::string&>());
  if (value.is_array()) return "a list";
  return value.is_object() ? "an object" : value.dump();
}

}  // namespace

void Mistakes::Add(const std::string& path, const std::string& problem) {
  if (full_) return;
  const bool is_new = seen_.emplace(path, problem).second;
  // A repeat takes as long to find as a new one.
  full_ = is_new ? list_.size() == kMostMistakes : ++repeats_ > kMostMistakes;
  if (full_) {
    list_.push_back({"", "there are more mistakes than these"});
  } else if (is_new) {
    list_.push_back({path, problem});
  }
}

std::vector<Mistake> Mistakes::Take() && {
  std::ranges::stable_sort(list_.begin(), list_.end() - (full() ? 1 : 0), {}, OrderOf);
  return std::move(list_);
}

bool Mistakes::AffordsNearest(std::string_view word, std::span<const std::string> known) {
  constexpr size_t kMostWork = 10'000'000;
  constexpr size_t kOverhead = 8;
  for (const std::string& each : known) {
    nearest_work_ +=
        (std::min(word.size(), kMostNameBytes) + kOverhead) * (each.size() + kOverhead);
  }
  return nearest_work_ <= kMostWork;
}

void Value::ComplainOfWord(std::string_view word, std::string_view what,
                           std::span<const std::string> known) const {
  if (mistakes_->full()) return;
  constexpr size_t kMostListed = 12;
  const bool vowel = std::string_view("aeio").find(what[0]) != std::string_view::npos;
  std::string problem = fmt::format("{} is not {} {}", Quoted(word), vowel ? "an" : "a", what);
  std::vector<std::string> near;
  if (mistakes_->AffordsNearest(word, known)) near = Nearest(word, known);
  if (!near.empty()) {
    problem += fmt::format("; did you mean \"{}\"?", near[0]);
  } else if (!known.empty()) {
    problem += "; try " + absl::StrJoin(known.first(std::min(known.size(), kMostListed)), ", ");
    if (known.size() > kMostListed) problem += ", ...";
  }
  Complain(problem);
}

void Value::Expected(std::string_view what) const {
  if (json_ != nullptr) Complain(fmt::format("this must be {}, not {}", what, Described(*json_)));
}

Value Value::Inside(const json& json, const std::string& step) const {
  Value inside(&json, *rule_, Joined(path_, step), *mistakes_);
  inside.words_ = words_;
  return inside;
}

Value Value::As(const RecordRule& record, std::string_view field) const {
  Value same = *this;
  const auto found = std::ranges::find(record.fields, field, &FieldRule::name);
  if (found != record.fields.end()) same.words_ = &*found;
  return same;
}

const std::string* Value::AsText() const {
  return json_ == nullptr ? nullptr : json_->get_ptr<const std::string*>();
}

bool Value::Flag() const {
  if (json_ != nullptr && json_->is_boolean()) return json_->get<bool>();
  const std::string word = AsText() == nullptr ? "" : Folded(*AsText());
  if (word != "true" && word != "false") Expected("true or false");
  return word == "true";
}

Fixed Value::Number() const {
  const double min = rule_->min;
  const double max = rule_->max;
  double number = std::clamp<double>(0, min, max);
  if (double parsed = 0;
      AsText() != nullptr && absl::SimpleAtod(*AsText(), &parsed) && std::isfinite(parsed)) {
    number = parsed;
  } else if (json_ != nullptr && json_->is_number()) {
    number = json_->get<double>();
  } else if (json_ != nullptr && json_->is_boolean() && rule_->unit != nullptr) {
    number = json_->get<bool>() ? 1 : 0;
  } else {
    Expected(rule_->unit == nullptr ? "a number" : "a number, a word, a formula or [low, high]");
  }
  if (number < min || number > max) {
    Complain(fmt::format("{} is outside the bounds of {} to {}", number, min, max));
  } else if (rule_->type == FieldRule::Type::kWhole && number != std::floor(number)) {
    Expected("a whole number");
  }
  return std::llround(std::clamp(number, min, max) * kOne);
}

std::string Value::Text() const {
  const std::string* text = AsText();
  if (text == nullptr) {
    Expected("text in quotes");
  } else if (static_cast<double>(text->size()) > rule_->max) {
    Complain(fmt::format("this has {} bytes, and may have {}", text->size(), rule_->max));
  } else if (std::ranges::any_of(*text, absl::ascii_iscntrl)) {
    Complain("this must be one line, without control characters");
  } else {
    return *text;
  }
  return "";
}

std::string Value::NameOf(const std::string& text) const {
  std::string name(absl::StripAsciiWhitespace(text));
  absl::AsciiStrToLower(&name);
  if (IsName(name)) return name;
  Complain(fmt::format("{} is not a name: a letter, and then up to {} letters, digits and \"_\"",
                       Quoted(text), kMostNameBytes - 1));
  return "";
}

std::string Value::Name() const {
  if (AsText() != nullptr) return NameOf(*AsText());
  Expected("a name in quotes");
  return "";
}

int Value::Word() const {
  const std::vector<std::string_view>& words = rule_->words;
  if (AsText() == nullptr) {
    Expected(fmt::format("a word such as \"{}\"", words[0]));
    return 0;
  }
  const std::string folded = Folded(*AsText());
  const auto found = std::ranges::find(words, folded == "=" ? "==" : folded, Folded);
  if (found != words.end()) return static_cast<int>(found - words.begin());
  ComplainOfWord(*AsText(), fmt::format("value of \"{}\"", rule_->name),
                 std::vector<std::string>(words.begin(), words.end()));
  return 0;
}

std::vector<Value> Value::Items() const {
  if (json_ == nullptr) return {};
  if (!json_->is_array()) return {*this};
  if (std::ssize(*json_) > rule_->most) {
    Complain(fmt::format("this lists {}, and may list {}", json_->size(), rule_->most));
  }
  if (json_->empty() && rule_->required) Complain("this list must not be empty");
  std::vector<Value> items;
  for (int i = 0; i < std::min<int64_t>(std::ssize(*json_), rule_->most); ++i) {
    items.push_back(Inside((*json_)[i], fmt::format("[{}]", i)));
  }
  return items;
}

std::vector<Value> Value::AsRange() const {
  if (json_ == nullptr || !json_->is_array() || json_->size() != 2) return {};
  return {Inside((*json_)[0], "[0]"), Inside((*json_)[1], "[1]")};
}

std::vector<std::pair<std::string, Value>> Value::Entries() const {
  if (json_ == nullptr || !json_->is_object()) {
    Expected(R"(names with their values, as in {"name": 1})");
    return {};
  }
  std::map<std::string, Value> entries;
  for (const auto& [key, each] : json_->items()) {
    if (std::ssize(entries) == rule_->most || mistakes_->full()) {
      Complain(fmt::format("this names {}, and may name {}", json_->size(), rule_->most));
      break;
    }
    const Value value = Inside(each, KeyStep(key));
    const std::string name = value.NameOf(key);
    if (!name.empty() && !entries.emplace(name, value).second)
      value.Complain("this is given twice");
  }
  return {entries.begin(), entries.end()};
}

const RecordRule* Value::TypeOf(const RecordRule& family) const {
  std::vector<std::string> known;
  known.reserve(family.types.size());
  for (const RecordRule& each : family.types) known.emplace_back(each.name);
  for (const auto& [key, each] : json_->items()) {
    if (Folded(key) != "type") continue;
    const Value type = Inside(each, KeyStep(key));
    if (type.AsText() == nullptr) {
      type.Expected(fmt::format("a word such as \"{}\"", known[0]));
      return nullptr;
    }
    const auto found = std::ranges::find(known, Folded(*type.AsText()), Folded);
    if (found != known.end()) return &family.types[found - known.begin()];
    type.ComplainOfWord(*type.AsText(), fmt::format("type of {}", family.name), known);
    return nullptr;
  }
  Complain(fmt::format("this {} needs a \"type\": {}", family.name, absl::StrJoin(known, ", ")));
  return nullptr;
}

std::optional<Record> Value::Fields() const {
  if (json_ == nullptr || mistakes_->full()) return std::nullopt;
  const RecordRule& rule = RecordRuleOf(rule_->record);
  if (json_->is_primitive() && !json_->is_null() && !rule.shorthand.empty()) {
    Record record(*this, rule, rule.types.empty() ? nullptr : rule.types.data());
    record.given_.emplace_back(rule.shorthand,
                               Value(json_, *record.Find(rule.shorthand), path_, *mistakes_));
    return record;
  }
  if (!json_->is_object()) {
    Expected("an object in { }");
    return std::nullopt;
  }
  const RecordRule* type = rule.types.empty() ? nullptr : TypeOf(rule);
  if (type == nullptr && !rule.types.empty()) return std::nullopt;
  Record record(*this, rule, type);
  record.ReadKeys();
  return record;
}

Record::Record(Value value, const RecordRule& rule, const RecordRule* type)
    : value_(std::move(value)), rule_(&rule), type_(type) {}

std::vector<const FieldRule*> Record::AllFields() const {
  std::vector<const FieldRule*> all;
  for (const RecordRule* rule : {type_, rule_}) {
    if (rule == nullptr) continue;
    for (const FieldRule& field : rule->fields) all.push_back(&field);
  }
  return all;
}

const FieldRule* Record::Find(std::string_view field) const {
  for (const RecordRule* rule : {type_, rule_}) {
    if (rule == nullptr) continue;
    const auto found = std::ranges::find(rule->fields, field, &FieldRule::name);
    if (found != rule->fields.end()) return &*found;
  }
  return nullptr;
}

void Record::ReadKeys() {
  const std::vector<const FieldRule*> fields = AllFields();
  std::vector<std::string> known;
  known.reserve(fields.size());
  for (const FieldRule* field : fields) known.emplace_back(field->name);
  const std::string_view what = (type_ == nullptr ? rule_ : type_)->name;
  bool typed = type_ == nullptr;
  for (const auto& [key, json] : value_.json_->items()) {
    if (value_.mistakes_->full()) return;
    const std::string folded = Folded(key);
    if (folded == "type" && !std::exchange(typed, true)) continue;
    Value value = value_.Inside(json, KeyStep(key));
    const auto found = std::ranges::find(known, folded, Folded);
    if (found == known.end()) {
      value.ComplainOfWord(key, fmt::format("key of this {}", what), known);
    } else if (Has(*found)) {
      value.Complain("this is given twice");
    } else if (!json.is_null()) {
      value.rule_ = fields[found - known.begin()];
      given_.emplace_back(value.rule_->name, std::move(value));
    }
  }
  for (const FieldRule* field : fields) {
    if (field->required && !Has(field->name)) {
      Complain(fmt::format("this {} needs \"{}\"", what, field->name));
    }
  }
}

bool Record::Has(std::string_view field) const {
  return std::ranges::any_of(given_, [&](const auto& each) { return each.first == field; });
}

Value Record::operator[](std::string_view field) const {
  for (const auto& [name, value] : given_) {
    if (name == field) return value;
  }
  const FieldRule& rule = *Find(field);
  return {DefaultOf(rule), rule, Joined(value_.path_, KeyStep(field)), *value_.mistakes_};
}

}  // namespace odeon::arcade
