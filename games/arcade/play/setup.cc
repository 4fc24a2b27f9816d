#include "odeon/games/arcade/play/setup.h"

#include <algorithm>
#include <limits>

namespace odeon::arcade {
namespace {

constexpr int32_t kMostCell = std::numeric_limits<int32_t>::max();

std::array<std::pair<Fixed, Fixed>, kProperties> BoundsOf(const Blueprint& game) {
  std::array<std::pair<Fixed, Fixed>, kProperties> bounds;
  bounds.fill({-kMostValue * kOne, kMostValue * kOne});
  bounds[kSeat] = {0, (game.seats - 1) * kOne};
  bounds[kWidth] = bounds[kHeight] = {0, kMostSide * kOne};
  bounds[kX] = {-game.width * kOne, 2 * kOne * game.width};
  bounds[kY] = {-game.height * kOne, 2 * kOne * game.height};
  bounds[kAngle] = {-180 * kOne, 180 * kOne};
  bounds[kVx] = bounds[kVy] = {-kMostSpeed * kOne, kMostSpeed * kOne};
  return bounds;
}

std::vector<uint32_t> ChordsOf(uint32_t keys) {
  const auto has_both = [](uint32_t chord, uint32_t pair) { return (chord & pair) == pair; };
  std::vector<uint32_t> chords;
  for (uint32_t chord = 0; chord <= keys; ++chord) {
    if ((chord & ~keys) == 0 && !has_both(chord, kLeftKey | kRightKey) &&
        !has_both(chord, kUpKey | kDownKey)) {
      chords.push_back(chord);
    }
  }
  return chords;
}

Words NamesOf(const std::vector<uint32_t>& chords) {
  Words words;
  for (const uint32_t chord : chords) {
    std::string name;
    ForEachBit(chord,
               [&](int key) { name.append(name.empty() ? "" : "+").append(kKeyNames[key]); });
    words.names.push_back(name.empty() ? "none" : name);
  }
  return words;
}

Range RangeOf(Fixed least, Fixed most, bool has_fraction) {
  const Fixed unit = has_fraction ? 1 : kOne;
  return {static_cast<int32_t>(least / unit), static_cast<int32_t>(most / unit),
          has_fraction ? kFractionBits : 0};
}

Kind<Actor> DeclareSeats(const Blueprint& game, GameBuilder& builder) {
  const Counter& score = game.counters[Blueprint::kScore];
  std::vector<std::string> names;
  names.reserve(game.seats);
  for (int seat = 0; seat < game.seats; ++seat) names.push_back("seat" + std::to_string(seat));
  const Range scores = RangeOf(std::min<Fixed>(score.min, 0), std::max<Fixed>(score.max, 0), false);
  return builder.Actors("seat", std::move(names), game.returns_score ? scores : Range{-1, 1});
}

Setup::Table DeclareTable(const Setup& setup, const Sort& sort, GameBuilder& builder) {
  const Pool<Being> pool = builder.Pool<Being>(sort.name, sort.capacity);
  decltype(Setup::Table::columns) columns;
  const auto declare = [&](int property) {
    columns[property] = builder.Attribute(
        pool, property < kSeat ? setup.game.variables[property] : kPropertyNames[property - kSeat],
        RangeOf(setup.Least(property), setup.Most(property), property != kSeat), kEveryone);
  };
  ForEachBit(sort.stored & ~sort.variables, declare);
  ForEachBit(sort.variables, declare);
  Setup::Table table{pool, builder.Attribute(pool, "born", Range{0, kMostCell}, kEveryone),
                     columns};
  if (sort.slots > 0) {
    table.memory =
        builder.Array(pool, "memory", sort.slots, Range{-kMostCell, kMostCell}, kEveryone);
  }
  for (const auto& [key, value] : sort.look) builder.Annotate(pool, key, value);
  return table;
}

}  // namespace

Setup::Setup(Blueprint blueprint, GameBuilder& builder)
    : game(std::move(blueprint)),
      bounds(BoundsOf(game)),
      chords(ChordsOf(game.keys)),
      chord_names(NamesOf(chords)),
      seats(DeclareSeats(game, builder)),
      outcome(
          builder.Attribute(seats, "outcome", Names<Outcome>{"playing", "won", "lost"}, kEveryone)),
      keys(builder.Attribute(seats, "keys", chord_names, kEveryone)),
      cycle(builder.Attribute(kScene, "cycle", Range{0, kMostCell}, kEveryone)),
      chance(builder.Stream("chance")) {
  if (game.points_x || game.points_y) {
    pointer = {builder.Attribute(seats, "pointing", kFlag, kEveryone),
               builder.Attribute(seats, "pointer_x", Range{0, game.width}, kEveryone),
               builder.Attribute(seats, "pointer_y", Range{0, game.height}, kEveryone)};
  }
  for (const Counter& counter : game.counters) {
    const Range range = RangeOf(counter.min, counter.max, counter.is_meter);
    CounterKey& key = counters.emplace_back();
    if (counter.per_seat) {
      key.own = builder.Attribute(seats, counter.name, range, kEveryone);
    } else {
      key.shared = builder.Attribute(kScene, counter.name, range, kEveryone);
    }
  }
  for (const Sort& sort : game.sorts) tables.push_back(DeclareTable(*this, sort, builder));
  if (!game.sounds.empty()) sound = builder.Event("sound", Field{"name", Words{game.sounds}});
}

}  // namespace odeon::arcade
