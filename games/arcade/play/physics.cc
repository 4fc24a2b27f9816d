#include "odeon/games/arcade/play/physics.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "odeon/games/arcade/play/evaluate.h"
#include "odeon/games/arcade/play/walk.h"

namespace odeon::arcade {
namespace {

constexpr int64_t kWhole = Contact::kWholeWay;
// A bounce leaves this gap, so that the two no longer touch.
constexpr Fixed kSkin = 4;
constexpr int kWorkOfATest = 6;

// Without the part that goes into a surface, and with `restitution` times that coming out.
Vec Reflected(Vec v, Direction normal, Fixed restitution) {
  return v - normal.Times(Times(std::min<Fixed>(0, normal.Along(v)), kOne + restitution));
}

Vec Limited(Vec velocity) {
  constexpr Fixed kMost = kMostSpeed * kOne;
  return {std::clamp(velocity.x, -kMost, kMost), std::clamp(velocity.y, -kMost, kMost)};
}

// As far as it may go without leaving 0 to `side`. What is too wide for that is centred.
Fixed KeptInside(Fixed motion, Fixed least, Fixed most, Fixed side) {
  return most - least > side ? (side - least - most) / 2 : std::clamp(motion, -least, side - most);
}

}  // namespace

void Physics::Run(Play& play) {
  play_ = &play;
  bodies_.clear();
  movers_.clear();
  play.scratch.touches.clear();
  AddObjects();
  AddEdges();
  if ((touched_ & Bit(kWalls)) != 0) AddWalls();
  const Blueprint& game = play.stage.game();
  for (int step = 0; step < game.physics / game.cycles; ++step) Step();
  Finish();
}

void Physics::AddObjects() {
  Stage& stage = play_->stage;
  touched_ = 0;
  for (int kind = 0; kind < std::ssize(stage.game().sorts); ++kind) {
    const Sort& sort = stage.game().sorts[kind];
    touched_ |= sort.touches;
    const bool steers = sort.moves || std::ranges::any_of(sort.components, &Component::is_steady);
    if (!steers && sort.touches == 0) continue;
    const bool is_rigid = (sort.stored & (Bit(kWidth) | Bit(kHeight) | Bit(kAngle))) == 0;
    std::optional<Shape> outline;
    stage.ForEach(Bit(kind), [&](Thing thing) {
      stage.Charge(2);
      const Vec position = stage.PositionOf(thing);
      int mover = -1;
      if (steers) {
        mover = static_cast<int>(movers_.size());
        movers_.push_back({static_cast<int>(bodies_.size()), Steer(*play_, thing), position});
      }
      if (!outline || !is_rigid) {
        outline =
            Shape::Of(sort.form, {}, {stage.Plain(thing, kWidth), stage.Plain(thing, kHeight)},
                      stage.Plain(thing, kAngle));
      }
      bodies_.push_back({thing, outline->Moved(position), {}, mover});
    });
  }
}

// Each is a box that covers all the places on its side where an object can be.
void Physics::AddEdges() {
  const Blueprint& game = play_->stage.game();
  const Vec middle{game.width * kOne / 2, game.height * kOne / 2};
  const Vec out = middle + Vec{kMostLength / 2, kMostLength / 2};
  const std::array<Vec, 4> offsets = {{{-out.x, 0}, {out.x, 0}, {0, -out.y}, {0, out.y}}};
  ForEachBit(touched_ & kEdges, [&](int edge) {
    bodies_.push_back(
        {{edge},
         Shape::Of(Form::kBox, middle + offsets[edge - kLeftEdge], {kMostLength, kMostLength}, 0)});
  });
}

// Only those that something can reach in this cycle.
void Physics::AddWalls() {
  Stage& stage = play_->stage;
  const Blueprint& game = stage.game();
  const World& world = stage.impact().world();
  walls_.clear();
  for (const Body& body : bodies_) {
    if (!body.thing.is_object() || (stage.SortOf(body.thing).touches & Bit(kWalls)) == 0) continue;
    Fixed reach = kOne;
    if (body.mover >= 0) {
      const Drive& drive = movers_[body.mover].drive;
      reach += (Length(drive.velocity) + drive.pace + stage.Get(body.thing, kSpeed)) / game.cycles;
    }
    const Bounds bounds = body.shape.bounds();
    const Place least = CellOf(game, bounds.least - Vec{reach, reach});
    const Place most = CellOf(game, bounds.most + Vec{reach, reach});
    for (int y = std::max(least.y, 0); y <= std::min(most.y, world.height() - 1); ++y) {
      for (int x = std::max(least.x, 0); x <= std::min(most.x, world.width() - 1); ++x) {
        stage.Charge(2);
        if (world.At({x, y}) != kFloor) walls_.push_back({x, y});
      }
    }
  }
  std::ranges::sort(walls_, {}, [](Place cell) { return std::pair(cell.y, cell.x); });
  walls_.erase(std::ranges::unique(walls_).begin(), walls_.end());
  const Vec size{game.tile * kOne, game.tile * kOne};
  for (const Place cell : walls_) {
    bodies_.push_back({{kWalls}, Shape::Of(Form::kBox, CentreOf(game, cell), size, 0)});
  }
}

void Physics::Step() {
  Stage& stage = play_->stage;
  stage.Charge(std::ssize(bodies_) + 2 * std::ssize(movers_));
  for (Mover& mover : movers_) {
    bodies_[mover.body].motion = mover.arrival = IntendedMotion(mover);
    mover.legs[0] = {{}, mover.arrival};
    mover.leg_count = 1;
  }
  if (touched_ != 0) {
    boxes_.clear();
    for (const Body& body : bodies_) boxes_.push_back(body.shape.bounds().Swept(body.motion));
    const Fixed cell_size = stage.game().cell_size * kOne;
    stage.Charge(zones_.Build(boxes_, cell_size));
    // Each bounces off the others' ways as they were meant, so that their order does not matter.
    bool any_bounced = false;
    for (Mover& mover : movers_) any_bounced |= mover.drive.bounces != 0 && Rebound(mover);
    if (any_bounced) {
      for (const Mover& mover : movers_) {
        Body& body = bodies_[mover.body];
        body.motion = mover.arrival;
        Bounds way = Bounds{}.Swept(mover.arrival);
        for (int i = 0; i < mover.leg_count; ++i) {
          const Vec turn = mover.legs[i].from + mover.legs[i].motion;
          way = {{std::min(way.least.x, turn.x), std::min(way.least.y, turn.y)},
                 {std::max(way.most.x, turn.x), std::max(way.most.y, turn.y)}};
        }
        boxes_[mover.body] = body.shape.bounds().Swept(way.least).Swept(way.most);
      }
      stage.Charge(zones_.Build(boxes_, cell_size));
    }
    Sense();
  }
  for (Mover& mover : movers_) {
    bodies_[mover.body].shape = bodies_[mover.body].shape.Moved(mover.arrival);
    mover.position = mover.position + mover.arrival;
  }
}

Vec Physics::Bounded(const Mover& mover, Vec motion) const {
  const Setup& setup = play_->stage.setup();
  if (mover.drive.clamps_x || mover.drive.clamps_y) {
    const auto [least, most] = bodies_[mover.body].shape.bounds();
    if (mover.drive.clamps_x)
      motion.x = KeptInside(motion.x, least.x, most.x, setup.game.width * kOne);
    if (mover.drive.clamps_y)
      motion.y = KeptInside(motion.y, least.y, most.y, setup.game.height * kOne);
  }
  const Vec end = mover.position + motion;
  return Vec{std::clamp(end.x, setup.Least(kX), setup.Most(kX)),
             std::clamp(end.y, setup.Least(kY), setup.Most(kY))} -
         mover.position;
}

Vec Physics::OwnMotion(const Mover& mover) const {
  const Stage& stage = play_->stage;
  const Vec velocity = stage.VelocityOf(bodies_[mover.body].thing) + mover.drive.velocity;
  return Scaled(Limited(velocity), 1, stage.game().physics);
}

Vec Physics::IntendedMotion(const Mover& mover) const {
  Stage& stage = play_->stage;
  const Thing thing = bodies_[mover.body].thing;
  if (stage.SortOf(thing).walk == Sort::Walk::kNo) return Bounded(mover, OwnMotion(mover));
  return Bounded(mover, Walk(stage, thing, mover.drive, mover.position) - mover.position);
}

// What is left of its way after the last leg is given up.
bool Physics::Rebound(Mover& mover) {
  Leg leg = mover.legs[0];
  int last_hit = -1;
  for (mover.leg_count = 0; mover.leg_count < kMostLegs;) {
    const std::optional<Hit> hit = FirstHit(mover, leg, last_hit);
    if (!hit) {
      mover.legs[mover.leg_count++] = leg;
      leg.from = leg.from + leg.motion;
      break;
    }
    last_hit = hit->body;
    const Contact& contact = hit->contact;
    leg.motion = Scaled(leg.motion, contact.time, kWhole);
    leg.end = leg.begin + Scaled(kWhole - leg.begin, contact.time, kWhole);
    mover.legs[mover.leg_count++] = leg;
    Deflect(mover, *hit);
    const Vec from =
        Bounded(mover, leg.from + leg.motion + contact.normal.Times(contact.depth + kSkin));
    const Vec rest = Scaled(OwnMotion(mover), kWhole - leg.end, kWhole);
    leg = {from, Bounded(mover, from + rest) - from, leg.end};
  }
  mover.arrival = leg.from;
  return last_hit >= 0;
}

std::optional<Physics::Hit> Physics::FirstHit(const Mover& mover, const Leg& leg, int last_hit) {
  Stage& stage = play_->stage;
  const Body& body = bodies_[mover.body];
  const std::vector<Component>& components = stage.SortOf(body.thing).components;
  const Shape shape = body.shape.Moved(leg.from);
  stage.Charge(zones_.Find(shape.bounds().Swept(leg.motion), found_));
  std::optional<Hit> first;
  for (const int32_t index : found_) {
    const Body& other = bodies_[index];
    int component = -1;
    ForEachBit(mover.drive.bounces, [&](int each) {
      if (component < 0 && (components[each].target.kinds & Bit(other.thing.kind)) != 0)
        component = each;
    });
    if (component < 0 || index == mover.body || index == last_hit) continue;
    stage.Charge(kWorkOfATest);
    std::optional<Contact> contact;
    if (IsSwept(body, other)) {
      const Vec gone = Scaled(other.motion, leg.begin, kWhole);
      contact = Sweep(shape, leg.motion - (other.motion - gone), other.shape.Moved(gone));
    } else {
      contact = Sweep(shape.Moved(leg.motion), {}, other.shape.Moved(other.motion));
      if (contact) contact->time = kWhole;
    }
    // Those that are already parting are left to part.
    if (!contact || contact->normal.Along(OwnMotion(mover) - other.motion) >= 0) continue;
    if (!first || contact->time < first->contact.time) first = Hit{index, component, *contact};
  }
  return first;
}

void Physics::Deflect(Mover& mover, const Hit& hit) {
  Stage& stage = play_->stage;
  const Thing thing = bodies_[mover.body].thing;
  const Component& bounce = stage.SortOf(thing).components[hit.component];
  Cast cast = Cast::Of(stage, thing);
  cast.bound[kOther] = bodies_[hit.body].thing;
  const Fixed restitution = Evaluate(*play_, bounce.parameters[Component::kRestitution], cast);
  const Direction normal = hit.contact.normal;
  stage.SetVelocity(thing, Reflected(stage.VelocityOf(thing), normal, restitution));
  const bool turns = mover.drive.is_forward && restitution != 0;
  mover.drive.velocity = Reflected(mover.drive.velocity, normal, turns ? kOne : 0);
  if (turns) {
    const Vec facing = Heading(stage.Plain(thing, kAngle)).Times(1024 * kOne);
    stage.Set(thing, kAngle, AngleOf(Reflected(facing, normal, kOne)));
  }
  Record(bodies_[mover.body], bodies_[hit.body]);
  const uint32_t bit = 1U << hit.component;
  if (!bounce.effects.empty() && (std::exchange(mover.fired, mover.fired | bit) & bit) == 0) {
    play_->scratch.firings.push_back({&bounce, cast});
  }
}

void Physics::Sense() {
  Stage& stage = play_->stage;
  for (int index = 0; index < std::ssize(bodies_) && bodies_[index].thing.is_object(); ++index) {
    const Body& body = bodies_[index];
    const Kinds seeks = stage.SortOf(body.thing).seeks;
    if (seeks == 0) continue;
    stage.Charge(zones_.Find(boxes_[index], found_));
    for (const int32_t each : found_) {
      const Body& other = bodies_[each];
      if ((seeks & Bit(other.thing.kind)) == 0) continue;
      if (other.thing.kind == body.thing.kind && each <= index) continue;
      stage.Charge(kWorkOfATest);
      if (Meet(body, other)) Record(body, other);
    }
  }
}

bool Physics::IsSwept(const Body& a, const Body& b) const {
  const auto sweeps = [&](const Body& body, const Body& other) {
    if (!body.thing.is_object() || body.mover < 0) return false;
    const Sort::Collision mode = play_->stage.SortOf(body.thing).collision;
    return mode == Sort::Collision::kContinuousDynamic ||
           (mode == Sort::Collision::kContinuous && other.motion == Vec{});
  };
  return sweeps(a, b) || sweeps(b, a);
}

bool Physics::Meet(const Body& a, const Body& b) const {
  if (Overlap(a.shape.Moved(a.motion), b.shape.Moved(b.motion))) return true;
  if (!IsSwept(a, b)) return false;
  // The way with more bends is followed, and the other taken as straight.
  const auto legs_of = [&](const Body& body) {
    return body.mover < 0 ? 0 : movers_[body.mover].leg_count;
  };
  const auto [bent, straight] = legs_of(a) >= legs_of(b) ? std::pair(&a, &b) : std::pair(&b, &a);
  return std::ranges::any_of(
      std::span(movers_[bent->mover].legs).first(legs_of(*bent)), [&](const Leg& leg) {
        const Vec gone = Scaled(straight->motion, leg.begin, kWhole);
        const Vec going = Scaled(straight->motion, leg.end, kWhole) - gone;
        const std::optional<Contact> contact =
            Sweep(bent->shape.Moved(leg.from), leg.motion - going, straight->shape.Moved(gone));
        return contact.has_value();
      });
}

// As it was when the last cycle had sensed it. The state keeps its position until Finish.
Shape Physics::SensedShape(const Body& body) const {
  if (!body.thing.is_object()) return body.shape;
  const Stage& stage = play_->stage;
  const Sort& sort = stage.SortOf(body.thing);
  const auto sensed = [&](Property property) {
    const Slot slot = sort.unsensed[property - kWidth];
    return std::clamp(
        stage.Plain(body.thing, property) - (slot == kNoSlot ? 0 : stage.Recall(body.thing, slot)),
        stage.setup().Least(property), stage.setup().Most(property));
  };
  return Shape::Of(sort.form, {sensed(kX), sensed(kY)}, {sensed(kWidth), sensed(kHeight)},
                   sensed(kAngle));
}

void Physics::Record(const Body& a, const Body& b) {
  Stage& stage = play_->stage;
  stage.Charge(3 * kWorkOfATest);
  const auto is_young = [&](Thing thing) { return thing.is_object() && stage.AgeOf(thing) == 0; };
  const bool is_new =
      is_young(a.thing) || is_young(b.thing) || !Overlap(SensedShape(a), SensedShape(b));
  play_->scratch.touches.push_back({a.thing, b.thing, is_new});
  if (b.thing.is_object()) play_->scratch.touches.push_back({b.thing, a.thing, is_new});
}

void Physics::Finish() {
  Stage& stage = play_->stage;
  for (const Mover& mover : movers_) {
    const Thing thing = bodies_[mover.body].thing;
    stage.Set(thing, kX, mover.position.x);
    stage.Set(thing, kY, mover.position.y);
  }
  for (int kind = 0; kind < std::ssize(stage.game().sorts); ++kind) {
    if (stage.game().sorts[kind].changed == 0) continue;
    stage.ForEach(Bit(kind), [&](Thing thing) { stage.MarkSensed(thing); });
  }
  for (const Mover& mover : movers_) Wrap(mover);

  // All walls are one thing, which is new only if none of it was touched before.
  std::vector<Touch>& touches = play_->scratch.touches;
  std::ranges::sort(touches, {}, [](const Touch& each) {
    return std::tie(each.object, each.other, each.is_new);
  });
  const auto pair_of = [](const Touch& each) { return std::tie(each.object, each.other); };
  touches.erase(std::ranges::unique(touches, {}, pair_of).begin(), touches.end());
}

void Physics::Wrap(const Mover& mover) {
  Stage& stage = play_->stage;
  const Thing thing = bodies_[mover.body].thing;
  ForEachBit(mover.drive.wraps, [&](int index) {
    const Component& wrap = stage.SortOf(thing).components[index];
    const Vec before = stage.PositionOf(thing);
    const auto wrapped = [](Fixed at, int side) { return (at + side * kOne) % (side * kOne); };
    if (wrap.axis != Axis::kY) stage.Set(thing, kX, wrapped(before.x, stage.game().width));
    if (wrap.axis != Axis::kX) stage.Set(thing, kY, wrapped(before.y, stage.game().height));
    if (stage.PositionOf(thing) != before) {
      play_->scratch.firings.push_back({&wrap, Cast::Of(stage, thing)});
    }
  });
}

}  // namespace odeon::arcade
