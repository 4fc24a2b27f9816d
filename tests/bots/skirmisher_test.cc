// StepTowards, and the scripted bot that walks by it.

#include <gmock/gmock.h>

#include "bots/fresh_turn.h"
#include "games/skirmish_ground.h"
#include "odeon/bots/built_in.h"
#include "odeon/bots/towards.h"

namespace odeon {
namespace {

constexpr Place kNorth{0, -1};
constexpr Place kEast{1, 0};
constexpr Place kWest{-1, 0};

std::optional<Place> FirstStep(const Ground& ground, std::vector<Place> goals,
                               const WalkOptions& options = {}) {
  for (Place& goal : goals) goal = Ground::CellOf(goal, 31);
  return StepTowards(ground.view(0), Ground::CellOf(ground.PlaceOf(0), 31), goals, options);
}

TEST(StepTowards, GoesRoundWhatItSeesAndThroughWhatItDoesNot) {
  const Ground ground({.avatars = {{0, 0}}, .obstacles = {{1, 0}, {1, -1}, {-4, 0}}});
  EXPECT_EQ(FirstStep(ground, {{2, 0}}), kNorth);
  EXPECT_EQ(FirstStep(ground, {{-9, 0}}), kWest);
  EXPECT_EQ(FirstStep(ground, {{2, 0}, {-3, 0}}), kWest);
  const auto is_blocked = [](Place at) { return at == Ground::CellOf({-1, 0}, 31); };
  EXPECT_EQ(FirstStep(ground, {{-2, 1}}, {.is_blocked = is_blocked}), kNorth);
}

TEST(StepTowards, GivesNothingWhereThereIsNoWayToGo) {
  const Ground ground({.avatars = {{0, 0}}, .obstacles = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}});
  for (const Place goal : {Place{0, 0}, {1, 0}, {5, 5}, {99, 0}}) {
    EXPECT_EQ(FirstStep(ground, {goal}), std::nullopt);
  }
  EXPECT_EQ(FirstStep(ground, {}), std::nullopt);
}

TEST(StepTowards, CrossesTheEdgeOfAPlanet) {
  const Ground ground({.avatars = {{14, 0}}, .wraps = true});
  EXPECT_EQ(FirstStep(ground, {{-14, 0}}, {.wraps = true}), kEast);
  EXPECT_EQ(FirstStep(ground, {{-14, 0}}), kWest);
}

// The points of `spec` and of random, over some games.
std::array<int, 2> Points(const std::string& spec, const Settings& settings, int games) {
  std::array<int, 2> points{};
  const auto game = TestGame("skirmish", settings);
  for (int index = 0; index < games; ++index) {
    const Seed seed = DeriveSeed(index, "test", 0);
    const std::array bots = {MakeBot(spec, seed).value(), MakeBot("random", seed).value()};
    Table table(game, index);
    for (table.Step(); !table.over();) {
      std::vector<SeatMove> moves;
      for (const int seat : {0, 1}) {
        FreshTurn turn(*game, table.state(), seat);
        moves.push_back({seat, bots[(seat + index) % 2]->Act(turn).value()});
      }
      table.Step(moves);
    }
    for (const int seat : {0, 1}) points[(seat + index) % 2] += table.returns()[seat];
  }
  return points;
}

TEST(Skirmisher, PlainlyBeatsRandom) {
  const auto [own, others] = Points("scripted", {}, 10);
  EXPECT_GT(own, 10 * std::max(others, 10)) << others;
}

TEST(Skirmisher, MctsBeatsRandomThroughTheFog) {
  const auto [own, others] =
      Points("mcts:60", {{"turns", "100"}, {"width", "7"}, {"height", "7"}}, 4);
  EXPECT_GT(own, 2 * std::max(others, 10)) << others;
}

TEST(Skirmisher, ScriptedRefusesOtherGamesByName) {
  EXPECT_EQ(FindBot("scripted").value().check(TestGame("chess")->schema()).message(),
            "scripted plays asteroids, breakout, invaders, kaboom, maze_chase, orbital, pong, "
            "coffee_market and skirmish, not chess");
}

}  // namespace
}  // namespace odeon
