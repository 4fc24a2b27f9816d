// Scripted games: what the rules say, and what a step does.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/table.h"
#include "odeon/engine/drawing.h"
#include "odeon/engine/game_tree.h"
#include "odeon/engine/playout.h"
#include "odeon/proto/plain.h"

namespace odeon {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::ThrowsMessage;

Table ConnectFourAfter(std::string_view columns) {
  Table table(TestGame("connect_four"));
  for (const char column : columns) table.PlayInTurn({{column}});
  return table;
}

TEST(ConnectFour, FourInAnyDirectionWin) {
  for (const char* columns : {"1212121", "1122443", "12234334544", "76654554344"}) {
    EXPECT_THAT(ConnectFourAfter(columns).returns(), ElementsAre(1, -1)) << columns;
  }
}

TEST(ConnectFour, ALineDoesNotWrapAroundTheEdge) {
  EXPECT_FALSE(ConnectFourAfter("61711362732").over());
}

TEST(Goofspiel, TheHighestBidTakesThePrizeAndATieLosesIt) {
  Table table(TestGame("goofspiel", {{"cards", "2"}, {"seats", "3"}}));
  const int64_t prize = table.view(0).Get("scene", "prize").value();
  table.Play({{0, "bid 1"}, {1, "bid 2"}, {2, "bid 1"}});
  EXPECT_THAT(table.Events(0), ElementsAre("won player=2 prize=" + std::to_string(prize)));
  table.Play({{0, "bid 2"}, {1, "bid 1"}, {2, "bid 2"}});
  EXPECT_THAT(table.Events(0), ElementsAre("tied prize=" + std::to_string(3 - prize)));
  EXPECT_EQ(table.view(0).Get("player", "points", 2), prize);
  EXPECT_THAT(table.returns(), ElementsAre(-1, 1, -1));
}

TEST(Goofspiel, ASeatThatDoesNotMoveBidsNothing) {
  Table table(TestGame("goofspiel", {{"cards", "3"}}));
  table.Play({{0, "bid 3"}, {1, "bid 3"}});
  table.Play({{1, "bid 1"}});
  table.Play({{1, "bid 2"}});
  EXPECT_EQ(table.phase(), Phase::kFinished);
  EXPECT_THAT(table.returns(), ElementsAre(-1, 1));
}

TEST(Steps, AHigherPriorityGoesFirstAndTheMoveThatItSpoilsFails) {
  Table table(TestGame("scramble"));
  table.Play({{0, "grab 2"}, {1, "rest"}, {2, "rest"}, {3, "guard 2"}});
  EXPECT_THAT(table.Events(0), ElementsAre("move_failed", "rested players=2"));
  EXPECT_THAT(table.Events(2), ElementsAre("rested players=2"));
}

TEST(Steps, EqualPrioritiesGoInTheGamesOwnOrderAndATeamWinsTogether) {
  Table table(TestGame("scramble", {{"rounds", "2"}}));
  table.Play({{0, "grab 1"}, {1, "grab 1"}});
  EXPECT_THAT(table.Events(1), ElementsAre("move_failed"));
  table.Play({{0, "grab 2"}, {1, "grab 2"}});
  EXPECT_THAT(table.Events(0), ElementsAre("move_failed"));
  EXPECT_THAT(table.returns(), ElementsAre(-1, 1, -1, 1));
}

TEST(Steps, AStepPassesWhenAllDecline) {
  Table table(TestGame("coffee_shop", {{"minutes", "1"}}));
  table.Step();
  EXPECT_EQ(table.phase(), Phase::kFinished);
  // Five orders and browsing for each of two seats, and declining.
  EXPECT_EQ(Perft(table.game(), 1), 13);
}

TEST(Steps, TheLimitTruncatesButAWinOnTheLastStepFinishes) {
  for (const auto& [win_at, phase] : {std::pair("3", Phase::kTruncated), {"2", Phase::kFinished}}) {
    Table table(TestGame("endless", {{"steps", "2"}, {"win_at", win_at}}));
    table.PlayInTurn({"tick 0", "tick 1"});
    EXPECT_EQ(table.phase(), phase);
    EXPECT_THAT(table.Moves(0), IsEmpty());
  }
}

TEST(Steps, NobodyActsWhileAWorldIsAwaited) {
  Table table(TestGame("caves", {{"turns", "1"}}));
  for (const int width : {5, 6}) {
    EXPECT_EQ(table.phase(), Phase::kAwaitingWorld);
    EXPECT_THAT(table.Moves(0), IsEmpty());
    table.Step();
    EXPECT_EQ(table.view(0).Get("scene", "world_width"), width);
    table.Play({{0, "wait"}, {1, "wait"}});
  }
  EXPECT_EQ(table.phase(), Phase::kFinished);
  EXPECT_EQ(table.game().Restore(table.game().Save(table.state()), nullptr).status().message(),
            "the state was saved in another world");
}

TEST(Steps, WhatARuleThrowsReachesTheCaller) {
  for (const char* fault : {"start", "impact", "constraint", "audience", "world"}) {
    const auto play = [&] {
      Table table(TestGame("faulty", {{"fault", fault}}));
      table.PlayInTurn({"play", "play"});
      table.Step();
    };
    EXPECT_THAT(play, ThrowsMessage<RuleError>("the rules are broken")) << fault;
  }
}

TEST(Choices, ALaterChoiceDependsOnAnEarlierOneAndADeadEndIsNotOffered) {
  Table table(TestGame("coffee_shop"));
  const auto options = [&](const std::vector<int32_t>& chosen) {
    return table.viewer(0).Options(table.state(), /*action=*/0, chosen);
  };
  EXPECT_THAT(options({0}), ElementsAre(ValueRun{1, 2}));
  EXPECT_THAT(options({1}), ElementsAre(ValueRun{1, 3}));
  for (const int32_t no_drink : {-1, 2, 256}) EXPECT_THAT(options({no_drink}), IsEmpty());
  table.PlayInTurn({"order latte 3", "order latte 2"});
  EXPECT_THAT(options({}), ElementsAre(ValueRun{0, 0}));
}

TEST(Choices, RandomPlayIsUniformOverCompleteMovesWhereTheyAreTooManyToList) {
  const auto game = TestGame("artillery");
  RandomPlayer player(*game, FastChance(1));
  const AttributeSchema& shell = *game->schema().FindAttribute(Schema::kSceneKind, "shell");
  State state;
  int unmoved = 0;
  for (int count = 0; count < 50'000; ++count) {
    player.Start(state);
    player.Step(state);
    unmoved += state.cells()[shell.address] + state.cells()[shell.address + 1] == 0 ? 1 : 0;
  }
  // The 945 brackets and one of the 90,000 aims leave the shell at 0, 0.
  EXPECT_NEAR(unmoved, 50'000.0 * 946 / 90'945, 90);
}

TEST(Metadata, FollowsItsAudienceAndItsBeingAndFallsBackOnWhatWasDeclared) {
  Table table(TestGame("coffee_shop"));
  const Subject buyer{Subject::Type::kEntity, Schema::kActorKind, 1};
  const Subject cup{Subject::Type::kEntity, table.game().schema().FindKind("cup").value(), 1};
  table.PlayInTurn({"order latte 2"});
  EXPECT_EQ(table.view(0).MetadataOf(buyer, "receipt"), "3");
  EXPECT_EQ(table.view(1).MetadataOf(buyer, "receipt"), "");
  EXPECT_EQ(table.view(1).MetadataOf(cup, "picture"), "latte.png");
  table.PlayInTurn({"drink 1"});
  EXPECT_EQ(table.view(1).MetadataOf(cup, "picture"), "cup.png");
  EXPECT_EQ(table.view(1).MetadataOf({Subject::Type::kAction, 0}, "key"), "o");
}

TEST(Notation, AGamesOwnIsWrittenAndReadInAnyCase) {
  Table table(TestGame("lander"));
  EXPECT_THAT(table.Moves(0), Contains("B1.25"));
  EXPECT_THAT(table.Moves(0), Not(Contains("burn 1.25")));
  table.PlayInTurn({" b1.25\n", "x", "burn 0.5"});
  EXPECT_EQ(table.view(0).Get("scene", "fuel"), 51'000'000'000);
}

TEST(Drawing, ABoardWhoseSquaresAreChosenShowsTheirNames) {
  Table table(TestGame("tic_tac_toe"));
  table.PlayInTurn({"5", "1"});
  EXPECT_EQ(Draw(table.view(0)), "O 2 3\n4 X 6\n7 8 9\nturn X, winner -\n");
}

TEST(Drawing, AnyOtherBoardNumbersItsColumns) {
  EXPECT_EQ(Draw(ConnectFourAfter("445").view(0)), R"(1 2 3 4 5 6 7
. . . . . . .
. . . . . . .
. . . . . . .
. . . . . . .
. . . O . . .
. . . X X . .
turn O, winner -
)");
}

TEST(Drawing, ShowsSetsRealsGapsAndTerrain) {
  Table goofspiel(TestGame("goofspiel", {{"cards", "3"}}));
  goofspiel.Play({{0, "bid 2"}, {1, "bid 2"}});
  EXPECT_THAT(Draw(goofspiel.view(0)), HasSubstr("player 1: hand {1 3}, last_bid 2, points 0\n"));
  EXPECT_EQ(Draw(Table(TestGame("lander")).view(0)), "height 10.25, speed 0, fuel 72000000000\n");
  EXPECT_THAT(Draw(Table(TestGame("kuhn_poker")).view(0)),
              HasSubstr("player second: stake 1, card ?\n"));
  Table caves(TestGame("caves"));
  caves.Step();
  EXPECT_THAT(Draw(caves.view(0)), HasSubstr("terrain from 0,0:\n..\n.#\n"));
}

TEST(PlainEncoding, GivesEachValueItsType) {
  v1::View lander;
  WritePlain(Table(TestGame("lander")).view(0), lander);
  EXPECT_EQ(lander.entities(0).attributes(0).real(), 10.25);
  EXPECT_EQ(lander.entities(0).attributes(2).integer(), 72'000'000'000);

  Table shop(TestGame("coffee_shop"));
  shop.PlayInTurn({"order latte 1"});
  v1::View view;
  WritePlain(shop.view(Viewer::kPublic), view);
  EXPECT_EQ(view.entities(2).ShortDebugString(),
            R"(kind: "customer" name: "2" attributes { name: "last_cup" })");
  v1::Event event;
  WritePlain(shop.game().schema(), shop.latest(1).events.at(0), event);
  EXPECT_EQ(event.name(), "ordered");
  EXPECT_EQ(event.fields(1).word(), "#1");
}

}  // namespace
}  // namespace odeon
