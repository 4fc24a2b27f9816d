#include "odeon/services/training/tensors/encoder.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "games/table.h"
#include "games/test_games.h"
#include "tensors/tensor.h"

namespace odeon::tensors {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::FloatEq;

struct Rock : Entity {};

Tensor TensorOf(const Table& table, int seat, const std::vector<int32_t>& picks = {},
                uint32_t window = 0) {
  return {table.game(), table.view(seat), seat, picks, window};
}

float Sum(const std::vector<float>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0F);
}

// A world of 5 by 3 with a wall at its right end, a player at its top left and another beside it.
Table Yard(bool wraps) {
  Table table(GameOf([=](GameBuilder& game) {
    const auto players = game.Actors("player", {"one", "two"});
    const auto x = game.Attribute(players, "x", Range{0, 4}, kEveryone);
    game.Attribute(players, "y", Range{0, 2}, kEveryone);
    const auto flag = game.Attribute(kScene, "wraps", kFlag, kEveryone);
    const auto make = [](const WorldOrder&) {
      std::vector<Tile> tiles(15, kFloor);
      tiles[4] = kWall;
      return World(5, 3, tiles);
    };
    const WorldSource source = game.Worlds(make, [=](Impact& s) {
      s.Set(x, players[1], 1);
      s.Set(flag, wraps);
    });
    game.OnStart([=](Impact& s) { s.RequestWorld(source, 0); });
  }));
  table.Step();
  return table;
}

TEST(Encoder, EachSeatFindsItsOwnMarksInTheSameClass) {
  Table table(TestGame("tic_tac_toe"));
  table.PlayInTurn({table.Moves(0)[4]});
  const Tensor first = TensorOf(table, 0);
  const Tensor second = TensorOf(table, 1);
  EXPECT_THAT(first["seat"], ElementsAre(1, 0));
  EXPECT_THAT(second["seat"], ElementsAre(0, 1));
  EXPECT_THAT(first["scene.turn"], ElementsAre(0, 0, 1));
  EXPECT_THAT(second["scene.turn"], ElementsAre(0, 1, 0));
  EXPECT_EQ(first["square.mark"][9 + 4], 1);
  EXPECT_EQ(second["square.mark"][18 + 4], 1);
  EXPECT_EQ(Sum(second["square.mark"]), 9);
}

TEST(Encoder, ActorsAreCountedFromTheViewerAndSecretsAreZero) {
  const Table table(GameOf([](GameBuilder& game) {
    const auto players = game.Actors("player", {"a", "b", "c"});
    game.Teams({0, 1, 1});
    const auto open = game.Attribute(players, "open", Range{0, 100}, kEveryone);
    const auto own = game.Attribute(players, "own", Range{0, 100}, kOwner);
    const auto shared = game.Attribute(players, "shared", Range{0, 100}, kOwnersTeam);
    game.OnStart([=](Impact& s) {
      for (const Actor each : players) {
        for (const auto& attribute : {open, own, shared}) s.Set(attribute, each, 25 * each.row);
      }
    });
  }));
  const Tensor tensor = TensorOf(table, 2);
  EXPECT_THAT(tensor["player.open"], ElementsAre(0.75, 0.25, 0.5));
  EXPECT_THAT(tensor["player.own"], ElementsAre(0.75));
  EXPECT_THAT(tensor["player.shared"], ElementsAre(0.75, 0, 0.5));
  EXPECT_THAT(tensor["player.shared.seen"], ElementsAre(1, 0, 1));
}

TEST(Encoder, ScalesNumbersOfEverySort) {
  constexpr int64_t kHuge = int64_t{1} << 40;
  const Table table(GameOf([](GameBuilder& game) {
    game.Actors("player", {"one"});
    const auto debt = game.Attribute(kScene, "debt", Range{-9999, 5}, kEveryone);
    const auto speed = game.Attribute(kScene, "speed", Range{0, 9999 * 4, 2}, kEveryone);
    const auto fuel = game.Array(kScene, "fuel", 2, WideRange{-kHuge, kHuge}, kEveryone);
    game.OnStart([=](Impact& s) {
      s.Set(debt, -99);
      s.Set(speed, 9 * 4);
      s.Set(fuel, 0, -kHuge);
      s.Set(fuel, 1, (int64_t{1} << 32) - 1);
    });
  }));
  const Tensor tensor = TensorOf(table, 0);
  EXPECT_THAT(tensor["scene.debt"], ElementsAre(FloatEq(-0.5)));
  EXPECT_THAT(tensor["scene.speed"], ElementsAre(FloatEq(0.25)));
  EXPECT_THAT(tensor["scene.fuel"], ElementsAre(FloatEq(-1), FloatEq(0.8)));
}

TEST(Encoder, BeingsOnOneCellJoinTheirFlagsAndKeepTheFurthestNumber) {
  const Table table(GameOf([](GameBuilder& game) {
    game.Actors("player", {"one"});
    const auto rocks = game.Pool<Rock>("rock", 5);
    const auto x = game.Attribute(rocks, "x", Range{0, 2}, kEveryone);
    game.Attribute(rocks, "y", Range{0, 0}, kEveryone);
    const auto heat = game.Attribute(rocks, "heat", Range{-100, 100}, kEveryone);
    const auto is_hot = game.Attribute(rocks, "hot", kFlag, kEveryone);
    game.OnStart([=](Impact& s) {
      for (const auto& [at, value] : {std::pair(0, 25), {0, -50}, {0, 10}, {2, -75}, {2, -25}}) {
        const Rock rock = s.Create(rocks);
        s.Set(x, rock, at);
        s.Set(heat, rock, value);
        s.Set(is_hot, rock, value > 0);
      }
    });
  }));
  const Tensor tensor = TensorOf(table, 0);
  EXPECT_THAT(tensor["map.rock"], ElementsAre(1, 0, 1));
  EXPECT_THAT(tensor["map.rock.hot"], ElementsAre(1, 0, 0));
  EXPECT_THAT(tensor["map.rock.heat"], ElementsAre(-0.5, 0, -0.75));
}

TEST(Encoder, AWholeMapTellsTheViewerFromOthers) {
  const Tensor tensor = TensorOf(Yard(false), 1);
  EXPECT_THAT(tensor.Plane("map.terrain", 1), ElementsAre("....#", ".....", "....."));
  EXPECT_THAT(tensor.Plane("map.player", 0), ElementsAre(".#...", ".....", "....."));
  EXPECT_THAT(tensor.Plane("map.player", 1), ElementsAre("#....", ".....", "....."));
}

TEST(Encoder, AWindowIsEmptyBeyondTheEdge) {
  const Tensor tensor = TensorOf(Yard(false), 0, {}, 3);
  EXPECT_THAT(tensor.Plane("map.terrain", 0), ElementsAre("...", ".##", ".##"));
  EXPECT_THAT(tensor.Plane("map.terrain", 1), Each("..."));
  EXPECT_THAT(tensor.Plane("map.player", 1), ElementsAre("...", "..#", "..."));
}

TEST(Encoder, AWindowLooksAcrossAnEdgeThatWraps) {
  const Tensor tensor = TensorOf(Yard(true), 0, {}, 3);
  EXPECT_THAT(tensor.Plane("map.terrain", 0), ElementsAre("###", ".##", "###"));
  EXPECT_THAT(tensor.Plane("map.terrain", 1), ElementsAre("...", "#..", "..."));
  EXPECT_EQ(Sum(TensorOf(Yard(true), 0, {}, 9)["map.terrain"]), 15);
}

TEST(Encoder, UnderFogTheWindowFollowsTheSeatsAvatar) {
  Table table(TestGame("skirmish"));
  EXPECT_EQ(Sum(TensorOf(table, 1)["map.avatar"]), 0);
  FastChance luck(1);
  table.Step();
  for (int step = 0; step < 30; ++step) {
    table.Step(table.Pick(luck));
    const Tensor tensor = TensorOf(table, 1);
    EXPECT_EQ(tensor.Plane("map.avatar.player", 1)[7][7], '#');
    EXPECT_EQ(Sum(tensor["map.terrain"]), table.view(1).Terrain().size());
    EXPECT_EQ(tensor.Plane("map.terrain", 2)[7].substr(5, 5), ".....");
  }
}

TEST(Encoder, ArcadeObjectsTellWhoseTheyAre) {
  const Table table(TestGame("pong"));
  EXPECT_THAT(TensorOf(table, 0)["paddle.seat"], ElementsAre(0, 0, 1, 0, 0, 1));
  EXPECT_THAT(TensorOf(table, 1)["paddle.seat"], ElementsAre(0, 0, 0, 1, 1, 0));
  EXPECT_EQ(TensorOf(table, 0).Plane("map.paddle")[12], ".#............................#.");
}

TEST(Encoder, ShowsThePicksThatHaveBeenMade) {
  const Table table(TestGame("artillery"));
  EXPECT_THAT(TensorOf(table, 0)["picks.made"], ElementsAre(1, 0, 0));
  EXPECT_THAT(TensorOf(table, 0)["picks.action"], ElementsAre(0, 0));
  const Tensor tensor = TensorOf(table, 0, {1, 24});
  EXPECT_THAT(tensor["picks.made"], ElementsAre(0, 0, 1));
  EXPECT_THAT(tensor["picks.action"], ElementsAre(0, 1));
  EXPECT_THAT(tensor["picks.values"], ElementsAre(0.25, 0));
}

TEST(Encoder, EveryGameStaysWithinBounds) {
  const Catalogue games = TestGames();
  for (const GameDefinition* game : games.Latest()) {
    Table table(TestGame(game->name));
    FastChance luck(2);
    for (int step = 0; step < 40 && !table.over(); ++step) {
      table.Step(table.phase() == Phase::kPlaying ? table.Pick(luck) : std::vector<SeatMove>());
      const Tensor tensor = TensorOf(table, step % table.game().schema().seats());
      const auto is_sound = [](float value) { return std::abs(value) <= 1; };
      ASSERT_TRUE(std::ranges::all_of(tensor.values(), is_sound)) << game->name;
    }
  }
}

}  // namespace
}  // namespace odeon::tensors
