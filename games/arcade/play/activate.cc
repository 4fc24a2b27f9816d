#include "odeon/games/arcade/play/activate.h"

#include <limits>

#include "odeon/games/arcade/play/evaluate.h"
#include "odeon/games/arcade/play/join.h"

namespace odeon::arcade {
namespace {

bool Holds(Play& play, const Activator& activator, Cast& cast);

bool Collides(Play& play, const Activator& activator, Cast& cast) {
  Stage& stage = play.stage;
  constexpr int64_t kOfScenery = std::numeric_limits<int64_t>::max();
  Thing closest;
  int64_t least = 0;
  for (const Touch& touch : play.TouchesOf(cast.self())) {
    stage.Charge(1);
    if ((activator.target.kinds & Bit(touch.other.kind)) == 0) continue;
    if (activator.on_start && !touch.is_new) continue;
    const int64_t distance =
        touch.other.is_object()
            ? SquaredDistance(stage.PositionOf(touch.object), stage.PositionOf(touch.other))
            : kOfScenery;
    if (closest && distance >= least) continue;
    closest = touch.other;
    least = distance;
  }
  if (closest) cast.bound[kOther] = closest;
  return static_cast<bool>(closest);
}

bool IsNear(Play& play, const Activator& activator, Cast& cast) {
  const Fixed within = Evaluate(play, activator.amount, cast);
  const Vec from = play.stage.PositionOf(cast.self());
  if (activator.target.pointer) {
    const std::optional<Vec> pointer = play.stage.PointerOf(cast.seat);
    return pointer && SquaredDistance(from, *pointer) <= within * within;
  }
  const Thing near =
      play.scratch.finder.Closest(play.stage, activator.target.kinds, from, cast.self(), within);
  if (near) cast.bound[kOther] = near;
  return static_cast<bool>(near);
}

// Its slot holds the cycle after the one in which it rings; 0 before it is wound; or kSpent.
bool Rings(Play& play, const Activator& timer, const Cast& cast) {
  constexpr int32_t kSpent = -1;
  Stage& stage = play.stage;
  const auto wind = [&](int64_t from) {
    stage.Remember(cast.self(), timer.timer,
                   from + stage.CyclesIn(Evaluate(play, timer.amount, cast)));
  };
  if (stage.Recall(cast.self(), timer.timer) == 0) wind(stage.cycle());
  if (stage.Recall(cast.self(), timer.timer) != int64_t{stage.cycle()} + 1) return false;
  if (timer.repeats) {
    wind(int64_t{stage.cycle()} + 1);
  } else {
    stage.Remember(cast.self(), timer.timer, kSpent);
  }
  return true;
}

bool AllHold(Play& play, const Activator& conjunction, Cast& cast) {
  Cast inner = cast;
  bool all = true;
  // Each is asked, whatever the others say, since timers must run.
  for (const Activator& part : conjunction.parts) all = Holds(play, part, inner) && all;
  if (all) cast = inner;
  return all;
}

bool IsTrue(Play& play, const Activator& activator, Cast& cast) {
  switch (activator.type) {
    case Activator::Type::kCollision:
      return Collides(play, activator, cast);
    case Activator::Type::kDistance:
      return IsNear(play, activator, cast);
    case Activator::Type::kInput:
      return (play.stage.KeysOf(cast.seat) & activator.keys) != 0;
    case Activator::Type::kTimer:
      return Rings(play, activator, cast);
    case Activator::Type::kCondition:
      return Evaluate(play, activator.amount, cast) != 0;
    case Activator::Type::kAll:
      return AllHold(play, activator, cast);
    case Activator::Type::kRule:
      break;
  }
  return Join(play, activator, cast);
}

// Whether it is set off now, and if so, notes for how long and with what.
bool SetOff(Play& play, const Activator& activator, Cast& cast) {
  Stage& stage = play.stage;
  stage.Charge(1);
  bool holds = IsTrue(play, activator, cast);
  const Thing self = cast.self();
  if (activator.was_true != kNoSlot) {
    const bool was_true = stage.Recall(self, activator.was_true) != 0;
    stage.Remember(self, activator.was_true, holds ? 1 : 0);
    holds = holds && !was_true;
  }
  if (!holds || activator.lasts == kNoSlot) return holds;
  const int64_t first = int64_t{stage.cycle()} + (activator.late ? 1 : 0);
  stage.Remember(self, activator.lasts,
                 first + stage.CyclesIn(Evaluate(play, activator.duration, cast)));
  stage.Remember(self, activator.lasts + 1, cast.score);
  Slot slot = activator.lasts;
  for (const int binding : activator.binds)
    stage.RememberThing(self, slot += 2, cast.bound[binding]);
  return true;
}

bool Holds(Play& play, const Activator& activator, Cast& cast) {
  if (!activator.late && SetOff(play, activator, cast)) return true;
  const Stage& stage = play.stage;
  const Thing self = cast.self();
  if (activator.lasts == kNoSlot || stage.cycle() >= stage.Recall(self, activator.lasts))
    return false;
  if (activator.type >= Activator::Type::kAll) cast.score = stage.Recall(self, activator.lasts + 1);
  Slot slot = activator.lasts;
  for (const int binding : activator.binds)
    cast.bound[binding] = stage.RecallThing(self, slot += 2);
  return true;
}

}  // namespace

bool IsActive(Play& play, const Component& component, Cast& cast) {
  bool any = component.when.empty();
  for (const Activator& activator : component.when) any = Holds(play, activator, cast) || any;
  return any;
}

void SenseLate(Play& play, std::span<const Activator> activators, Cast& cast) {
  for (const Activator& activator : activators) {
    play.stage.Charge(1);
    if (activator.late) SetOff(play, activator, cast);
    SenseLate(play, activator.parts, cast);
  }
}

}  // namespace odeon::arcade
