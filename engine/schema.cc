#include "odeon/engine/schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace odeon {
namespace {

uint64_t SizeOf(const FieldSchema& choice) { return choice.domain.max - choice.domain.min + 1; }

}  // namespace

Move ActionSchema::Encode(std::span<const int32_t> values) const {
  uint64_t index = 0;
  for (size_t i = 0; i < choices.size(); ++i) {
    index = index * SizeOf(choices[i]) + (values[i] - choices[i].domain.min);
  }
  return {first_move + index};
}

std::vector<int32_t> ActionSchema::Decode(Move move) const {
  std::vector<int32_t> values(choices.size());
  uint64_t index = move.index - first_move;
  for (size_t i = choices.size(); i-- > 0;) {
    const auto place = static_cast<int64_t>(index % SizeOf(choices[i]));
    values[i] = static_cast<int32_t>(choices[i].domain.min + place);
    index /= SizeOf(choices[i]);
  }
  return values;
}

bool Schema::HasShapeOf(const Schema& other) const {
  return kinds == other.kinds && attributes == other.attributes && actions == other.actions &&
         terrain_address == other.terrain_address;
}

Settings Schema::ChangedSettings() const {
  Settings changed;
  for (const SettingSchema& setting : settings) {
    if (setting.value != setting.fallback) changed[setting.name] = setting.value;
  }
  return changed;
}

std::optional<int> Schema::FindKind(std::string_view kind) const {
  const auto found = std::ranges::find(kinds, kind, &KindSchema::name);
  if (found == kinds.end()) return std::nullopt;
  return static_cast<int>(found - kinds.begin());
}

const AttributeSchema* Schema::FindAttribute(int kind, std::string_view attribute) const {
  const auto found = std::ranges::find_if(attributes, [&](const AttributeSchema& each) {
    return each.kind == kind && each.name == attribute;
  });
  return found == attributes.end() ? nullptr : &*found;
}

bool Schema::IsChosen(int kind) const {
  return std::ranges::any_of(actions, [&](const ActionSchema& action) {
    return std::ranges::any_of(action.choices, [&](const FieldSchema& choice) {
      return choice.domain.type == DomainSchema::Type::kLink && choice.domain.kind == kind;
    });
  });
}

std::string Schema::EntityName(int kind, int row) const {
  if (row <= 0) return "";
  const std::vector<std::string>& names = kinds[kind].names;
  return row <= std::ssize(names) ? names[row - 1] : std::to_string(row);
}

std::span<const std::string> Schema::ValueNames(const DomainSchema& domain) const {
  static const std::vector<std::string> flag_names = {"no", "yes"};
  if (domain.type == DomainSchema::Type::kFlag) return flag_names;
  return domain.type == DomainSchema::Type::kLink ? kinds[domain.kind].names : domain.names;
}

std::string Schema::ValueText(const DomainSchema& domain, int64_t value) const {
  switch (domain.type) {
    case DomainSchema::Type::kFlag:
      return ValueNames(domain)[value != 0 ? 1 : 0];
    case DomainSchema::Type::kName:
      return domain.names.at(value);
    case DomainSchema::Type::kLink:
      return EntityName(domain.kind, static_cast<int>(value));
    case DomainSchema::Type::kInteger:
      break;
  }
  if (domain.fraction_bits == 0) return std::to_string(value);
  return fmt::format("{}", std::ldexp(static_cast<double>(value), -domain.fraction_bits));
}

}  // namespace odeon
