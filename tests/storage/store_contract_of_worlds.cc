// What WorldStore promises.

#include "odeon/storage/world_store.h"
#include "storage/store_contract.h"
#include "storage/store_shorthand.h"

namespace odeon {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Rows = std::vector<WorldRow>;

TEST_P(StoreContract, AWorldIsADraftUntilItIsSavedAndBothOutlastARestart) {
  const int64_t whole = store().worlds().Begin().value();
  const int64_t draft = store().worlds().Begin().value();
  ASSERT_THAT(store().worlds().Append(whole, Rows{{0, 0, "a"}, {1, 0, {"b\0", 2}}}), IsOk());
  ASSERT_THAT(store().worlds().Append(draft, Rows{{0, 0, "c"}}), IsOk());
  ASSERT_THAT(store().worlds().Save({whole, "d1", "summary"}), IsOk());
  Restart();
  WorldStore& worlds = store().worlds();
  EXPECT_THAT(worlds.Records().value(),
              ElementsAre(WorldRecord{whole, "d1", "summary"}, WorldRecord{draft}));
  EXPECT_EQ(worlds.Row(whole, 1, 0).value(), std::string("b\0", 2));
  EXPECT_EQ(worlds.Row(draft, 0, 0).value(), "c");
  EXPECT_EQ(worlds.Row(whole, 0, 1).value(), std::nullopt);
  EXPECT_THAT(worlds.Save({draft, "d1"}), FailsWith(absl::StatusCode::kAlreadyExists, ""));
}

TEST_P(StoreContract, RowsOfAWorldAreAppendedAllOrNotAtAll) {
  WorldStore& worlds = store().worlds();
  const int64_t id = worlds.Begin().value();
  EXPECT_FALSE(worlds.Append(id, Rows{{0, 0, "a"}, {0, 0, "again"}}).ok());
  EXPECT_EQ(worlds.Row(id, 0, 0).value(), std::nullopt);
}

TEST_P(StoreContract, AWorldIsErasedAFewRowsAtATimeAndItsIdIsNotUsedAgain) {
  WorldStore& worlds = store().worlds();
  const int64_t other = worlds.Begin().value();
  const int64_t id = worlds.Begin().value();
  Rows rows;
  for (int level = 0; level < 1000; ++level) rows.push_back({level, 0, "row"});
  ASSERT_THAT(worlds.Append(id, rows), IsOk());
  ASSERT_THAT(worlds.Append(other, rows), IsOk());
  ASSERT_THAT(worlds.Save({id, "d1", "summary"}), IsOk());

  EXPECT_TRUE(worlds.Erase(id).value());
  EXPECT_THAT(worlds.Records().value(), ElementsAre(WorldRecord{other}, WorldRecord{id}));
  while (worlds.Erase(id).value()) {
  }
  EXPECT_THAT(worlds.Records().value(), ElementsAre(WorldRecord{other}));
  for (int level = 0; level < 1000; ++level) {
    ASSERT_EQ(worlds.Row(id, level, 0).value(), std::nullopt);
    ASSERT_EQ(worlds.Row(other, level, 0).value(), "row");
  }
  EXPECT_GT(worlds.Begin().value(), id);
}

TEST_P(StoreContract, AWorldWasPlayedInUntilItsLastMatchIsDeletedOrExpires) {
  Writes writes{.ended = {Ended(Id(1), "log"), Ended(Id(2), "log")}};
  for (EndedMatch& match : writes.ended) match.record.world = "d1";
  ASSERT_THAT(Commit(store(), writes), IsOk());
  EXPECT_EQ(store().List({}, 1).value().at(0).world, "d1");
  EXPECT_FALSE(store().worlds().WasPlayedIn("d2").value());

  ASSERT_EQ(store().Delete(std::array{Id(1)}).value(), 1);
  EXPECT_TRUE(store().worlds().WasPlayedIn("d1").value());
  ASSERT_THAT(store().Expire({.max_bytes = 1}, 0).status(), IsOk());
  ASSERT_THAT(Listed(store()), IsEmpty());
  EXPECT_FALSE(store().worlds().WasPlayedIn("d1").value());
}

}  // namespace
}  // namespace odeon
