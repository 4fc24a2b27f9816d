#include "odeon/games/arcade/play/evaluate.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace odeon::arcade {
namespace {

using Code = Operation::Code;

constexpr int kShares = 1 << 20;

Fixed Truth(bool holds) { return holds ? kOne : 0; }

// Where a formula without an object looks from.
Vec OriginOf(const Stage& stage, const Cast& cast) {
  if (cast.self().is_object()) return stage.PositionOf(cast.self());
  return {stage.game().width * kOne / 2, stage.game().height * kOne / 2};
}

Thing One(Play& play, int binding, Kinds kinds, const Cast& cast) {
  if (binding != kNoBinding) return cast.bound[binding];
  return play.scratch.finder.Closest(play.stage, kinds, OriginOf(play.stage, cast), cast.self());
}

Fixed Term(Play& play, const Operation& term, const Cast& cast) {
  Stage& stage = play.stage;
  switch (term.code) {
    case Code::kCounter:
      return stage.CounterOf(term.index, cast.seat);
    case Code::kProperty:
      if (term.index >= kSpeed) stage.Charge(4);
      return stage.Get(One(play, term.binding, term.value, cast), term.index);
    case Code::kParameter:
      return Evaluate(play, stage.SortOf(cast.self()).components[term.value].parameters[term.index],
                      Cast::Of(stage, cast.self()));
    case Code::kMemory:
      return stage.Recall(cast.self(), term.index) * kOne;
    case Code::kCount:
      stage.Charge(std::popcount(static_cast<Kinds>(term.value)));
      return stage.Count(term.value) * kOne;
    case Code::kIndex:
      return cast.index * kOne;
    case Code::kRow:
      return cast.columns == 0 ? 0 : cast.index / cast.columns * kOne;
    case Code::kColumn:
      return (cast.columns == 0 ? cast.index : cast.index % cast.columns) * kOne;
    case Code::kTime:
      return Scaled(stage.cycle(), kOne, stage.game().cycles);
    case Code::kRuleScore:
      return cast.score;
    case Code::kPointerX:
      return stage.PointerOf(cast.seat).value_or(OriginOf(stage, cast)).x;
    case Code::kPointerY:
      return stage.PointerOf(cast.seat).value_or(OriginOf(stage, cast)).y;
    default:
      return term.value;
  }
}

// It has the sign of `b`.
Fixed Remainder(Fixed a, Fixed b) { return b == 0 ? 0 : (a % b + b) % b; }

Fixed Unary(Code code, Fixed a) {
  switch (code) {
    case Code::kNegate:
      return -a;
    case Code::kNot:
      return Truth(a == 0);
    case Code::kAbs:
      return std::abs(a);
    case Code::kSign:
      return Truth(a > 0) - Truth(a < 0);
    case Code::kFloor:
      return a - Remainder(a, kOne);
    case Code::kRound:
      return Scaled(a, 1, kOne) * kOne;
    case Code::kSqrt:
      return SquareRoot(a);
    case Code::kSin:
      return Heading(a).Times(kOne).y;
    default:
      return Heading(a).Times(kOne).x;
  }
}

Fixed Binary(Code code, Fixed a, Fixed b) {
  switch (code) {
    case Code::kAdd:
      return Saturated(a + b);
    case Code::kSubtract:
      return Saturated(a - b);
    case Code::kMultiply:
      return Times(a, b);
    case Code::kDivide:
      return Over(a, b);
    case Code::kRemainder:
      return Remainder(a, b);
    case Code::kLess:
      return Truth(a < b);
    case Code::kAtMost:
      return Truth(a <= b);
    case Code::kEqual:
      return Truth(a == b);
    case Code::kUnequal:
      return Truth(a != b);
    case Code::kAtLeast:
      return Truth(a >= b);
    case Code::kGreater:
      return Truth(a > b);
    case Code::kAnd:
      return Truth(a != 0 && b != 0);
    case Code::kOr:
      return Truth(a != 0 || b != 0);
    case Code::kMin:
      return std::min(a, b);
    default:
      return std::max(a, b);
  }
}

// From 1 to kShares, so that a slot's 0 can mean that none is drawn yet.
int ShareOf(Stage& stage, const Operation& range, Thing self) {
  if (range.code == Code::kRandom) return 1 + stage.Draw(kShares);
  if (stage.Recall(self, range.index) == 0)
    stage.Remember(self, range.index, 1 + stage.Draw(kShares));
  return stage.Recall(self, range.index);
}

}  // namespace

Fixed internal::Calculate(Play& play, const Quantity& quantity, const Cast& cast) {
  play.stage.Charge(std::ssize(quantity.operations));
  std::array<Fixed, Quantity::kMostDepth> stack;
  Fixed* next = stack.data();
  for (const Operation& each : quantity.operations) {
    if (each.code < Code::kNegate) {
      *next++ = Term(play, each, cast);
    } else if (each.code < Code::kAdd) {
      if (each.code >= Code::kSqrt) play.stage.Charge(4);
      next[-1] = Unary(each.code, next[-1]);
    } else {
      const Fixed b = *--next;
      Fixed& a = next[-1];
      a = each.code < Code::kRandom
              ? Binary(each.code, a, b)
              : Saturated(a + Scaled(b - a, ShareOf(play.stage, each, cast.self()), kShares));
    }
  }
  return stack[0];
}

void FindTargets(Play& play, const Target& target, const Cast& cast, std::vector<Thing>& found) {
  found.clear();
  if (target.binding != kNoBinding || target.pick == Pick::kClosest) {
    const Thing one = One(play, target.binding, target.kinds, cast);
    if (one.is_object()) found.push_back(one);
    return;
  }
  Stage& stage = play.stage;
  stage.ForEach(target.kinds, [&](Thing each) {
    if (target.pick == Pick::kAll || each != cast.self()) found.push_back(each);
  });
  stage.Charge(std::ssize(found) + std::popcount(target.kinds));
  if (target.pick == Pick::kAll || found.empty()) return;
  const Vec origin = OriginOf(stage, cast);
  const auto distance = [&](Thing each) { return SquaredDistance(origin, stage.PositionOf(each)); };
  found = {target.pick == Pick::kRandom ? found[stage.Draw(static_cast<int>(found.size()))]
                                        : *std::ranges::max_element(found, {}, distance)};
}

std::optional<Vec> AimOf(Play& play, const Target& target, const Cast& cast) {
  if (target.pointer) return play.stage.PointerOf(cast.seat);
  const Thing one = One(play, target.binding, target.kinds, cast);
  return one.is_object() ? std::optional(play.stage.PositionOf(one)) : std::nullopt;
}

}  // namespace odeon::arcade
