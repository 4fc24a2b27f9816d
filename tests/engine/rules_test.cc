// Games that are declared on the spot, for one feature or one mistake each.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "games/table.h"

namespace odeon {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

struct Thing : Entity {};

using Declare = std::function<void(GameBuilder&, Kind<Actor>)>;

// With three players and the action "idle".
absl::StatusOr<std::shared_ptr<const Game>> Build(const Declare& declare) {
  return BuildGame({"toy", 1, "", [&](GameBuilder& game) {
                      const auto players = game.Actors("player", {"a", "b", "c"});
                      game.Action("idle").Then();
                      declare(game, players);
                    }});
}

Table Start(const Declare& declare) { return Table(Build(declare).value()); }

void ExpectMistake(const std::string& message, const std::function<void(GameBuilder&)>& declare) {
  const auto game = Build([&](GameBuilder& builder, Kind<Actor>) { declare(builder); });
  EXPECT_EQ(game.status(), absl::InternalError("toy: " + message));
}

TEST(Declaration, AMistakeIsNamed) {
  ExpectMistake(R"(the action "IDLE" is declared twice)", [](auto& g) { g.Action("IDLE").Then(); });
  ExpectMistake(R"(the event "a b" needs a name of one word)", [](auto& g) { g.Event("a b"); });
  ExpectMistake(R"(the attribute "" needs a name of one word)",
                [](auto& g) { g.Attribute(kScene, "", kFlag, kEveryone); });
  ExpectMistake(R"("x" has no values)",
                [](auto& g) { g.Attribute(kScene, "x", Range{1, 0}, kEveryone); });
  ExpectMistake(R"("x" has no elements)", [](auto& g) { g.Array(kScene, "x", 0, kFlag, kNobody); });
  ExpectMistake(R"(there cannot be 0 of "x")", [](GameBuilder& g) { g.Pool<Thing>("x", 0); });
  ExpectMistake(R"("x" needs 4 names)", [](GameBuilder& g) { g.Board<Thing>("x", {2, 2, {"a"}}); });
  ExpectMistake(R"("x": actors are declared once, before any beings)",
                [](auto& g) { g.Actors("x", {"y"}); });
  ExpectMistake("each actor needs one team", [](auto& g) { g.Teams({0, 1}); });
  ExpectMistake("the step limit must be at least 1", [](auto& g) { g.StepLimit(0); });
  ExpectMistake("a state holds at most 67,108,864 cells",
                [](auto& g) { g.Array(kScene, "x", 1 << 26, kFlag, kNobody); });
  ExpectMistake(R"(with "x" there are more than 2^53 moves)", [](auto& g) {
    g.Action("x").Choose("a", Range{0, 1 << 27}).Choose("b", Range{0, 1 << 27}).Then();
  });
  ExpectMistake("only a kind of at most 64 entities has subsets",
                [](GameBuilder& g) { Subsets(g.Beings<Thing>("x", 65)); });
  for (const std::string notation : {"same", "{a}{a}", "{a}{b}", "{a", ""}) {
    ExpectMistake(
        "the notation \"" + notation +
            R"(" must name each choice of "x" once, in braces, and no other)",
        [&](GameBuilder& g) { g.Action("x").Choose("a", kFlag).Then().Spelled(notation); });
  }
}

TEST(Declaration, AGameNeedsActorsAndAnAction) {
  EXPECT_EQ(BuildGame({"toy", 1, "", [](GameBuilder&) {}}).status().message(),
            "toy: a game needs actors");
  const auto only_actors = [](GameBuilder& game) { game.Actors("player", {"a"}); };
  EXPECT_EQ(BuildGame({"toy", 1, "", only_actors}).status().message(),
            "toy: a game needs an action");
}

TEST(Impacts, AMistakeIsNamed) {
  Start([](GameBuilder& game, Kind<Actor> players) {
    const auto level = game.Attribute(players, "level", Range{1, 3}, kEveryone);
    const auto slots = game.Array(kScene, "slots", 2, kFlag, kEveryone);
    const auto pool = game.Pool<Thing>("thing", 1);
    const auto deck = game.Deck<Thing>("card", {"ace"});
    const auto rolled = game.Event("rolled", Field{"pips", Range{1, 6}});
    game.OnStart([=](Impact& s) {
      const auto expect = [](const char* message, const std::function<void()>& mistake) {
        EXPECT_THAT(mistake, ThrowsMessage<RuleError>(message));
      };
      s.Create(pool);
      s.Deal(deck);
      expect("player.level set to 4, outside its range of 1 to 3",
             [&] { s.Set(level, players[0], 4); });
      expect("player.level set to 2147483648, outside its range of 1 to 3",
             [&] { s.Add(level, players[0], INT32_MAX); });
      expect("player.level set on a null player", [&] { s.Set(level, players[3], 1); });
      expect("an array of 2 has no element 2", [&] { s.Get(slots, 2); });
      expect(R"(the pool "thing" is full: its capacity is 1)", [&] { s.Create(pool); });
      expect(R"(the deck "card" is empty)", [&] { s.Deal(deck); });
      expect("cannot draw a number below 0", [&] { s.Draw(deck.stream, 0); });
      expect("a null actor cannot win", [&] { s.Win(Actor{}); });
      expect("no world has been entered yet", [&] { s.world(); });
      expect(R"(the event "rolled" has pips = 7, outside its range of 1 to 6)",
             [&] { s.Emit(rolled, kEveryone, 7); });
    });
  });
}

TEST(Pools, ALinkGoesStaleAndARowIsReusedButAnIdIsNot) {
  const Table table = Start([](GameBuilder& game, Kind<Actor>) {
    const auto things = game.Pool<Thing>("thing", 2);
    const auto weight = game.Attribute(things, "weight", Range{5, 9}, kEveryone);
    const auto link = game.Attribute(kScene, "link", things, kEveryone);
    game.OnStart([=](Impact& s) {
      const Thing old = s.Create(things);
      s.Set(weight, old, 9);
      s.Set(link, old);
      EXPECT_EQ(s.Get(link).row, old.row);
      s.Destroy(things, old);
      s.Destroy(things, old);
      s.Annotate(things, old, "epitaph", "gone", kEveryone);
      EXPECT_EQ(s.Create(things).row, old.row);
      EXPECT_FALSE(s.Get(link));
      EXPECT_EQ(s.Count(things), 1);
    });
  });
  EXPECT_EQ(table.view(0).Get("scene", "link"), 0);
  EXPECT_EQ(table.view(0).Get("thing", "id", 1), 2);
  EXPECT_EQ(table.view(0).Get("thing", "weight", 1), 5);
  EXPECT_THAT(table.view(0).notes(), IsEmpty());
}

TEST(Pools, AgreeWithASetThroughRandomBirthsAndDeaths) {
  std::set<int32_t> model;
  Table table = Start([&](GameBuilder& game, Kind<Actor>) {
    const auto things = game.Pool<Thing>("thing", 96);
    const Stream fate = game.Stream("fate");
    game.AfterStep([=, &model](Impact& s) {
      const bool growing = s.steps() / 300 % 2 == 0;
      if (growing && s.Count(things) < things.capacity) {
        EXPECT_TRUE(model.insert(s.Create(things).row).second);
      } else {
        const Thing doomed{{1 + s.Draw(fate, things.capacity)}};
        s.Destroy(things, doomed);
        model.erase(doomed.row);
      }
    });
  });
  const int kind = table.game().schema().FindKind("thing").value();
  for (int step = 0; step < 1200; ++step) {
    table.Step();
    ASSERT_EQ(table.view(0).Rows(kind), std::vector<int>(model.begin(), model.end()));
  }
}

TEST(Pools, ASaveAndAViewCostWhatIsAlive) {
  const Table table = Start([](GameBuilder& game, Kind<Actor>) {
    const auto things = game.Pool<Thing>("thing", 100'000);
    game.Attribute(things, "weight", Range{0, 9}, kEveryone);
    game.OnStart([=](Impact& s) { s.Create(things); });
  });
  EXPECT_LT(table.game().Save(table.state()).size(), 20);
  EXPECT_EQ(table.view(Viewer::kPublic).cells().size(), 2);
}

TEST(Pools, AMoveFailsIfItsBeingDiedThoughAnotherHasTakenItsRow) {
  Table table = Start([](GameBuilder& game, Kind<Actor>) {
    const auto things = game.Pool<Thing>("thing", 1);
    game.OnStart([=](Impact& s) { s.Create(things); });
    game.Action("make").Then([=](Impact& s, Actor) { s.Create(things); });
    game.Action("eat").Choose("thing", things).Then([=](Impact& s, Actor, Thing thing) {
      s.Destroy(things, thing);
    });
  });
  table.Play({{0, "eat 1"}, {1, "make"}, {2, "eat 1"}});
  EXPECT_THAT(table.Events(2), ElementsAre("move_failed"));
  EXPECT_EQ(table.view(2).Get("thing", "id", 1), 2);
}

TEST(Audiences, ThePublicIsNotMistakenForAnActorWithBlankAttributes) {
  const Table table = Start([](GameBuilder& game, Kind<Actor> players) {
    const auto exiled = game.Attribute(players, "exiled", kFlag, kEveryone);
    game.Attribute(kScene, "password", Range{7, 7},
                   [=](const State& s, Actor viewer) { return !s.Get(exiled, viewer); });
    game.OnStart([=](Impact& s) { s.Set(exiled, players[2], true); });
  });
  EXPECT_EQ(table.view(0).Get("scene", "password"), 7);
  EXPECT_EQ(table.view(2).Get("scene", "password"), std::nullopt);
  EXPECT_EQ(table.view(Viewer::kPublic).Get("scene", "password"), std::nullopt);
}

TEST(Audiences, OfferingABeingThatIsOutOfSightIsAMistake) {
  const Table table = Start([](GameBuilder& game, Kind<Actor>) {
    const auto things = game.Pool<Thing>("thing", 1);
    game.Fog(things, [](const State&, Actor, const auto& /*see*/) {});
    game.OnStart([=](Impact& s) { s.Create(things); });
    game.Action("poke").Choose("thing", things).Then();
  });
  EXPECT_THAT([&] { table.Moves(0); },
              ThrowsMessage<RuleError>("a seat is offered a thing that it cannot see"));
}

TEST(Choices, AFilterReachesEveryValueOfALongRange) {
  const Table table = Start([](GameBuilder& game, Kind<Actor>) {
    game.Action("x")
        .Choose("n", Range{-64, 128},
                [](const State&, Actor, int n) { return n % 64 == 0 || n == -1; })
        .Then();
  });
  EXPECT_THAT(table.Moves(0), ElementsAre("idle", "x -64", "x -1", "x 0", "x 64", "x 128"));
}

TEST(Choices, AnIndependentOneIsOfferedAsARangeHoweverLong) {
  Table table = Start([](GameBuilder& game, Kind<Actor>) {
    const Range any{INT32_MIN, INT32_MAX};
    const auto wide = game.Attribute(kScene, "wide", WideRange{}, kEveryone);
    game.Action("x").Choose("n", any).Then(
        [=](Impact& s, Actor, int n) { s.Set(wide, int64_t{n} * 3); });
  });
  EXPECT_THAT(table.viewer(0).Options(table.state(), 1, {}),
              ElementsAre(ValueRun{INT32_MIN, INT32_MAX}));
  table.Play({{0, "x -2147483647"}});
  EXPECT_EQ(table.view(1).Get("scene", "wide"), -6'442'450'941);
}

TEST(Worlds, AViewHoldsTheTerrainWithinTheBounds) {
  Table table = Start([](GameBuilder& game, Kind<Actor>) {
    const WorldSource source = game.Worlds([](const WorldOrder&) { return World(3, 1, {7, 8, 9}); },
                                           [](Impact& s) { s.SetBounds({1, 0, 2, 1}); });
    game.OnStart([=](Impact& s) { s.RequestWorld(source, 0); });
    game.AfterStep([](Impact& s) { s.SetBounds({1, 0, s.bounds().right + 1, 1}); });
  });
  table.Step();
  EXPECT_THAT(table.view(0).Terrain(), ElementsAre(std::pair(Place{1, 0}, 8)));
  table.Step();
  EXPECT_EQ(table.view(Viewer::kPublic).Terrain().size(), 2);
  EXPECT_THAT([&] { table.Step(); },
              ThrowsMessage<RuleError>("the bounds must be an area inside the world"));
}

TEST(Restore, RefusesEveryCellThatNoPlayCouldHaveWritten) {
  const Table table = Start([](GameBuilder& game, Kind<Actor>) {
    const auto deck = game.Deck<Thing>("card", {"two", "three"});
    const auto things = game.Pool<Thing>("thing", 4);
    game.Attribute(things, "card", deck, kEveryone);
    game.OnStart([=](Impact& s) { s.Create(things); });
  });
  const std::vector<int32_t> saved = table.game().Save(table.state());
  int accepted = 0;
  for (size_t cell = 0; cell < saved.size(); ++cell) {
    std::vector<int32_t> damaged = saved;
    damaged[cell] = -5;
    accepted += table.game().Restore(damaged, nullptr).ok() ? 1 : 0;
  }
  // Only the number of the awaited world and the deck's count of draws may be anything.
  EXPECT_EQ(accepted, 2);
}

}  // namespace
}  // namespace odeon
