#include "odeon/games/arcade/play/finder.h"

#include <algorithm>

namespace odeon::arcade {
namespace {

constexpr int kFew = 16;
constexpr size_t kMostIndexes = 8;

}  // namespace

void Finder::Forget() {
  for (Index& index : indexes_) {
    index.kinds = 0;
    index.revision = -1;
  }
}

const Finder::Index& Finder::IndexOf(Stage& stage, Kinds kinds) {
  // Which one is reused bears on the work that is charged, so it must not depend on earlier steps.
  auto index = std::ranges::find(indexes_, kinds, &Index::kinds);
  if (index == indexes_.end()) index = std::ranges::find(indexes_, Kinds{0}, &Index::kinds);
  if (index == indexes_.end()) {
    if (indexes_.size() < kMostIndexes) indexes_.emplace_back();
    index = indexes_.end() - 1;
  }
  if (index->kinds == kinds && index->revision == stage.revision()) return *index;
  index->kinds = kinds;
  index->revision = stage.revision();
  index->things.clear();
  index->places.clear();
  stage.ForEach(kinds, [&](Thing thing) {
    index->things.push_back(thing);
    index->places.push_back({stage.PositionOf(thing), stage.PositionOf(thing)});
  });
  stage.Charge(index->zones.Build(index->places, stage.game().cell_size * kOne));
  return *index;
}

Thing Finder::Closest(Stage& stage, Kinds kinds, Vec from, Thing except, Fixed within) {
  Thing best;
  int64_t least = within * within + 1;
  const auto consider = [&](Thing thing, Vec place) {
    const int64_t distance = SquaredDistance(from, place);
    if (distance >= least || thing == except) return;
    best = thing;
    least = distance;
  };
  const Fixed cell_size = stage.game().cell_size * kOne;
  if (const int count = stage.Count(kinds); count <= kFew || cell_size == 0) {
    stage.Charge(count + std::popcount(kinds));
    stage.ForEach(kinds, [&](Thing thing) { consider(thing, stage.PositionOf(thing)); });
    return best;
  }
  const Index& index = IndexOf(stage, kinds);
  for (Fixed reach = std::min(cell_size, within);; reach = std::min(2 * reach, within)) {
    stage.Charge(index.zones.Find({from - Vec{reach, reach}, from + Vec{reach, reach}}, found_));
    // One in a corner of the square may be farther than one just outside it.
    least = reach * reach + 1;
    for (const int32_t each : found_) consider(index.things[each], index.places[each].least);
    if (best || reach == within) return best;
  }
}

}  // namespace odeon::arcade
