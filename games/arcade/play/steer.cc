#include "odeon/games/arcade/play/steer.h"

#include <algorithm>
#include <cstdlib>

#include "odeon/games/arcade/play/activate.h"
#include "odeon/games/arcade/play/evaluate.h"

namespace odeon::arcade {
namespace {

// One active component at work.
class Steering {
 public:
  Steering(Play& play, const Component& component, const Cast& cast)
      : play_(play), stage_(play.stage), component_(component), cast_(cast), self_(cast.self()) {}

  void Move(Drive& drive) {
    stage_.Charge(8);
    drive.clamps_x |= component_.clamps && component_.axis != Axis::kY;
    drive.clamps_y |= component_.clamps && component_.axis != Axis::kX;
    Vec velocity = stage_.VelocityOf(self_);
    if (const std::optional<Direction> way = Way()) {
      const Fixed speed = std::min(Get(Component::kSpeed), most_speed_);
      if (!component_.launches) {
        Push(*way, speed, drive);
      } else if (stage_.AgeOf(self_) == 0) {
        velocity = velocity + Masked(way->Times(speed));
      }
      if (Has(Component::kAmplitude)) drive.velocity = drive.velocity + Masked(way->Times(Swing()));
      velocity = velocity + Masked(way->Times(InACycle(Get(Component::kAcceleration))));
    }
    const Vec own = Masked(velocity);
    stage_.SetVelocity(self_, velocity - own + Slowed(own));
  }

  void Rotate() {
    stage_.Charge(4);
    Fixed turn = InACycle(Get(Component::kSpeed));
    const Fixed angle = stage_.Plain(self_, kAngle);
    if (!component_.target.empty()) {
      const Vec offset = Offset();
      if (offset == Vec{}) return;
      turn = std::clamp(Normalised(AngleOf(offset) - angle), -std::abs(turn), std::abs(turn));
    }
    stage_.Set(self_, kAngle, angle + turn);
  }

 private:
  bool Has(Component::Parameter which) const { return !component_.parameters[which].empty(); }
  Fixed Get(Component::Parameter which) const {
    return Evaluate(play_, component_.parameters[which], cast_);
  }
  Fixed InACycle(Fixed in_a_second) const { return Scaled(in_a_second, 1, stage_.game().cycles); }
  Vec Masked(Vec v) const {
    return {component_.axis == Axis::kY ? 0 : v.x, component_.axis == Axis::kX ? 0 : v.y};
  }
  // To the target. Nothing if there is none.
  Vec Offset() const {
    const Vec here = stage_.PositionOf(self_);
    return Masked(AimOf(play_, component_.target, cast_).value_or(here) - here);
  }

  std::optional<Direction> Way() {
    if (component_.type == Component::Type::kForwardMovement)
      return Heading(stage_.Plain(self_, kAngle));
    Vec way;
    if (component_.type == Component::Type::kMoveTowards) {
      way = Offset();
      if (stage_.SortOf(self_).walk == Sort::Walk::kNo)
        most_speed_ = Length(way) * stage_.game().cycles;
    } else if (component_.follows_keys) {
      const auto held = [keys = stage_.KeysOf(cast_.seat)](uint32_t key) {
        return (keys & key) == 0 ? 0 : kOne;
      };
      way = Masked({held(kRightKey) - held(kLeftKey), held(kDownKey) - held(kUpKey)});
    } else {
      return Heading(Get(Component::kDirection));
    }
    return way == Vec{} ? std::nullopt : std::optional(DirectionOf(way));
  }

  void Push(Direction way, Fixed speed, Drive& drive) const {
    const Vec push = Masked(way.Times(speed));
    drive.velocity = drive.velocity + push;
    drive.pace = std::max(drive.pace, std::abs(speed));
    if (component_.type != Component::Type::kForwardMovement) {
      drive.wish = drive.wish + push;
    } else if (speed != 0) {
      drive.is_forward = true;
    }
  }

  // The speed that takes it from this cycle's place on the sine to the next one's.
  Fixed Swing() const {
    const int cycles = stage_.game().cycles;
    const Fixed period = std::max<Fixed>(1, Get(Component::kPeriod) * cycles);
    const Fixed amplitude = Get(Component::kAmplitude);
    const auto place = [&](int64_t age) {
      return Heading(Scaled(360 * kOne, age * kOne % period, period)).Times(amplitude).y;
    };
    const int64_t age = stage_.AgeOf(self_);
    return (place(age + 1) - place(age)) * cycles;
  }

  Vec Slowed(Vec velocity) const {
    if (Has(Component::kDrag)) {
      const Fixed second = stage_.game().cycles * kOne;
      velocity = Scaled(velocity, std::max<Fixed>(0, second - Get(Component::kDrag)), second);
    }
    if (!Has(Component::kMaxSpeed)) return velocity;
    const Fixed most = std::abs(Get(Component::kMaxSpeed));
    return Length(velocity) <= most ? velocity : DirectionOf(velocity).Times(most);
  }

  Play& play_;
  Stage& stage_;
  const Component& component_;
  const Cast& cast_;
  Thing self_;
  Fixed most_speed_ = kMostFixed;  // So as not to pass a target.
};

}  // namespace

Drive Steer(Play& play, Thing object) {
  Stage& stage = play.stage;
  Drive drive;
  const std::vector<Component>& components = stage.SortOf(object).components;
  stage.Charge(std::ssize(components));
  for (size_t i = 0; i < components.size(); ++i) {
    const Component& component = components[i];
    if (!component.is_steady()) continue;
    Cast cast = Cast::Of(stage, object);
    const bool active = IsActive(play, component, cast);
    if (component.active != kNoSlot) {
      if (active && component.type <= Component::Type::kRotate &&
          stage.Recall(object, component.active) == 0) {
        play.scratch.firings.push_back({&component, cast});
      }
      stage.Remember(object, component.active, active ? 1 : 0);
    }
    if (!active) continue;
    if (component.type == Component::Type::kBounce) {
      drive.bounces |= 1U << i;
    } else if (component.type == Component::Type::kEdgeWrap) {
      drive.wraps |= 1U << i;
    } else if (component.type == Component::Type::kRotate) {
      Steering(play, component, cast).Rotate();
    } else {
      Steering(play, component, cast).Move(drive);
    }
  }
  return drive;
}

}  // namespace odeon::arcade
