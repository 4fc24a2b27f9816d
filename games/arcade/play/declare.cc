#include "odeon/games/arcade/play/declare.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "odeon/games/arcade/play/course.h"

namespace odeon::arcade {
namespace {

using Shared = std::shared_ptr<const Setup>;

constexpr int kMostGivenCells = 65'536;  // As many as a view holds.
constexpr int kMostGivenOfAKind = 100;

void FitToWorld(const WorldOutline& world, Blueprint& game) {
  const int64_t cells = int64_t{world.width} * world.height;
  const int most_side = kMostSide / game.tile;
  if (cells > kMostGivenCells || std::max(world.width, world.height) > most_side) {
    throw SettingError(fmt::format("{} takes a world of at most {} cells, and {} to a side",
                                   game.name, kMostGivenCells, most_side));
  }
  game.rows.clear();
  game.width = world.width * game.tile;
  game.height = world.height * game.tile;
  int64_t room = 0;
  for (Sort& sort : game.sorts) {
    if (sort.marks.find('.') != std::string::npos) {
      sort.capacity += static_cast<int>(cells) - sort.count;
    } else if (!sort.marks.empty()) {
      sort.capacity += std::min(world.objects, kMostGivenOfAKind);
    }
    room += sort.capacity;
  }
  if (room > kMostObjects) {
    throw SettingError(fmt::format("in this world {} could have {} objects, and the limit is {}",
                                   game.name, room, kMostObjects));
  }
}

std::shared_ptr<const World> OwnWorld(const std::vector<std::string>& rows) {
  std::vector<Tile> tiles;
  for (const std::string& row : rows) {
    for (const char cell : row) tiles.push_back(cell == '#' ? kWall : kFloor);
  }
  return std::make_shared<const World>(static_cast<int>(rows[0].size()),
                                       static_cast<int>(rows.size()), std::move(tiles));
}

void DeclareStart(const Shared& setup, GameBuilder& builder) {
  const auto begin = [setup](Impact& s) { Begin(*setup, s); };
  if (setup->game.tile == 0) return builder.OnStart(begin);
  // `begin` keeps the setup for as long as the source lasts.
  const auto make = [rows = &setup->game.rows](const WorldOrder& order) {
    return rows->empty() ? order.Level(0) : OwnWorld(*rows);
  };
  builder.OnStart([source = builder.Worlds(make, begin)](Impact& s) { s.RequestWorld(source, 0); });
}

// The first is `hold`.
void DeclareActions(const Shared& setup, GameBuilder& builder) {
  const auto plays = [outcome = setup->outcome](const State& s, Actor me) {
    return s.Get(outcome, me) == Outcome::kPlaying;
  };
  builder.Action("hold").When(plays).Then().AsDefault();
  builder.Action("press")
      .When(plays)
      .Choose("keys", setup->chord_names)
      .Then([setup](Impact& s, Actor me, int chord) {
        s.Set(setup->keys, me, chord);
        if (setup->pointer) s.Set(setup->pointer->pointing, me, false);
      });
  if (!setup->pointer) return;
  const Blueprint& game = setup->game;
  const auto point = [setup](Impact& s, Actor me, int chord, int x, int y) {
    s.Set(setup->keys, me, chord);
    s.Set(setup->pointer->pointing, me, true);
    s.Set(setup->pointer->x, me, x);
    s.Set(setup->pointer->y, me, y);
  };
  auto action = builder.Action("point").When(plays).Choose("keys", setup->chord_names);
  const Range across{0, game.width};
  const Range down{0, game.height};
  if (game.points_x && game.points_y) {
    std::move(action).Choose("x", across).Choose("y", down).Then(point);
  } else {
    const bool is_x = game.points_x;
    std::move(action)
        .Choose(is_x ? "x" : "y", is_x ? across : down)
        .Then([=](Impact& s, Actor me, int chord, int at) {
          point(s, me, chord, is_x ? at : 0, is_x ? 0 : at);
        });
  }
}

void Describe(const Blueprint& game, GameBuilder& builder) {
  builder.Annotate(kScene, "arena", fmt::format("{} {}", game.width, game.height));
  builder.Annotate(kScene, "steps_per_second", std::to_string(game.frames));
  builder.Annotate(kScene, "cycles_per_second", std::to_string(game.cycles));
  builder.Annotate(kScene, "hide", "cycle keys pointing pointer_x pointer_y outcome return");
  if (game.waits_for_input) builder.Annotate(kScene, "advance", "on_input");
  std::string meters;
  for (const Counter& each : game.counters) {
    if (each.is_meter) meters += (meters.empty() ? "" : " ") + each.name;
  }
  if (!meters.empty()) builder.Annotate(kScene, "meters", meters);
  for (const auto& [key, value] : game.look) builder.Annotate(kScene, key, value);
}

// These count cycles and hold the workings of components: to a learner they are noise.
void MarkBookkeeping(const Setup& setup, GameBuilder& builder) {
  builder.Annotate(kScene, "bookkeeping_attributes", "cycle");
  for (const Setup::Table& table : setup.tables) {
    builder.Annotate(table.pool, "bookkeeping_attributes", table.memory ? "born memory" : "born");
  }
}

}  // namespace

void Declare(const Blueprint& blueprint, GameBuilder& builder) {
  Blueprint game = blueprint;
  builder.StepLimit(game.frames * builder.Setting("time_limit", game.time_limit, Range{1, 86'400},
                                                  "The seconds' worth of steps that it may take."));
  if (game.keys != 0 && (game.points_x || game.points_y)) {
    enum class Input : uint8_t { kAll, kKeys };
    const Input input = builder.Setting("input", Names<Input>{"all", "keys"},
                                        "With keys alone there are far fewer moves.");
    if (input == Input::kKeys) game.points_x = game.points_y = false;
  }
  if (game.tile != 0) {
    if (const auto& world = builder.TakesWorld(World::Shape::kOrthogonal)) FitToWorld(*world, game);
  }
  const auto setup = std::make_shared<const Setup>(std::move(game), builder);
  Describe(setup->game, builder);
  MarkBookkeeping(*setup, builder);
  DeclareStart(setup, builder);
  DeclareActions(setup, builder);
  builder.AfterStep([setup](Impact& s) {
    const auto holds = [](const SeatMove& each) { return each.move.index == 0; };
    if (!setup->game.waits_for_input || !std::ranges::all_of(s.moves(), holds))
      PlayFrame(*setup, s);
  });
}

}  // namespace odeon::arcade
