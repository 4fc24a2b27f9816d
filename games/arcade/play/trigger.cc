#include "odeon/games/arcade/play/trigger.h"

#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include "odeon/games/arcade/play/activate.h"
#include "odeon/games/arcade/play/evaluate.h"
#include "odeon/games/arcade/play/spawn.h"

namespace odeon::arcade {
namespace {

using Values = absl::InlinedVector<Fixed, 8>;

constexpr int kWorkOfAFiring = 8;

// The slot `due` holds the cycle after the last of its lifetime or its cooldown.
bool IsDue(Play& play, const Component& component, const Cast& cast, bool active) {
  if (component.due == kNoSlot) return active;
  Stage& stage = play.stage;
  const auto wind = [&](Component::Parameter time) {
    const int32_t cycles = stage.CyclesIn(Evaluate(play, component.parameters[time], cast));
    stage.Remember(cast.self(), component.due, int64_t{stage.cycle()} + cycles);
  };
  if (component.type == Component::Type::kLifetime) {
    if (active && stage.Recall(cast.self(), component.due) == 0) wind(Component::kTime);
    return stage.Recall(cast.self(), component.due) == int64_t{stage.cycle()} + 1;
  }
  if (!active || stage.cycle() < stage.Recall(cast.self(), component.due)) return false;
  wind(Component::kCooldown);
  return true;
}

void Sense(Play& play, const Component& component, Thing object) {
  play.stage.Charge(1);
  Cast cast = Cast::Of(play.stage, object);
  if (component.is_steady()) return SenseLate(play, component.when, cast);
  const bool active = IsActive(play, component, cast);
  if (component.active != kNoSlot) play.stage.Remember(object, component.active, active ? 1 : 0);
  if (!IsDue(play, component, cast, active)) return;
  play.stage.Charge(kWorkOfAFiring);
  play.scratch.firings.push_back({&component, cast});
}

void Append(Play& play, const std::vector<Assignment>& changes, const Cast& cast, Values& values) {
  play.stage.Charge(std::ssize(changes));
  for (const Assignment& each : changes) values.push_back(Evaluate(play, each.value, cast));
}

void Modify(Play& play, const Component& component, const Cast& cast, Thing target) {
  Stage& stage = play.stage;
  Values values;
  for (const auto* changes : {&component.set, &component.add, &component.multiply}) {
    Append(play, *changes, cast, values);
  }
  stage.Charge(4 * std::ssize(values));
  const Fixed* value = values.data();
  for (const Assignment& each : component.set) stage.Set(target, each.what, *value++);
  // A size stands for two numbers, which need not be the same.
  const auto change = [&](int property, const auto& changed) {
    ForEachBit(property == kSize ? Bit(kWidth) | Bit(kHeight) : Bit(property),
               [&](int each) { stage.Set(target, each, changed(stage.Get(target, each))); });
    ++value;
  };
  for (const Assignment& each : component.add) {
    change(each.what, [&](Fixed old) { return old + *value; });
  }
  for (const Assignment& each : component.multiply) {
    change(each.what, [&](Fixed old) { return Times(old, *value); });
  }
}

void Perform(Play& play, const Effect& effect, Cast cast) {
  Stage& stage = play.stage;
  stage.Charge(2);
  if (!effect.seat.empty()) cast.seat = stage.SeatAt(Evaluate(play, effect.seat, cast));
  Values values;
  Append(play, effect.set, cast, values);
  Append(play, effect.add, cast, values);
  const Fixed* value = values.data();
  for (const Assignment& each : effect.set) stage.SetCounter(each.what, cast.seat, *value++);
  for (const Assignment& each : effect.add) {
    stage.SetCounter(each.what, cast.seat, stage.CounterOf(each.what, cast.seat) + *value++);
  }
  if (effect.spawn.kind >= 0) Create(play, effect.spawn, cast, stage.PositionOf(cast.self()));
  if (effect.sound >= 0) play.sounds |= Bit(effect.sound);
}

// By kind and row. Destroying is the same in any order.
using Doomed = absl::flat_hash_set<std::pair<int32_t, int32_t>>;

// False if it finds nothing to act on, and so has no effects.
bool Act(Play& play, const Component& component, const Cast& cast, Doomed& doomed) {
  if (component.target.pointer) {
    const std::optional<Vec> pointer = play.stage.PointerOf(cast.seat);
    if (pointer) Create(play, component.spawn, cast, *pointer);
    return pointer.has_value();
  }
  std::vector<Thing>& targets = play.scratch.targets;
  FindTargets(play, component.target, cast, targets);
  bool acted = false;
  for (const Thing target : targets) {
    if (component.type == Component::Type::kCreate) {
      Create(play, component.spawn, cast, play.stage.PositionOf(target));
    } else if (component.type == Component::Type::kModify) {
      Modify(play, component, cast, target);
    } else if (!doomed.emplace(target.kind, target.row).second) {
      continue;
    }
    acted = true;
  }
  return acted;
}

}  // namespace

void SenseTriggers(Play& play) {
  const std::vector<Sort>& sorts = play.stage.game().sorts;
  const auto is_sensed = [](const Component& each) { return !each.is_steady() || each.has_late; };
  for (int kind = 0; kind < std::ssize(sorts); ++kind) {
    if (std::ranges::none_of(sorts[kind].components, is_sensed)) continue;
    play.stage.ForEach(Bit(kind), [&](Thing object) {
      for (const Component& component : sorts[kind].components) {
        if (is_sensed(component)) Sense(play, component, object);
      }
    });
  }
}

void Fire(Play& play) {
  if (play.scratch.firings.empty()) return;
  Doomed doomed;
  for (const auto& [component, cast] : play.scratch.firings) {
    if (!component->is_steady() && !Act(play, *component, cast, doomed)) continue;
    for (const Effect& effect : component->effects) Perform(play, effect, cast);
  }
  for (const auto& [kind, row] : doomed) play.stage.Destroy({kind, row});
}

}  // namespace odeon::arcade
