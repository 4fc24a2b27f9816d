#include "odeon/games/arcade/play/spawn.h"

#include <absl/strings/match.h>

#include "odeon/games/arcade/play/evaluate.h"
#include "odeon/games/arcade/play/walk.h"

namespace odeon::arcade {
namespace {

// The later properties that would undo this one.
Properties ConflictsOf(int property) {
  if (property == kSize) return Bit(kWidth) | Bit(kHeight);
  return property == kVx || property == kVy ? Bit(kSpeed) | Bit(kHeading) : 0;
}

// `parent` is the cast of `overrides`; its object, if it has one, is the new one's `other`.
Thing Bear(Play& play, int kind, Vec origin, const Cast& parent,
           std::span<const Assignment> overrides = {}) {
  Stage& stage = play.stage;
  const Thing thing = stage.Create(kind);
  stage.Set(thing, kSeat, parent.seat * kOne);
  stage.Set(thing, kX, origin.x);
  stage.Set(thing, kY, origin.y);
  if (parent.self()) stage.Set(thing, kAngle, stage.Plain(parent.self(), kAngle));
  Cast cast{{thing, parent.self()}, 0, parent.index, parent.columns};
  // Both lists are in the order of properties, so that a size can follow an overridden variable.
  std::span<const Assignment> own = stage.SortOf(thing).start;
  Properties overridden = 0;
  while (!own.empty() || !overrides.empty()) {
    stage.Charge(2);
    cast.seat = stage.SeatOf(thing);
    if (overrides.empty() || (!own.empty() && own[0].what < overrides[0].what)) {
      if ((overridden & Bit(own[0].what)) == 0) {
        stage.Set(thing, own[0].what, Evaluate(play, own[0].value, cast));
      }
      own = own.subspan(1);
      continue;
    }
    const int what = overrides[0].what;
    stage.Set(thing, what, Evaluate(play, overrides[0].value, parent));
    overridden |= Bit(what) | ConflictsOf(what);
    overrides = overrides.subspan(1);
  }
  return thing;
}

// In a given world: the cells of its objects that have the kind's name as their type, or else any.
std::vector<Place> GivenCells(Stage& stage, const Sort& sort) {
  const World& world = stage.impact().world();
  std::vector<Place> cells;
  for (const WorldObject& object : world.parts().objects) {
    if (absl::EqualsIgnoreCase(object.type, sort.name)) cells.push_back(object.at);
  }
  stage.Charge(std::ssize(world.parts().objects));
  if (!cells.empty()) return cells;
  std::vector<Place> floor;
  for (int y = 0; y < world.height(); ++y) {
    for (int x = 0; x < world.width(); ++x) {
      if (world.At({x, y}) == kFloor) floor.push_back({x, y});
    }
  }
  stage.Charge(std::ssize(world.parts().tiles) / 4);
  if (sort.marks.find('.') != std::string::npos || floor.empty()) return floor;
  while (std::ssize(cells) < sort.count)
    cells.push_back(floor[stage.Draw(static_cast<int>(floor.size()))]);
  return cells;
}

std::vector<Place> MarkedCells(Stage& stage, const Sort& sort) {
  const std::vector<std::string>& rows = stage.game().rows;
  if (rows.empty()) return GivenCells(stage, sort);
  std::vector<Place> cells;
  for (int y = 0; y < std::ssize(rows); ++y) {
    stage.Charge(1 + std::ssize(rows[y]) / 4);
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      if (sort.marks.find(rows[y][x]) != std::string::npos) cells.push_back({x, y});
    }
  }
  return cells;
}

}  // namespace

void PlaceKind(Play& play, int kind) {
  Stage& stage = play.stage;
  const Blueprint& game = stage.game();
  const Sort& sort = game.sorts[kind];
  Cast cast{.columns = sort.columns};
  if (!sort.marks.empty()) {
    for (const Place cell : MarkedCells(stage, sort)) {
      Bear(play, kind, CentreOf(game, cell), cast);
      ++cast.index;
    }
    return;
  }
  for (; cast.index < sort.count; ++cast.index) {
    const Thing thing = Bear(play, kind, {game.width * kOne / 2, game.height * kOne / 2}, cast);
    if (sort.columns == 0) continue;
    const auto shift = [&](Property along, Property side, int places) {
      stage.Set(thing, along,
                stage.Plain(thing, along) + places * (stage.Plain(thing, side) + sort.gap));
    };
    shift(kX, kWidth, cast.index % sort.columns);
    shift(kY, kHeight, cast.index / sort.columns);
  }
}

void Create(Play& play, const Spawn& spawn, const Cast& cast, Vec origin) {
  const Fixed count = Scaled(Evaluate(play, spawn.count, cast), 1, kOne);
  for (Cast parent = cast; parent.index < count; ++parent.index) {
    Bear(play, spawn.kind, origin, parent, spawn.set);
  }
}

}  // namespace odeon::arcade
