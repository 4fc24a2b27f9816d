#include "odeon/games/arcade/file/read_component.h"

#include <algorithm>

#include "odeon/games/arcade/file/read_activator.h"
#include "odeon/games/arcade/file/read_quantity.h"

namespace odeon::arcade {
namespace {

constexpr Fixed kModerateSpeed = 80 * kOne;

bool HasComponent(const Sort& sort, Component::Type type) {
  return std::ranges::count(sort.components, type, &Component::type) > 0;
}

Properties PropertiesOf(const std::vector<Assignment>& assignments) {
  Properties all = 0;
  for (const Assignment& each : assignments) all |= Bit(each.what);
  return all;
}

std::vector<Assignment> ReadCounterChanges(const Value& map, const Scope& scope) {
  std::vector<Assignment> changes;
  for (const auto& [name, value] : map.Entries()) {
    changes.push_back({scope.CounterOf(name, value), ReadQuantity(value, scope)});
  }
  std::ranges::sort(changes, {}, &Assignment::what);
  return changes;
}

Spawn ReadSpawn(const Value& object, const Value& count, const Scope& scope) {
  Spawn spawn{object ? scope.KindOf(object) : -1, ReadQuantity(count, scope)};
  if (spawn.kind >= 0) scope.game.sorts[spawn.kind].is_created = true;
  return spawn;
}

Effect ReadEffect(const Record& record, const Scope& scope) {
  Effect effect{ReadCounterChanges(record["set"], scope), ReadCounterChanges(record["add"], scope),
                ReadQuantity(record["seat"], scope),
                ReadSpawn(record["spawn"], record["count"], scope)};
  if (const Value sound = record["sound"]) {
    const std::vector<std::string>& sounds = scope.game.sounds;
    const std::string name = sound.Name();
    effect.sound = static_cast<int>(std::ranges::find(sounds, name) - sounds.begin());
    if (effect.sound == std::ssize(sounds) && !name.empty()) {
      sound.ComplainOfWord(name, "sound of this game", sounds);
    }
  }
  return effect;
}

void ReadParameters(const Record& record, const Scope& scope, Component& component) {
  const Draw draw = component.is_steady() ? Draw::kOnceForEachObject : Draw::kAtEachUse;
  for (int parameter = 0; parameter < Component::kParameters; ++parameter) {
    if (!record.HasField(kParameterNames[parameter])) continue;
    const Value value = record[kParameterNames[parameter]];
    if (parameter == Component::kDirection && value.AsText() && Folded(*value.AsText()) == "keys") {
      component.follows_keys = true;
    } else {
      component.parameters[parameter] = ReadQuantity(value, scope, draw);
    }
  }
  if (record.HasField("axis")) component.axis = record["axis"].Word<Axis>();
}

void ReadAim(const Value& target, const Scope& scope, Component& component) {
  component.target = scope.TargetOf(target, Scope::kBound | Scope::kPointer);
  if (!component.target.pointer) return;
  scope.game.points_x |= component.axis != Axis::kY;
  scope.game.points_y |= component.axis != Axis::kX;
}

void ReadMovement(const Record& record, const Scope& scope, Component& component) {
  Sort& sort = scope.sort();
  sort.moves = true;
  component.clamps = record["clamp"].Flag();
  if (component.type == Component::Type::kMoveTowards) ReadAim(record["target"], scope, component);
  if (component.follows_keys) {
    if (component.axis != Axis::kY) scope.game.keys |= kLeftKey | kRightKey;
    if (component.axis != Axis::kX) scope.game.keys |= kUpKey | kDownKey;
  }
  const bool only_limits = component.type == Component::Type::kMovement &&
                           !record.Has("direction") &&
                           (record.Has("clamp") || record.Has("max_speed"));
  if (!only_limits && std::ranges::none_of(std::array{"speed", "acceleration", "drag", "amplitude"},
                                           [&](const char* each) { return record.Has(each); })) {
    component.parameters[Component::kSpeed] = Quantity::Of(kModerateSpeed);
  }
  component.launches = component.type == Component::Type::kMovement && component.when.empty() &&
                       !component.follows_keys && HasComponent(sort, Component::Type::kBounce);
  if (component.launches || record.Has("acceleration")) sort.changed |= Bit(kVx);
}

void ReadBounce(const Record& record, Scope& scope, Component& component) {
  Sort& sort = scope.sort();
  if (sort.role != Sort::Role::kActive) record.Complain("only an active object bounces");
  if (sort.walk != Sort::Walk::kNo) record.Complain("an object that walks cannot bounce");
  component.target = scope.TargetOf(record["off"], Scope::kScenery);
  scope.Watch(Bit(scope.kind), component.target.kinds);
  scope.bindings[kOther].kinds |=
      component.target.kinds == 0 ? kAllObjects : component.target.kinds;
  if (HasComponent(sort, Component::Type::kForwardMovement)) sort.changed |= Bit(kAngle);
}

void ReadCreation(const Record& record, Scope scope, Component& component) {
  component.spawn = ReadSpawn(record["object"], record["count"], scope);
  if (component.target.pointer) scope.game.points_x = scope.game.points_y = true;
  const int kind = component.spawn.kind;
  scope.has_index = true;
  component.spawn.set = ReadPropertyChanges(record["set"], kind < 0 ? 0 : Bit(kind), scope);
  if (kind >= 0) scope.game.sorts[kind].stored |= PropertiesOf(component.spawn.set);
}

void ReadModification(const Record& record, const Scope& scope, Component& component) {
  const Kinds kinds = component.target.kinds;
  component.set = ReadPropertyChanges(record["set"], kinds, scope);
  component.add = ReadPropertyChanges(record["add"], kinds, scope);
  component.multiply = ReadPropertyChanges(record["multiply"], kinds, scope);
  const Properties changed =
      PropertiesOf(component.set) | PropertiesOf(component.add) | PropertiesOf(component.multiply);
  for (int kind = 0; kind < std::ssize(scope.game.sorts); ++kind) {
    if ((kinds & Bit(kind)) != 0) scope.game.sorts[kind].changed |= changed;
  }
}

void ReadTrigger(const Record& record, const Scope& scope, Component& component) {
  const bool creates = component.type == Component::Type::kCreate;
  component.target = creates ? scope.TargetOf(record["at"], Scope::kBound | Scope::kPointer)
                             : scope.TargetOf(record["target"], Scope::kBound);
  component.target.pick = record["pick"].Word<Pick>();
  if (record.Has("cooldown")) component.due = scope.NewSlots(1);
  if (creates) ReadCreation(record, scope, component);
  if (component.type == Component::Type::kModify) ReadModification(record, scope, component);
}

}  // namespace

void ReadComponent(const Record& record, Scope scope, Component& component) {
  ReadActivators(record["when"], scope, component);
  ReadParameters(record, scope, component);
  Sort& sort = scope.sort();
  if (component.type <= Component::Type::kMoveTowards) {
    ReadMovement(record, scope, component);
  } else if (component.type == Component::Type::kRotate) {
    ReadAim(record["target"], scope, component);
    sort.changed |= Bit(kAngle);
  } else if (component.type == Component::Type::kBounce) {
    ReadBounce(record, scope, component);
  } else if (component.type == Component::Type::kEdgeWrap) {
    sort.moves = true;
    sort.changed |= Bit(kX) | Bit(kY);
  } else if (component.type == Component::Type::kLifetime) {
    component.target = {.binding = kSelf};
    component.due = scope.NewSlots(1);
  } else {
    ReadTrigger(record, scope, component);
  }
  for (const Value& item : record["effects"].Items()) {
    if (const std::optional<Record> effect = item.Fields()) {
      component.effects.push_back(ReadEffect(*effect, scope));
    }
  }
  if (component.type <= Component::Type::kRotate && !component.effects.empty() &&
      component.active == kNoSlot) {
    component.active = scope.NewSlots(1);
  }
}

}  // namespace odeon::arcade
