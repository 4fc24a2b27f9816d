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

// Names with their meanings. The first of a name counts.
template <class T>
class Choices {
 public:
  void Add(std::string_view name, T meaning) {
    names_.emplace_back(name);
    meanings_.push_back(meaning);
  }
  const T* Find(const std::string& name) const {
    const auto found = std::ranges::find(names_, name);
    return found == names_.end() ? nullptr : &meanings_[found - names_.begin()];
  }
  // An empty name has been complained of already.
  T Pick(const std::string& name, std::string_view what, const Value& where, T otherwise) const {
    if (const T* meaning = Find(name)) return *meaning;
    if (!name.empty()) where.ComplainOfWord(name, what, names_);
    return otherwise;
  }

 private:
  std::vector<std::string> names_;
  std::vector<T> meanings_;
};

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
  Choices<Operation> members;
  members.Add("active", {.code = Code::kMemory, .index = scope.sort().components[index].active});
  for (int parameter = 0; parameter < Component::kParameters; ++parameter) {
    if (!record.HasField(kParameterNames[parameter])) continue;
    members.Add(kParameterNames[parameter],
                {.code = Code::kParameter, .index = parameter, .value = index});
  }
  const Operation member = members.Pick(name, "parameter of that component", where, {});
  // Parameters that read parameters could go round in a circle.
  if (member.code != Code::kParameter || scope.in_activator) return member;
  where.Complain("only an activator can read a component's parameters");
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
  Choices<Target> targets;
  for (const auto& [tag, kinds] : declared.tags) targets.Add(tag, {.kinds = kinds});
  for (int i = 0; (allowed & kBound) != 0 && i < std::ssize(bindings); ++i) {
    targets.Add(bindings[i].name, {.kinds = bindings[i].kinds, .binding = i});
  }
  if ((allowed & kPointer) != 0) targets.Add("pointer", {.pointer = true});
  for (const auto& [word, kinds] : kSceneryNames) {
    if ((allowed & kScenery) != 0) targets.Add(word, {.kinds = kinds});
  }
  Target target = targets.Pick(name, "object or tag that can be named here", where, {});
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
  Choices<int> kinds;
  for (int i = 0; i < std::ssize(game.sorts); ++i) kinds.Add(game.sorts[i].name, i);
  return kinds.Pick(name.Name(), "object", name, -1);
}

int Scope::CounterOf(const std::string& name, const Value& where) const {
  Choices<int> counters;
  for (int i = 0; i < std::ssize(game.counters); ++i) counters.Add(game.counters[i].name, i);
  return counters.Pick(name, "counter or meter", where, -1);
}

int Scope::PropertyOf(const std::string& name, Kinds kinds, const Value& where) const {
  Choices<int> properties;
  // No kinds is an earlier mistake, which should not bring others with it.
  ForEachProperty(game, kinds == 0 ? kAllObjects : kinds,
                  [&](std::string_view each, int property) { properties.Add(each, property); });
  return properties.Pick(name, "property or variable of that object", where, -1);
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
  Choices<Operation> terms;
  const auto add_words = [&] {
    for (auto [word, value] : where.unit().words) {
      std::string joined(word);
      std::ranges::replace(joined, ' ', '_');
      terms.Add(joined, {.value = std::llround(value * kOne)});
    }
  };
  // Words lead the list in a message, and yield to the file's own names.
  const bool is_own = std::ranges::count(game.variables, name) +
                          std::ranges::count(game.counters, name, &Counter::name) >
                      0;
  if (!is_own) add_words();
  for (int i = 0; i < std::ssize(game.counters); ++i) {
    terms.Add(game.counters[i].name, {.code = Code::kCounter, .index = i});
  }
  if (kind >= 0) {
    ForEachProperty(game, Bit(kind), [&](std::string_view each, int property) {
      terms.Add(each, {Code::kProperty, kSelf, property});
    });
  }
  if (has_index) {
    terms.Add("index", {.code = Code::kIndex});
    terms.Add("row", {.code = Code::kRow});
    terms.Add("column", {.code = Code::kColumn});
  }
  terms.Add("time", {.code = Code::kTime});
  terms.Add("dt", {.value = Scaled(kOne, 1, game.cycles)});
  terms.Add("true", {.value = kOne});
  terms.Add("false", {});
  if (is_own) add_words();
  const Unit& unit = where.unit();
  return terms.Pick(name, unit.words.empty() ? "name that is known here" : unit.name, where, {});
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
