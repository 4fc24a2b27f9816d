#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "odeon/games/arcade/file/grammar.h"
#include "odeon/games/arcade/file/read_quantity.h"
#include "odeon/games/arcade/game_file.h"

namespace odeon::arcade {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kNamePattern = "^[A-Za-z][A-Za-z0-9_]{0,39}$";

Json Bound(double number) {
  return number == std::floor(number) ? Json(static_cast<int64_t>(number)) : Json(number);
}

Json Numbers(const char* type, double min, double max) {
  return {{"type", type}, {"minimum", Bound(min)}, {"maximum", Bound(max)}};
}

std::string KeyOf(const Unit& unit) { return Folded(unit.name) + "_value"; }

Json Reference(std::string_view key) { return {{"$ref", fmt::format("#/definitions/{}", key)}}; }

Json AnyOf(Json::initializer_list_t choices) { return {{"anyOf", Json::array(choices)}}; }

Json OfUnit(const Unit& unit) {
  Json one = AnyOf({Numbers("number", unit.min, unit.max),
                    {{"type", "string"}, {"maxLength", kMostFormulaBytes}},
                    {{"type", "boolean"}}});
  // Any text may be a formula, so the words are there for editors to offer.
  for (const auto& [word, value] : unit.words) {
    one["anyOf"].push_back({{"const", word}, {"description", fmt::format("{}", value)}});
  }
  return AnyOf({one, {{"type", "array"}, {"items", one}, {"minItems", 2}, {"maxItems", 2}}});
}

Json OfOne(const FieldRule& field) {
  switch (field.type) {
    case FieldRule::Type::kText:
      return {{"type", "string"}, {"maxLength", Bound(field.max)}};
    case FieldRule::Type::kName:
      return {{"type", "string"}, {"pattern", kNamePattern}};
    case FieldRule::Type::kFlag:
      return {{"type", "boolean"}};
    case FieldRule::Type::kWhole:
      return Numbers("integer", field.min, field.max);
    case FieldRule::Type::kNumber:
      return Numbers("number", field.min, field.max);
    case FieldRule::Type::kQuantity:
      return Reference(KeyOf(*field.unit));
    case FieldRule::Type::kWord:
      return {{"enum", field.words}};
    case FieldRule::Type::kRecord:
      break;
  }
  return Reference(field.record);
}

Json OfField(const FieldRule& field) {
  const Json one = OfOne(field);
  // Draft 7 ignores whatever stands beside a reference.
  Json schema = one.contains("$ref") ? Json{{"allOf", Json::array({one})}} : one;
  if (field.many == FieldRule::Many::kList) {
    schema = {
        {"if", {{"type", "array"}}},
        {"then", {{"items", one}, {"minItems", field.required ? 1 : 0}, {"maxItems", field.most}}},
        {"else", one}};
  } else if (field.many == FieldRule::Many::kMap) {
    schema = {{"type", "object"},
              {"propertyNames", {{"pattern", kNamePattern}}},
              {"additionalProperties", one},
              {"maxProperties", field.most}};
  }
  schema["description"] = field.help;
  if (!field.fallback.empty()) schema["default"] = Json::parse(field.fallback);
  return schema;
}

// `type` may be null.
Json OfFields(const RecordRule& rule, const RecordRule* type) {
  Json schema = {{"type", "object"}, {"description", (type == nullptr ? &rule : type)->help}};
  if (type != nullptr) schema["properties"]["type"] = {{"const", type->name}};
  for (const RecordRule* part : {type, &rule}) {
    if (part == nullptr) continue;
    for (const FieldRule& field : part->fields) {
      schema["properties"][std::string(field.name)] = OfField(field);
      if (field.required) schema["required"].push_back(field.name);
    }
  }
  schema["additionalProperties"] = false;
  return schema;
}

Json OfTypes(const RecordRule& rule) {
  Json schema = {
      {"type", "object"}, {"description", rule.help}, {"required", Json::array({"type"})}};
  for (const RecordRule& type : rule.types) {
    schema["properties"]["type"]["enum"].push_back(type.name);
    const Json is_it = {{"properties", {{"type", {{"const", type.name}}}}},
                        {"required", Json::array({"type"})}};
    schema["allOf"].push_back({{"if", is_it}, {"then", OfFields(rule, &type)}});
  }
  return schema;
}

Json OfRecord(const RecordRule& rule) {
  Json schema = rule.types.empty() ? OfFields(rule, nullptr) : OfTypes(rule);
  for (const FieldRule& field : (rule.types.empty() ? rule : rule.types[0]).fields) {
    if (field.name != rule.shorthand) continue;
    return {{"if", {{"type", "object"}}}, {"then", schema}, {"else", OfOne(field)}};
  }
  return schema;
}

}  // namespace

std::string GameFileSchema() {
  const std::vector<RecordRule>& rules = RecordRules();
  Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                 {"title", "An arcade game for Odeon"}};
  schema.update(OfRecord(rules[0]));
  for (size_t i = 1; i < rules.size(); ++i) {
    schema["definitions"][std::string(rules[i].name)] = OfRecord(rules[i]);
  }
  for (const Unit* unit : Units()) schema["definitions"][KeyOf(*unit)] = OfUnit(*unit);
  return schema.dump(2) + '\n';
}

}  // namespace odeon::arcade
