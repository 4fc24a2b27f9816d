#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/metadata.h"
#include "odeon/worlds/outline.h"

namespace odeon {

// An action with all its choices made, as its index among all of a game's conceivable moves. An
// index means the same in every state.
struct Move {
  uint64_t index = 0;

  friend auto operator<=>(Move, Move) = default;
};

// The values of an attribute, a choice or an event's field. Each value is an integer.
struct DomainSchema {
  enum class Type : uint8_t { kInteger, kFlag, kName, kLink };

  Type type = Type::kInteger;
  int64_t min = 0;
  int64_t max = 0;
  std::vector<std::string> names;  // kName: the name of each value, from 0.
  int kind = 0;                    // kLink: values are rows of this kind, and 0 is null.
  bool wide = false;               // A value takes two cells, the low half first.
  int fraction_bits = 0;           // A real: the value counts in units of 2^-fraction_bits.

  bool IsNone(int64_t value) const { return type == Type::kName && names.at(value) == "none"; }
  friend bool operator==(const DomainSchema&, const DomainSchema&) = default;
};

struct KindSchema {
  enum class Role : uint8_t { kScene, kActor, kBeing };

  std::string name;
  Role role = Role::kBeing;
  int count = 0;                   // Rows 1 to count exist, or for a pool, can.
  std::vector<std::string> names;  // Of each row from 1. Without them a row goes by its number.
  int columns = 0;                 // Of a board, whose rows run in reading order. Else 0.
  bool pooled = false;             // Its beings come and go; each has the attribute "id".
  bool fogged = false;             // Each viewer numbers the beings that it sees for itself.

  friend bool operator==(const KindSchema&, const KindSchema&) = default;
};

struct AttributeSchema {
  std::string name;
  int kind = 0;
  DomainSchema domain;
  int length = 1;        // More than 1 for an array.
  uint32_t address = 0;  // Of row 0's first cell.
  int width = 1;         // Cells from one element to the next.

  uint32_t AddressOf(int row, int element = 0) const {
    return address + static_cast<uint32_t>((row * length + element) * width);
  }
  friend bool operator==(const AttributeSchema&, const AttributeSchema&) = default;
};

// A choice of an action, or a field of an event.
struct FieldSchema {
  std::string name;
  DomainSchema domain;

  friend bool operator==(const FieldSchema&, const FieldSchema&) = default;
};

struct ActionSchema {
  std::string name;
  std::vector<FieldSchema> choices;
  uint64_t first_move = 0;
  uint64_t move_count = 1;
  std::string notation;  // Empty unless it has one of its own. See notation.h.

  // One value for each choice, each within its domain. The first choice is the most significant.
  Move Encode(std::span<const int32_t> values) const;
  std::vector<int32_t> Decode(Move move) const;
  friend bool operator==(const ActionSchema&, const ActionSchema&) = default;
};

struct EventSchema {
  std::string name;
  std::vector<FieldSchema> fields;
};

struct SettingSchema {
  std::string name;
  std::string help;
  std::string allowed;  // In words: "1 to 52".
  std::string fallback;
  std::string value;
};

using Settings = std::map<std::string, std::string>;

// Whether a step waits for every prompted actor, or takes the first valid answer.
enum class StepRule : uint8_t { kWaitForAll, kFirstAnswer };

// The shape of a game under one set of settings. It is all that a client needs to read views and
// to spell moves.
struct Schema {
  static constexpr int kSceneKind = 0;
  static constexpr int kActorKind = 1;
  // With more conceivable moves than this, options are offered choice by choice.
  static constexpr uint64_t kMaxFlatMoves = 65'536;

  std::string name;
  int version = 0;
  std::string summary;
  std::vector<SettingSchema> settings;
  std::vector<KindSchema> kinds;
  std::vector<AttributeSchema> attributes;  // By rising address.
  std::vector<ActionSchema> actions;        // By rising first move.
  std::vector<EventSchema> events;
  std::vector<Metadata> metadata;  // Declared with the game, and the same for everyone.
  std::vector<int> teams;          // Of each seat.
  StepRule step_rule = StepRule::kWaitForAll;
  int step_limit = 0;
  int min_return = 0;
  int max_return = 0;
  // The tile at (x, y) has the address terrain_address + y * world_width + x.
  uint32_t terrain_address = 0;
  std::optional<WorldOutline> world;  // The one that it was given, if any.

  int seats() const { return kinds[kActorKind].count; }
  uint64_t move_count() const { return actions.back().first_move + actions.back().move_count; }
  bool flat() const { return move_count() <= kMaxFlatMoves; }

  // Whether views and moves mean the same in both.
  bool HasShapeOf(const Schema& other) const;
  // The settings that differ from their defaults.
  Settings ChangedSettings() const;

  // `move` must be below move_count().
  int ActionOf(Move move) const {
    int action = 0;
    while (move.index >= actions[action].first_move + actions[action].move_count) ++action;
    return action;
  }

  std::optional<int> FindKind(std::string_view kind) const;
  const AttributeSchema* FindAttribute(int kind, std::string_view attribute) const;
  // Whether some move names an entity of the kind.
  bool IsChosen(int kind) const;

  // Empty for the null row.
  std::string EntityName(int kind, int row) const;
  // Of each value, from the least that can be chosen. Empty where they go by number.
  std::span<const std::string> ValueNames(const DomainSchema& domain) const;
  std::string ValueText(const DomainSchema& domain, int64_t value) const;
};

}  // namespace odeon
