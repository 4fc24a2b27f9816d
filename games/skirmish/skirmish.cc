#include <absl/strings/numbers.h>
#include <odeon/game.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "odeon/games/skirmish/arena.h"
#include "odeon/games/skirmish/deeds.h"
#include "odeon/games/skirmish/upkeep.h"
#include "odeon/worlds/generators/obstacles.h"

namespace odeon {
namespace skirmish {
namespace {

constexpr const char* kMarginProperty = "skirmish_margin";
constexpr int kMostPlaced = 4096;
// For the steps in which seats only come and go.
constexpr int kSpareSteps = 1'000'000;

// How many empty rings a map of that size may come to need.
int MarginFor(const Tuning& tuning, int64_t width, int64_t height) {
  int margin = 0;
  while ((width + 2 * margin) * (height + 2 * margin) < tuning.cells_per_avatar * tuning.seats) {
    ++margin;
  }
  return margin;
}

int MarginIn(const World& world) {
  int margin = 0;
  const std::string text(PropertyOf(world.parts().properties, kMarginProperty));
  // A file could have a property of that name.
  const int most = (std::min(world.width(), world.height()) - 1) / 2;
  return absl::SimpleAtoi(text, &margin) ? std::clamp(margin, 0, most) : 0;
}

// A world is immutable, so the rings are there from the start, outside the bounds.
std::shared_ptr<const World> WithMargin(std::shared_ptr<const World> map, const Tuning& tuning) {
  const int margin = map->parts().wraps ? 0 : MarginFor(tuning, map->width(), map->height());
  if (margin == 0) return map;
  WorldParts parts{.properties = {{kMarginProperty, std::to_string(margin)}},
                   .width = map->width() + 2 * margin,
                   .height = map->height() + 2 * margin,
                   .objects = map->parts().objects};
  parts.tiles.resize(static_cast<size_t>(parts.width) * parts.height, kFloor);
  for (int y = 0; y < map->height(); ++y) {
    for (int x = 0; x < map->width(); ++x) {
      parts.tiles[(y + margin) * parts.width + x + margin] = map->At({x, y});
    }
  }
  for (WorldObject& object : parts.objects) object.at = object.at + Place{margin, margin};
  return std::make_shared<const World>(std::move(parts));
}

void DeclareMap(GameBuilder& game, const Arena* arena, bool given, int level) {
  const Stream terrain = game.Stream("terrain");
  const auto make = [=](const WorldOrder& order) {
    const Tuning& tuning = arena->tuning;
    if (given) return WithMargin(order.Level(level - 1), tuning);
    Random random(order.Seed(terrain));
    return WithMargin(
        std::make_shared<const World>(
            Obstacles({tuning.width, tuning.height, tuning.obstacles}, random, order.cancelled())),
        tuning);
  };
  const WorldSource source = game.Worlds(make, [=](Impact& s) {
    const World& world = s.world();
    if (world.passable() == 0) throw WorldError("it has no floor for an avatar to stand on");
    const int margin = MarginIn(world);
    s.SetBounds({margin, margin, world.width() - margin, world.height() - margin});
    s.Set(arena->wraps, world.parts().wraps);
    Populate(*arena, s);
  });
  game.OnStart([=](Impact& s) { s.RequestWorld(source, level - 1); });
}

void DeclareFog(GameBuilder& game, const Arena* arena) {
  const auto sight_of = [=](const auto& index) {
    return [=](const State& s, Actor viewer, const auto& see) {
      if (!s.Get(arena->avatar_of, viewer)) return;
      arena->EachAround(s, arena->PlaceOf(s, viewer), arena->tuning.clear_radius, [&](Place at) {
        if (const auto being = index.At(s, at)) see(being);
      });
    };
  };
  game.Fog(arena->items, sight_of(arena->item_at));
  game.Fog(arena->avatars, sight_of(arena->avatar_at));
  game.TerrainFog([=](const State& s, Actor viewer, const auto& see) {
    if (!s.Get(arena->avatar_of, viewer)) return;
    const Place centre = arena->PlaceOf(s, viewer);
    for (const auto& [radius, clearly] : {std::pair(arena->tuning.clear_radius, true),
                                          std::pair(arena->tuning.partial_radius, false)}) {
      if (const Area area = Area::Around(centre, radius);
          !s.Get(arena->wraps) || area.Within(s.bounds()) == area) {
        see(area, clearly);
      } else {
        arena->EachAround(s, centre, radius,
                          [&, clearly = clearly](Place at) { see(Area::Around(at, 0), clearly); });
      }
    }
  });
}

// Every action is always offered, since a mask would tell what the fog hides.
void DeclareTurn(GameBuilder& game, const Arena* arena) {
  const auto has_turns_left = [=](const State& s) {
    return arena->tuning.turns == 0 || s.Get(arena->turn) < arena->tuning.turns;
  };
  const auto is_on_map = [=](const State& s, Actor me) {
    return s.Get(arena->presence, me) == Presence::kIn && has_turns_left(s);
  };
  const int rank = arena->tuning.mode == Mode::kConcurrent ? 1 : 0;
  const auto action = [&](const char* name) { return game.Action(name).When(is_on_map); };
  action("wait").Then().Priority(2 * rank).AsDefault();
  const auto move = action("move").Choose("way", arena->ways).Then();
  const auto attack = action("attack").Choose("way", arena->ways).Then().Priority(rank);
  const auto pick_up = action("pick_up").Then().Priority(2 * rank);
  const auto drop =
      action("drop").Choose("slot", Range{1, arena->tuning.backpack}).Then().Priority(2 * rank);
  game.OrderBy([=](const State& s, Actor me) { return s.Get(arena->joined, me); });

  const auto intent_of = [=](const SeatMove& each) -> Intent {
    const Actor me = Actor::InSeat(each.seat);
    if (const auto way = move.ChoicesOf(each.move)) return {me, Deed::kMove, std::get<0>(*way)};
    if (const auto way = attack.ChoicesOf(each.move)) return {me, Deed::kAttack, std::get<0>(*way)};
    if (const auto slot = drop.ChoicesOf(each.move)) {
      return {.player = me, .deed = Deed::kDrop, .slot = std::get<0>(*slot) - 1};
    }
    return {me, pick_up.ChoicesOf(each.move) ? Deed::kPickUp : Deed::kWait};
  };
  game.AfterStep([=](Impact& s) {
    std::vector<Intent> intents(s.moves().size());
    std::ranges::transform(s.moves(), intents.begin(), intent_of);
    Resolve(*arena, s, intents);
    EndTurn(*arena, s);
  });

  game.OpenSeats({.is_in = [=](const State& s,
                               Actor me) { return s.Get(arena->presence, me) != Presence::kOut; },
                  .join =
                      [=](Impact& s, Actor me) {
                        if (has_turns_left(s)) Join(*arena, s, me);
                      },
                  .leave = [=](Impact& s, Actor me) { Leave(*arena, s, me); },
                  .waits =
                      [=](const State& s) {
                        return arena->tuning.start == Start::kEmpty && has_turns_left(s);
                      }});
  game.StepLimit(arena->tuning.turns == 0 ? INT32_MAX : arena->tuning.turns + kSpareSteps);
}

void DeclareSearch(GameBuilder& game, const Arena* arena) {
  // A sample has the avatars in sight and no others, each as strong as it began.
  game.Sampler([=](Sample& s) {
    for (const Avatar avatar : s.All(arena->avatars)) {
      const Actor player = s.Get(arena->player_of, avatar);
      if (player == s.viewer()) continue;
      s.Set(arena->presence, player, Presence::kIn);
      s.Set(arena->avatar_of, player, avatar);
      s.Set(arena->power[0], player, arena->tuning.attack);
      s.Set(arena->power[1], player, arena->tuning.resistance);
    }
  });
  game.Heuristic("The score, and a score cell that is near.", [=](const State& s, Actor me) {
    const Avatar avatar = s.Get(arena->avatar_of, me);
    double hope = 0;
    for (const Item item : s.All(arena->items)) {
      if (!avatar || arena->KindOf(s, item).group != Interactable::Group::kScore) continue;
      const Place gap = arena->item_at.PlaceOf(s, item) - arena->PlaceOf(s, me);
      hope = std::max(hope, 8.0 - std::abs(gap.x) - std::abs(gap.y));
    }
    return s.Get(arena->score, avatar) + hope;
  });
}

void Declare(GameBuilder& game) {
  Tuning tuning(game);
  const std::optional<WorldOutline> given = game.TakesWorld(World::Shape::kOrthogonal);
  const int level = game.Setting("level", 1, Range{1, given ? given->levels : 1},
                                 "Which level of the given world is the map.");
  Place size = given ? Place{given->width, given->height} : Place{tuning.width, tuning.height};
  // A level can be smaller than the outline, and then has a wider margin.
  const int margin =
      given && given->levels > 1 ? MarginFor(tuning, 1, 1) : MarginFor(tuning, size.x, size.y);
  size = size + Place{2 * margin, 2 * margin};
  const auto arena = std::make_shared<const Arena>(
      game, std::move(tuning), size, given ? std::min(given->objects, kMostPlaced) : 0);
  DeclareMap(game, arena.get(), given.has_value(), level);
  DeclareFog(game, arena.get());
  DeclareTurn(game, arena.get());
  DeclareSearch(game, arena.get());
  // This hook owns the arena, and lasts as long as the others, which borrow it.
  game.OnRestore([=](Impact& s) {
    arena->item_at.Rebuild(s);
    arena->avatar_at.Rebuild(s);
  });

  std::string glyphs = " ";
  for (const Interactable& each : arena->tuning.interactables) glyphs += each.glyph;
  game.Annotate(arena->items, "glyph", glyphs);
  game.Annotate(arena->items, "glyph_by", "kind");
  game.Annotate(arena->avatars, "glyph", "@");
  game.Annotate(arena->avatars, "shape", "circle");
  game.Annotate(kScene, "directions", "west north east south");
  game.Annotate(kScene, "hide", "wraps joins joined avatar attack_ending resistance_ending");
}

}  // namespace
}  // namespace skirmish

GameDefinition Skirmish() {
  return {
      .name = "skirmish",
      .version = 1,
      .summary = "Roam a map in the fog, all at once. Stand on score cells, and fight for them.",
      .declare = skirmish::Declare};
}

}  // namespace odeon
