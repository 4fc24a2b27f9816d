#include "odeon/games/arcade/play/walk.h"

#include <algorithm>
#include <array>
#include <optional>

namespace odeon::arcade {
namespace {

// Quarter turns, clockwise from the right.
constexpr std::array<Vec, 4> kWays = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

int Opposite(int way) { return (way + 2) % 4; }
Fixed Along(int way, Vec v) { return v.x * kWays[way].x + v.y * kWays[way].y; }

class Walker {
 public:
  Walker(const Stage& stage, Thing object, const Drive& drive)
      : world_(stage.impact().world()),
        drive_(drive),
        wish_(drive.wish + stage.VelocityOf(object)),
        roams_(stage.SortOf(object).walk == Sort::Walk::kRoam),
        way_(static_cast<int>(Scaled(stage.Plain(object, kAngle), 1, 90 * kOne) + 4) % 4) {}

  int way() const { return way_; }

  // At a cell's centre. False if it stays there.
  bool Choose(Place cell) {
    std::optional<int> best;
    // Of equally good ways it takes a turn, which is how a key steers one that keeps going.
    for (const int turn : {3, 1, 0, 2}) {
      const int way = (way_ + turn) % 4;
      if (!IsOpen(cell, way) || (roams_ && turn == 2 && best)) continue;
      if (!best || Along(way, wish_) > Along(*best, wish_)) best = way;
    }
    if (best && (roams_ || Along(*best, wish_) > 0)) {
      way_ = *best;
      return true;
    }
    return drive_.is_forward && IsOpen(cell, way_);
  }

  // At `offset` from the centre, along one axis.
  void Carry(Place cell, Vec offset) {
    if (Along(way_, offset) == 0) way_ = (way_ + 1) % 4;
    if (!roams_ && Along(way_, wish_) < 0) way_ = Opposite(way_);
    if (Along(way_, offset) > 0 && !IsOpen(cell, way_)) way_ = Opposite(way_);
  }

 private:
  bool IsOpen(Place cell, int way) const {
    const Place next = cell + Place{static_cast<int>(kWays[way].x), static_cast<int>(kWays[way].y)};
    return world_.At(drive_.wraps == 0 ? next : world_.area().Wrap(next)) == kFloor;
  }

  const World& world_;
  const Drive& drive_;
  Vec wish_;
  bool roams_;
  int way_;
};

}  // namespace

Place CellOf(const Blueprint& game, Vec point) {
  const Fixed side = game.tile * kOne;
  const auto index = [&](Fixed at) {
    return static_cast<int>(at / side - (at % side < 0 ? 1 : 0));
  };
  return {index(point.x), index(point.y)};
}

Vec CentreOf(const Blueprint& game, Place cell) {
  const Fixed half = game.tile * kOne / 2;
  return {(2 * cell.x + 1) * half, (2 * cell.y + 1) * half};
}

Vec Walk(Stage& stage, Thing object, const Drive& drive, Vec at) {
  const Blueprint& game = stage.game();
  Walker walker(stage, object, drive);
  const Fixed pace = std::max(drive.pace, stage.Get(object, kSpeed));
  for (Fixed left = Scaled(pace, 1, game.physics); left > 0;) {
    stage.Charge(8);
    const Place cell = CellOf(game, at);
    Vec offset = at - CentreOf(game, cell);
    if (offset.x != 0 && offset.y != 0) at = at - std::exchange(offset, {});
    if (offset != Vec{}) {
      walker.Carry(cell, offset);
    } else if (!walker.Choose(cell)) {
      break;
    }
    const Fixed past = Along(walker.way(), offset);
    const Fixed stride = std::min(left, past < 0 ? -past : game.tile * kOne - past);
    at = at + Scaled(kWays[walker.way()], stride, 1);
    left -= stride;
    stage.Set(object, kAngle, walker.way() * kOne * 90);
  }
  return at;
}

}  // namespace odeon::arcade
