#include <fmt/core.h>
#include <odeon/game.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "odeon/games/sokoban/level.h"
#include "odeon/games/sokoban/progress.h"
#include "odeon/games/sokoban/warehouse.h"

namespace odeon {
namespace sokoban {
namespace {

enum class Way : uint8_t { kLeft, kUp, kRight, kDown };

constexpr int kStepsForAMadeLevel = 200;
constexpr int kStepsForAGivenLevel = 10'000;
constexpr int kMostDefaultSteps = 100'000;

Plan ReadPlan(GameBuilder& game) {
  const std::optional<WorldOutline>& world = game.TakesWorld(World::Shape::kOrthogonal);
  Plan plan{.given = world.has_value()};
  plan.first = game.Setting("level", 1, Range{1, 1'000'000'000}, "The first level, from 1.");
  plan.levels = game.Setting("levels", 1, Range{1, 1'000'000}, "How many levels are played.");
  const int64_t steps = int64_t{plan.levels} * (world ? kStepsForAGivenLevel : kStepsForAMadeLevel);
  game.StepLimit(game.Setting("step_limit",
                              static_cast<int>(std::min<int64_t>(steps, kMostDefaultSteps)),
                              Range{1, 100'000'000}, "The most moves, over all levels."));
  if (!world) return plan;
  if (plan.last() > world->levels) {
    throw SettingError(fmt::format("sokoban: the world has {} level{}, so there is no level {}",
                                   world->levels, world->levels == 1 ? "" : "s",
                                   std::max(plan.first, world->levels + 1)));
  }
  plan.width = world->width;
  plan.height = world->height;
  plan.boxes = std::clamp(world->objects / 2, 1, plan.cells());
  return plan;
}

void Declare(GameBuilder& game) {
  const Plan plan = ReadPlan(game);
  const auto players = game.Actors("player", {"keeper"}, Range{0, plan.levels});
  const auto level = game.Attribute(kScene, "level", Range{plan.first, plan.last()}, kEveryone);
  const auto playing = game.Attribute(kScene, "playing", kFlag, kEveryone);
  const Warehouse warehouse(game, players, plan);
  const auto solved = game.Event("solved", Field{"level", Range{plan.first, plan.last()}});

  const auto load = [given = plan.given](const WorldOrder& order) {
    if (!given) return std::make_shared<const World>(MakeLevel(order.number()));
    std::shared_ptr<const World> world = order.Level(order.number() - 1);
    PiecesOf(*world, order.number());
    return world;
  };
  const auto write_position = [=](Impact& s) {
    s.Annotate(kScene, "position", [&] { return warehouse.Xsb(s); }, kEveryone);
  };
  const auto score = [=](Impact& s) {
    s.Set(playing, false);
    s.Reward(players.first(), 1);
    s.Emit(solved, kEveryone, s.Get(level));
  };
  const WorldSource source = game.Worlds(load, [=](Impact& s) {
    warehouse.Furnish(s, PiecesOf(s.world(), s.Get(level)));
    s.Set(playing, true);
    write_position(s);
    // Only a move may request a world, so any other level that begins solved waits for one. Any
    // will do, and it moves nothing.
    if (warehouse.IsSolved(s) && s.Get(level) == plan.last()) score(s);
  });
  game.OnStart([=](Impact& s) { s.RequestWorld(source, plan.first); });
  game.OnRestore([=](Impact& s) { warehouse.Index(s); });

  const auto step_of = [](Way way) { return kSteps[static_cast<size_t>(way)]; };
  game.Action("move")
      .When([=](const State& s, Actor) { return s.Get(playing); })
      .Choose("way", Names<Way>{"l", "u", "r", "d"},
              [=](const State& s, Actor, Way way) {
                return warehouse.CanStep(s, step_of(way)) || warehouse.IsSolved(s);
              })
      .Then([=](Impact& s, Actor, Way way) {
        if (!warehouse.IsSolved(s)) warehouse.Step(s, step_of(way));
        write_position(s);
        if (!warehouse.IsSolved(s)) return;
        score(s);
        if (s.Get(level) == plan.last()) return;
        s.Add(level, 1);
        s.RequestWorld(source, s.Get(level));
      })
      .Spelled("{way}");

  game.Heuristic("The levels solved, and a part of one for having few pushes left.",
                 [=](const State& s, Actor) {
                   const double part =
                       s.Get(playing) ? Progress(s.world(), warehouse.PiecesIn(s)) : 0;
                   const bool all_solved = !s.Get(playing) && !Game::AwaitedWorld(s);
                   return s.Get(level) - plan.first + (all_solved ? 1 : part);
                 });
}

}  // namespace
}  // namespace sokoban

GameDefinition Sokoban() {
  return {.name = "sokoban",
          .version = 1,
          .summary = "Push every box onto a goal, level after level.",
          .declare = sokoban::Declare};
}

}  // namespace odeon
