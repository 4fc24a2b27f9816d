#include "odeon/games/arcade/file/read_activator.h"

#include <fmt/core.h>

#include <algorithm>

#include "odeon/games/arcade/file/read_quantity.h"
#include "odeon/games/arcade/file/read_rule.h"

namespace odeon::arcade {
namespace {

void BindOther(Scope& scope, Activator& activator, bool required) {
  // After a mistake it may be anything, so that its uses bring no more.
  const Kinds kinds = activator.target.kinds;
  scope.bindings[kOther].kinds |= kinds == 0 && required ? kAllObjects : kinds;
  activator.binds = {kOther};
}

void ReadCollision(const Record& record, Scope& scope, Activator& activator) {
  activator.type = Activator::Type::kCollision;
  activator.target = scope.TargetOf(record["with"], Scope::kScenery);
  if (scope.sort().role != Sort::Role::kActive) record.Complain("only an active object collides");
  scope.Watch(Bit(scope.kind), activator.target.kinds);
  BindOther(scope, activator, true);
}

void ReadDistance(const Record& record, Scope& scope, Activator& activator) {
  activator.type = Activator::Type::kDistance;
  activator.target = scope.TargetOf(record["to"], Scope::kPointer);
  activator.amount = ReadQuantity(record["within"], scope, Draw::kOnceForEachObject);
  if (activator.target.pointer) scope.game.points_x = scope.game.points_y = true;
  BindOther(scope, activator, !activator.target.pointer);
}

void ReadInput(const Record& record, const Scope& scope, Activator& activator) {
  activator.type = Activator::Type::kInput;
  for (const Value& key : record["key"].Items()) activator.keys |= Bit(key.Word());
  scope.game.keys |= activator.keys;
}

void ReadTimer(const Record& record, const Scope& scope, Activator& activator) {
  activator.type = Activator::Type::kTimer;
  activator.repeats = record.Has("every");
  if (activator.repeats == record.Has("after")) {
    record.Complain(R"(a timer needs either "after" or "every")");
  }
  activator.amount = ReadQuantity(record[activator.repeats ? "every" : "after"], scope);
  activator.timer = scope.NewSlots(1);
}

Quantity ReadCondition(const Record& record, const Scope& scope) {
  const std::string_view type = record.type_name();
  if (type == "condition") return ReadQuantity(record["if"], scope);
  const Value name = record[type];
  if (type == "property") {
    return ReadComparison(scope.MemberOf(record["of"].Name(), name.Name(), name), record, scope);
  }
  return ReadComparison(
      {.code = Operation::Code::kCounter, .index = scope.CounterOf(name.Name(), name)}, record,
      scope);
}

std::vector<Activator> ReadList(const Value& list, Scope& scope, Component& component);

Activator ReadOne(const Record& record, Scope& scope, Component& component) {
  Activator activator;
  const std::string_view type = record.type_name();
  if (type == "collision") {
    ReadCollision(record, scope, activator);
  } else if (type == "distance") {
    ReadDistance(record, scope, activator);
  } else if (type == "input") {
    ReadInput(record, scope, activator);
  } else if (type == "timer") {
    ReadTimer(record, scope, activator);
  } else if (type == "rule") {
    ReadRule(record, scope, activator);
  } else if (type == "conjunction") {
    activator.type = Activator::Type::kAll;
    activator.parts = ReadList(record["of"], scope, component);
    for (int binding = kOther; binding < std::ssize(scope.bindings); ++binding) {
      const auto binds = [&](const Activator& part) {
        return std::ranges::count(part.binds, binding);
      };
      if (std::ranges::any_of(activator.parts, binds)) activator.binds.push_back(binding);
    }
  } else {
    activator.amount = ReadCondition(record, scope);
  }

  const bool collides = activator.type == Activator::Type::kCollision;
  activator.on_start =
      record.Has("mode") ? record["mode"].Word() == 1 : collides && !component.is_steady();
  if (activator.on_start && !collides) activator.was_true = scope.NewSlots(1);
  activator.late = component.is_steady() && (collides || activator.type == Activator::Type::kRule);
  component.has_late |= activator.late;
  activator.duration = ReadQuantity(record["duration"], scope);
  if (activator.late || !activator.duration.empty()) {
    activator.lasts = scope.NewSlots(2 + 2 * static_cast<int>(activator.binds.size()));
  }
  return activator;
}

std::vector<Activator> ReadList(const Value& list, Scope& scope, Component& component) {
  std::vector<Activator> activators;
  for (const Value& item : list.Items()) {
    if (const std::optional<Record> record = item.Fields()) {
      activators.push_back(ReadOne(*record, scope, component));
    } else {
      scope.bindings[kOther].kinds |= kAllObjects;
    }
  }
  return activators;
}

}  // namespace

void ReadActivators(const Value& list, Scope& scope, Component& component) {
  scope.in_activator = true;
  component.when = ReadList(list, scope, component);
  scope.in_activator = false;
}

}  // namespace odeon::arcade
