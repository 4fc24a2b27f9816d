#include <gmock/gmock.h>
#include <odeon/testing.h>

#include "games/table.h"
#include "odeon/games/built_in.h"
#include "odeon/worlds/generators/network.h"
#include "worlds/outside_worlds.h"

namespace odeon {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

GivenWorld Given(std::vector<Node> nodes, std::vector<Edge> edges) {
  return GivenWorld::Of({std::make_shared<const World>(WorldParts{
      .shape = World::Shape::kNetwork, .nodes = std::move(nodes), .edges = std::move(edges)})});
}

// One has only tea, and the other wants only that.
GivenWorld TwoTowns() {
  const auto town = [](const char* id, const char* supply, const char* demand) {
    Node node{id, {{"supply_tea", supply}, {"demand_tea", demand}}};
    for (const char* name : {"supply_coffee", "supply_cocoa", "demand_coffee", "demand_cocoa"}) {
      node.properties.emplace_back(name, "0");
    }
    return node;
  };
  return Given({town("farm", "7", "0"), town("city", "0", "2")}, {{1, 0, true}});
}

Table Entered(const Settings& settings, std::optional<GivenWorld> world = {}, uint64_t seed = 0) {
  Table table(BuiltInGames().Build("coffee_market", 1, settings, std::move(world)).value(), seed);
  table.Step({});
  return table;
}

int64_t Seen(const Table& table, const char* kind, const char* name, int row, int element = 0) {
  return table.view(Viewer::kPublic).Get(kind, name, row, element).value();
}

constexpr int kTea = 1;

TEST(CoffeeMarket, BuyingUpdatesTheTraderAndTheShop) {
  Table table = Entered({}, TwoTowns());
  const int64_t cost = 4 * Seen(table, "shop", "price", 2, kTea);
  table.Play({{1, "buy 2 tea 4"}});
  EXPECT_EQ(Seen(table, "trader", "cups", 2, kTea), 4);
  EXPECT_EQ(Seen(table, "trader", "coins", 2), 40 - cost);
  EXPECT_EQ(Seen(table, "shop", "stock", 2, kTea), 3);
  EXPECT_EQ(Seen(table, "shop", "till", 2), cost);
  EXPECT_THAT(table.returns(), ElementsAre(0, -cost));
}

TEST(CoffeeMarket, EachChoiceOfAPurchaseDependsOnThoseBefore) {
  Table table = Entered({}, TwoTowns());
  table.Play({{1, "buy 2 tea 4"}});
  const std::vector<std::string> moves = table.Moves(0);
  EXPECT_THAT(moves, Contains("buy 2 tea 3"));
  EXPECT_THAT(moves, Contains("buy 1 tea 4"));
  for (const char* barred : {"buy 2 tea 4", "buy 1 coffee", "buy 3", "sell"}) {
    EXPECT_THAT(moves, Not(Contains(StartsWith(barred))));
  }
  const int64_t affordable =
      Seen(table, "trader", "coins", 2) / Seen(table, "shop", "price", 1, kTea);
  EXPECT_THAT(table.Moves(1), Contains(StartsWith("buy 1 tea")).Times(affordable));
}

TEST(CoffeeMarket, ATownBuysNoMoreThanItOrderedThatDay) {
  Table table = Entered({{"seats", "1"}, {"hours", "4"}}, TwoTowns());
  table.PlayInTurn({"buy 1 tea 5", "travel 2"});
  const int64_t expected = table.returns()[0] + 4 * Seen(table, "town", "offer", 2, kTea);
  table.PlayInTurn({"sell tea 4"});
  EXPECT_THAT(table.returns(), ElementsAre(expected));
  EXPECT_THAT(table.Moves(0), ElementsAre("travel 1", "wait"));
  table.PlayInTurn({"wait"});
  EXPECT_THAT(table.Moves(0), ElementsAre("sell tea 1", "travel 1", "wait"));
  EXPECT_EQ(Seen(table, "shop", "stock", 1, kTea), 7);
}

TEST(CoffeeMarket, ASeatThatAlwaysAnswersFirstGetsNoMoreActions) {
  Table table = Entered({{"seats", "3"}, {"days", "2"}, {"hours", "2"}});
  std::string order;
  while (!table.over()) {
    int seat = 0;
    while (!table.game().CanAct(table.state(), seat)) ++seat;
    table.Play({{seat, "wait"}});
    order += std::to_string(seat);
  }
  EXPECT_EQ(order, "001122001122");
  EXPECT_EQ(table.phase(), Phase::kFinished);
}

TEST(CoffeeMarket, FinishesThoughAllDecline) {
  Table table = Entered({});
  while (!table.over()) table.Step({});
  EXPECT_EQ(table.phase(), Phase::kFinished);
  EXPECT_EQ(table.state().steps(), 5 * 8);
}

TEST(CoffeeMarket, EachSeedHasAnEconomyOfItsOwn) {
  const auto land = [](uint64_t seed) { return Entered({}, {}, seed).state().world().digest(); };
  EXPECT_EQ(land(1), land(1));
  EXPECT_NE(land(1), land(2));
}

GivenWorld Tangle() {
  return Given({{"alone"}, {"a", {{"supply_tea", "-4"}, {"demand_tea", "lots"}}}, {"b"}, {"c"}},
               {{0, 0}, {1, 1}, {2, 1}, {1, 2}, {3, 2, true}});
}

TEST(CoffeeMarket, TradesOnTheLargestComponentAndSaysSo) {
  Table table = Entered({}, Tangle());
  const View& view = table.view(0);
  EXPECT_EQ(view.MetadataOf({}, "district"), "3 of the network's 4 nodes, nearest to \"a\"");
  const int towns = view.schema().FindKind("town").value();
  EXPECT_EQ(view.MetadataOf({Subject::Type::kEntity, towns, 3}, "node"), "c");
  EXPECT_THAT(table.Moves(0), Contains(StartsWith("travel")).Times(1));
  table.PlayInTurn({"travel 2", "travel 3"});
}

TEST(CoffeeMarket, ALargeNetworkGivesNoLargerViewAndFlatMoves) {
  Random random(1);
  const WorldParts large = Network({.nodes = 50'000}, random);
  const Table table = Entered({{"towns", "32"}}, Given(large.nodes, large.edges));
  EXPECT_THAT(std::string(table.view(0).MetadataOf({}, "district")), HasSubstr("32 of the"));
  EXPECT_EQ(table.view(0).cells().size(), Entered({{"towns", "32"}}).view(0).cells().size());
  EXPECT_TRUE(table.game().schema().flat());
}

TEST(CoffeeMarket, ConformsOnOddNetworksAndWithAnyNumberOfSeats) {
  const GameDefinition game = *BuiltInGames().Find("coffee_market").value();
  for (const GivenWorld& world : {Given({{"only"}}, {}), Tangle(), TwoTowns()}) {
    for (const char* seats : {"1", "4"}) {
      EXPECT_TRUE(Conforms(game, {{"seats", seats}}, {.games = 2, .world = world}));
    }
  }
}

using KnownNetworks = OutsideDataTest;

TEST_F(KnownNetworks, AreAllMarkets) {
  const GameDefinition game = *BuiltInGames().Find("coffee_market").value();
  for (const Row& row : ReadRows("graphs/expected.tsv")) {
    const GivenWorld world = GivenWorld::Of(OutsideLevels("graphs/" + row.at("file")));
    EXPECT_TRUE(Conforms(game, {}, {.games = 1, .world = world})) << row.at("file");
  }
}

}  // namespace
}  // namespace odeon
