#include "odeon/games/arcade/file/scope.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "odeon/games/arcade/file/read_component.h"

namespace odeon::arcade {
namespace {

using Code = Operation::Code;

constexpr std::array<std::pair<std::string_view, Kinds>, 6> kSceneryNames = {
    {{"edges", kEdges},
     {"left", Bit(kLeftEdge)},
     {"right", Bit(kRightEdge)},
     {"top", Bit(kTopEdge)},
     {"bottom", Bit(kBottomEdge)},
     {"walls", Bit(kWalls)}}};

// In these three, `list(add)` calls `add(name, meaning)` for each choice. A file can hold half a
// million names, so the choices are gathered only for a complaint.

// The first of a name counts.
template <class T, class List>
std::optional<T> Find(std::string_view name, const List& list) {
  std::optional<T> found;
  list([&](std::string_view each, const T& meaning) {
    if (!found && each == name) found = meaning;
  });
  return found;
}

// An empty name has been complained of already.
template <class List>
void ComplainOf(std::string_view name, std::string_view what, const Value& where,
                const List& list) {
  if (name.empty() || !where.can_complain()) return;
  std::vector<std::string> known;
  list([&](std::string_view each, const auto& /*meaning*/) { known.emplace_back(each); });
  where.ComplainOfWord(name, what, known);
}

template <class T, class List>
T Choose(std::string_view name, std::string_view what, const Value& where, T otherwise,
         const List& list) {
  const std::optional<T> found = Find<T>(name, list);
  if (!found) ComplainOf(name, what, where, list);
  return found.value_or(otherwise);
}

template <class Add>
void ForEachProperty(const Blueprint& game, Kinds kinds, const Add& add) {
  Properties variables = 0;
  ForEachBit(kinds & kAllObjects, [&](int kind) {
    if (kind < std::ssize(game.sorts)) variables |= game.sorts[kind].variables;
  });
  ForEachBit(variables, [&](int variable) { add(game.variables[variable], variable); });
  for (int property = kSeat; property < kProperties; ++property) {
    add(kPropertyNames[property - kSeat], property);
  }
}

Operation MemberOfComponent(const Scope& scope, int index, const std::string& name,
                            const Value& where) {
  const Record& record = scope.declared.components[scope.kind][index].record;
  const auto members = [&](const auto& add) {
    add("active", Operation{.code = Code::kMemory, .index = scope.sort().components[index].active});
    for (int parameter = 0; parameter < Component::kParameters; ++parameter) {
      if (!record.HasField(kParameterNames[parameter])) continue;
      add(kParameterNames[parameter],
          Operation{.code = Code::kParameter, .index = parameter, .value = index});
    }
  };
  const Operation member = Choose(name, "parameter of that component", where, Operation{}, members);
  // Parameters that read parameters could go round in a circle.
  if (member.code != Code::kParameter || scope.in_activator) return member;
  where.Complain("only an activator can read a component's parameters");
  return {};
}

Target NamedTarget(const Scope& scope, const std::string& name, const Value& where,
                   unsigned allowed) {
  const std::map<std::string, Kinds>& tags = scope.declared.tags;
  if (const auto tag = tags.find(name); tag != tags.end()) return {.kinds = tag->second};
  const auto others = [&](const auto& add) {
    for (int i = 0; (allowed & Scope::kBound) != 0 && i < std::ssize(scope.bindings); ++i) {
      add(scope.bindings[i].name, Target{.kinds = scope.bindings[i].kinds, .binding = i});
    }
    if ((allowed & Scope::kPointer) != 0) add("pointer", Target{.pointer = true});
    for (const auto& [word, kinds] : kSceneryNames) {
      if ((allowed & Scope::kScenery) != 0) add(word, Target{.kinds = kinds});
    }
  };
  if (const std::optional<Target> other = Find<Target>(name, others)) return *other;
  ComplainOf(name, "object or tag that can be named here", where, [&](const auto& add) {
    for (const auto& [tag, kinds] : tags) add(tag, kinds);
    others(add);
  });
  return {};
}

}  // namespace

Scope::Scope(Blueprint& game, const Declarations& declared, int kind)
    : game(game),
      declared(declared),
      kind(kind),
      bindings{{"self", kind < 0 ? 0 : Bit(kind)}, {"other"}} {}

Slot Scope::NewSlots(int count) const { return std::exchange(sort().slots, sort().slots + count); }

Target Scope::TargetOf(const std::string& name, const Value& where, unsigned allowed) const {
  Target target = NamedTarget(*this, name, where, allowed);
  if (target.binding != kNoBinding) {
    if (target.kinds != 0) return target;
    where.Complain(fmt::format(
        "\"{}\" is nothing here: it needs {}", name,
        target.binding == kSelf ? "an object" : "a collision, a distance or a rule before it"));
  } else if (target.kinds == Bit(kWalls) && game.tile == 0) {
    where.Complain("a game without a \"world\" has no walls");
  } else if (target.kinds != 0) {
    target.kinds &= declared.active | ~kAllObjects;
    if (target.kinds == 0) where.Complain(fmt::format("\"{}\" names no active object", name));
  }
  return target;
}

Target Scope::TargetOf(const Value& list, unsigned allowed) const {
  const std::vector<Value> items = list.Items();
  Target all;
  for (const Value& item : items) {
    const Target one = TargetOf(item.Name(), item, allowed);
    if (items.size() == 1) return one;
    if (one.binding != kNoBinding || one.pointer) item.Complain("this target must stand alone");
    all.kinds |= one.kinds;
  }
  return all;
}

int Scope::KindOf(const Value& name) const {
  return Choose(name.Name(), "object", name, -1, [&](const auto& add) {
    for (int i = 0; i < std::ssize(game.sorts); ++i) add(game.sorts[i].name, i);
  });
}

int Scope::CounterOf(const std::string& name, const Value& where) const {
  return Choose(name, "counter or meter", where, -1, [&](const auto& add) {
    for (int i = 0; i < std::ssize(game.counters); ++i) add(game.counters[i].name, i);
  });
}

int Scope::PropertyOf(const std::string& name, Kinds kinds, const Value& where) const {
  return Choose(name, "property or variable of that object", where, -1, [&](const auto& add) {
    // No kinds is an earlier mistake, which should not bring others with it.
    ForEachProperty(game, kinds == 0 ? kAllObjects : kinds, add);
  });
}

Operation Scope::MemberOf(const std::string& owner, const std::string& name,
                          const Value& where) const {
  if (owner == "rule" && name == "score") {
    if (!has_score) where.Complain("\"rule.score\" is nothing here: it needs a rule before it");
    return {.code = Code::kRuleScore};
  }
  if (owner == "pointer" && (name == "x" || name == "y")) {
    (name == "x" ? game.points_x : game.points_y) = true;
    return {.code = name == "x" ? Code::kPointerX : Code::kPointerY};
  }
  for (int i = 0; kind >= 0 && i < std::ssize(declared.components[kind]); ++i) {
    if (owner.empty() || declared.components[kind][i].name != owner) continue;
    return MemberOfComponent(*this, i, name, where);
  }
  const Target target = TargetOf(owner, where, kBound);
  const int property = PropertyOf(name, target.kinds, where);
  if (property < 0) return {};
  return {Code::kProperty, target.binding, property, static_cast<int64_t>(target.kinds)};
}

Operation Scope::TermOf(const std::string& name, const Value& where) const {
  const Unit& unit = where.unit();
  const auto words = [&](const auto& add) {
    for (auto [word, value] : unit.words) {
      std::string joined(word);
      std::ranges::replace(joined, ' ', '_');
      add(joined, Operation{.value = std::llround(value * kOne)});
    }
  };
  // Words lead the list in a message, and yield to the file's own names.
  const bool words_yield =
      !unit.words.empty() && (std::ranges::count(game.variables, name) > 0 ||
                              std::ranges::count(game.counters, name, &Counter::name) > 0);
  const auto terms = [&](const auto& add) {
    if (!words_yield) words(add);
    for (int i = 0; i < std::ssize(game.counters); ++i) {
      add(game.counters[i].name, Operation{.code = Code::kCounter, .index = i});
    }
    if (kind >= 0) {
      ForEachProperty(game, Bit(kind), [&](std::string_view each, int property) {
        add(each, Operation{Code::kProperty, kSelf, property});
      });
    }
    if (has_index) {
      add("index", Operation{Code::kIndex});
      add("row", Operation{Code::kRow});
      add("column", Operation{Code::kColumn});
    }
    add("time", Operation{Code::kTime});
    add("dt", Operation{.value = Scaled(kOne, 1, game.cycles)});
    add("true", Operation{.value = kOne});
    add("false", Operation{});
    if (words_yield) words(add);
  };
  return Choose(name, unit.words.empty() ? "name that is known here" : unit.name, where,
                Operation{}, terms);
}

void Scope::Watch(Kinds these, Kinds those) const {
  these &= declared.active;
  those &= declared.active | ~kAllObjects;
  if (these == 0 || those == 0) return;
  ForEachBit(these, [&](int each) { game.sorts[each].touches |= those; });
  ForEachBit(those & kAllObjects, [&](int each) { game.sorts[each].touches |= these; });
}

bool IsReservedTag(std::string_view name) {
  constexpr std::array kReserved = {"scene", "seat", "self", "other", "pointer", "rule"};
  return std::ranges::count(kReserved, name) > 0 ||
         std::ranges::any_of(kSceneryNames, [&](const auto& each) { return each.first == name; });
}

bool IsReservedNumber(std::string_view name) {
  constexpr std::array kReserved = {
      // Of formulas.
      "index", "row", "column", "time", "dt", "true", "false", "and", "or", "not",
      // Of the attributes that every game has.
      "id", "born", "memory", "cycle", "keys", "outcome", "return", "pointing", "pointer_x",
      "pointer_y", "world_width", "world_height", "bounds_left", "bounds_top", "bounds_right",
      "bounds_bottom"};
  return std::ranges::count(kReserved, name) + std::ranges::count(kPropertyNames, name) > 0;
}

}  // namespace odeon::arcade
