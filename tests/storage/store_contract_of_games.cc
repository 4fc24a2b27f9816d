// What GameStore promises.

#include "odeon/storage/game_store.h"
#include "storage/store_contract.h"
#include "storage/store_shorthand.h"

namespace odeon {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

TEST_P(StoreContract, EveryVersionOfAGameAndTheLatestOutlastARestart) {
  const GameRecord first{"dot", 900, "one", "ann", {"{\0}", 3}};
  const GameRecord second{"dot", 100, "two", "bob", "{ }"};
  ASSERT_THAT(store().games().AddGame(first), IsOk());
  ASSERT_THAT(store().games().AddGame(second), IsOk());
  EXPECT_THAT(store().games().LatestGames("", 9).value(),
              ElementsAre(LatestGame{"dot", 900, "one", "ann"}));
  ASSERT_THAT(store().games().MakeLatest("dot", 100), IsOk());
  Restart();
  GameStore& games = store().games();
  EXPECT_THAT(games.MakeLatest("dot", 5), FailsWith(absl::StatusCode::kNotFound, "version 5"));
  EXPECT_THAT(games.LatestGames("", 9).value(), ElementsAre(LatestGame{"dot", 100, "two", "ann"}));
  EXPECT_EQ(games.FindGame("dot", 900).value(), first);
  EXPECT_EQ(games.FindGame("dot", 100).value(), second);
  EXPECT_EQ(games.FindGame("dot", 5).value(), std::nullopt);
  EXPECT_EQ(games.FindGame("do", 900).value(), std::nullopt);
}

TEST_P(StoreContract, AVersionOfAGameNeverChanges) {
  GameStore& games = store().games();
  const GameRecord record{"dot", 1, "", "ann", "{}"};
  ASSERT_THAT(games.AddGame(record), IsOk());
  EXPECT_THAT(games.AddGame({"dot", 1, "", "bob", "{}"}), IsOk());
  EXPECT_THAT(games.AddGame({"dot", 1, "", "ann", "[]"}),
              FailsWith(absl::StatusCode::kAlreadyExists, "another source"));
  EXPECT_EQ(games.FindGame("dot", 1).value(), record);
}

TEST_P(StoreContract, GamesAreListedByNameAndCountedByCreator) {
  GameStore& games = store().games();
  EXPECT_EQ(games.Totals(std::nullopt).value(), GameTotals());
  for (const GameRecord& record :
       {GameRecord{"c", 1, "", "ann", "1"}, GameRecord{"a", 1, "", "", "22"},
        GameRecord{"b", 1, "", "ann", "4444"}, GameRecord{"b", 2, "", "ann", "88888888"}}) {
    ASSERT_THAT(games.AddGame(record), IsOk());
  }
  const auto named = [](const char* name) { return Field(&LatestGame::name, name); };
  EXPECT_THAT(games.LatestGames("", 2).value(), ElementsAre(named("a"), named("b")));
  EXPECT_THAT(games.LatestGames("b", 9).value(), ElementsAre(named("b"), named("c")));
  EXPECT_THAT(games.LatestGames("d", 9).value(), IsEmpty());
  EXPECT_EQ(games.Totals(std::nullopt).value(), (GameTotals{4, 15}));
  EXPECT_EQ(games.Totals("ann").value(), (GameTotals{3, 13}));
  EXPECT_EQ(games.Totals("").value(), (GameTotals{1, 2}));
}

}  // namespace
}  // namespace odeon
