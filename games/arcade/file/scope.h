#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/games/arcade/blueprint.h"
#include "odeon/games/arcade/file/value.h"

namespace odeon::arcade {

// The names that a file declares. They are gathered first, so that anything can refer to anything.
struct Declarations {
  struct Part {
    std::string name;  // May be empty.
    Record record;
  };

  std::map<std::string, Kinds> tags;  // Objects' names too.
  Kinds active = 0;
  std::vector<std::vector<Part>> components;  // Of each kind.
  // Who has a component, by its folded type or name; and those as they are written.
  std::map<std::string, Kinds> owners;
  std::vector<std::string> component_words;
};

// What names mean at one place in a file. Each lookup reports its own failure at `where`.
struct Scope {
  struct Binding {
    std::string name;
    Kinds kinds = 0;  // None while nothing binds it.
  };
  // What a list of targets may name besides objects and tags.
  enum Allowed : uint8_t { kObjects = 0, kBound = 1, kPointer = 2, kScenery = 4 };

  // `kind` is that of the object at hand, or -1.
  Scope(Blueprint& game, const Declarations& declared, int kind);

  Sort& sort() const { return game.sorts[kind]; }
  Slot NewSlots(int count) const;

  Target TargetOf(const Value& list, unsigned allowed) const;
  Target TargetOf(const std::string& name, const Value& where, unsigned allowed) const;
  // -1 if there is none. So for the rest.
  int KindOf(const Value& name) const;
  int CounterOf(const std::string& name, const Value& where) const;
  // One that some of those kinds have.
  int PropertyOf(const std::string& name, Kinds kinds, const Value& where) const;
  // `owner.name`.
  Operation MemberOf(const std::string& owner, const std::string& name, const Value& where) const;
  // A name on its own in a formula, which may be one of the unit's words.
  Operation TermOf(const std::string& name, const Value& where) const;

  // Has collisions sensed between these and those.
  void Watch(Kinds these, Kinds those) const;

  Blueprint& game;
  const Declarations& declared;
  int kind;
  std::vector<Binding> bindings;
  bool has_index = false;
  bool has_score = false;
  bool in_activator = false;
};

// Whether a file may not give that name to a tag, or to a number.
bool IsReservedTag(std::string_view name);
bool IsReservedNumber(std::string_view name);

}  // namespace odeon::arcade
