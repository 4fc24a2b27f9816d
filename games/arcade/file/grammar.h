#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// All that a game's file may say. The reader, the JSON Schema and the reference follow this table.

namespace odeon::arcade {

// What a quantity measures.
struct Unit {
  std::string_view name;
  std::string_view measure;
  double min = 0;
  double max = 0;
  std::vector<std::pair<std::string_view, double>> words;
};

struct FieldRule {
  enum class Type : uint8_t { kText, kName, kFlag, kWhole, kNumber, kQuantity, kWord, kRecord };
  // One item may stand for a list of one. A map's keys are names.
  enum class Many : uint8_t { kOne, kList, kMap };

  FieldRule Or(std::string_view json) && {
    fallback = json;
    return std::move(*this);
  }
  FieldRule Required() && {
    required = true;
    return std::move(*this);
  }
  FieldRule List(int items) && {
    many = Many::kList;
    most = items;
    return std::move(*this);
  }
  FieldRule Map(int items) && {
    many = Many::kMap;
    most = items;
    return std::move(*this);
  }

  std::string_view name;
  Type type = Type::kText;
  std::string_view help;
  double min = 0;  // For a number; and `max` for the bytes of a text.
  double max = 0;
  const Unit* unit = nullptr;
  std::vector<std::string_view> words;
  std::string_view record;
  std::string_view fallback;  // As JSON.
  bool required = false;
  Many many = Many::kOne;
  int most = 1;
};

struct RecordRule {
  std::string_view name;
  std::string_view help;
  std::vector<FieldRule> fields;
  // The field that a bare number or text stands for.
  std::string_view shorthand;
  // If there are any, the key "type" names one, whose fields are added.
  std::vector<RecordRule> types;
};

// The whole file's comes first.
const std::vector<RecordRule>& RecordRules();
const RecordRule& RecordRuleOf(std::string_view name);
const std::vector<const Unit*>& Units();

// A key or a word without what does not matter in it: letter case, spaces, "_" and "-".
std::string Folded(std::string_view word);

}  // namespace odeon::arcade
