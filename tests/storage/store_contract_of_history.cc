// The part of StoreContract that is about finding and deleting ended matches.

#include <algorithm>
#include <chrono>

#include "storage/store_contract.h"
#include "storage/store_shorthand.h"

namespace odeon {
namespace {

using testing::ElementsAre;

TEST_P(StoreContract, ADeletedMatchLeavesNothingAndIsNotRevivedByTheJournal) {
  Writes writes{.sequence = 1,
                .journal = Journal({{Id(1), 0, "ab"}, {Id(3), 0, "live"}}),
                .segments = {{Id(1), 0, "ab"}},
                .ended = {Ended(Id(1), "c", 2), Ended(Id(2), "other")}};
  EndInJournal(writes.journal, Id(1));
  ASSERT_THAT(Commit(store(), writes), IsOk());
  EXPECT_EQ(store().Delete(std::array{Id(1), Id(3), Id(4)}).value(), 1);
  Restart();
  EXPECT_THAT(Recover(store()), ElementsAre(Live{Id(3), "live"}));
  EXPECT_THAT(Listed(store()), ElementsAre(Id(2)));
  // Its segment would be in this one's way.
  EXPECT_THAT(Commit(store(), {.segments = {{Id(1), 0, "new"}}}), IsOk());
}

void ExpireAll(Store& store, const Retention& retention, std::chrono::hours later) {
  const auto now = std::chrono::system_clock::now().time_since_epoch() + later;
  while (store.Expire(retention, now / std::chrono::milliseconds(1)).value()) {
  }
}

TEST_P(StoreContract, AgeCountsFromTheEndAndSparesAnyNumberOfKeptMatches) {
  Writes writes;
  for (int number = 0; number < 900; ++number) {
    writes.ended.emplace_back(Ended(Id(number), "log")).record.kept = number > 100 && number <= 700;
  }
  ASSERT_THAT(Commit(store(), writes), IsOk());
  ExpireAll(store(), {.max_age_millis = 3'600'000}, std::chrono::hours(0));
  EXPECT_EQ(Listed(store()).size(), 900);
  ExpireAll(store(), {.max_age_millis = 3'600'000}, std::chrono::hours(2));
  EXPECT_EQ(Listed(store()).size(), 600);
  EXPECT_EQ(Listed(store()).front(), Id(101));
}

TEST_P(StoreContract, OverItsSizeItDeletesThoseThatEndedFirstAndNoMore) {
  for (int number = 99; number >= 0; --number) {
    ASSERT_THAT(Commit(store(), {.ended = {Ended(Id(number), std::string(50'000, 'x'))}}), IsOk());
  }
  ExpireAll(store(), {.max_bytes = 2'000'000}, std::chrono::hours(0));
  const std::vector<MatchId> left = Listed(store());
  EXPECT_THAT(left.size(), testing::AllOf(testing::Ge(35), testing::Le(40)));
  EXPECT_EQ(left.back(), Id(static_cast<int>(left.size()) - 1));
}

TEST_P(StoreContract, EveryFilterGivesWhatAScanWouldAlsoAfterDeleting) {
  const std::array<std::string, 3> names = {"", "ann", "bo"};
  std::vector<EndedMatch> all;
  for (int number = 1; number <= 120; ++number) {
    EndedMatch& match = all.emplace_back(Ended(Id(number), "log"));
    match.record.game = names[1 + number % 2];
    match.record.end = 1 + number / 2 % 3;
    match.participants = {{names[1 + number / 6 % 2], 1 + number / 12 % 2},
                          {names[1 + number / 24 % 2], 2}};
  }
  ASSERT_THAT(Commit(store(), {.ended = all}), IsOk());
  for (int number = 7; number <= 120; number += 7)
    ASSERT_EQ(store().Delete(std::array{Id(number)}).value(), 1);

  for (int mix = 0; mix < 3 * 3 * 3 * 3 * 2 * 2; ++mix) {
    MatchFilter filter{.game = names[mix % 3],
                       .end = mix / 3 % 3,
                       .name = names[mix / 9 % 3],
                       .newest_first = mix / 81 % 2 == 0};
    if (!filter.name.empty()) filter.outcome = mix / 27 % 3;
    if (mix >= 162) std::tie(filter.after, filter.before) = std::pair(Id(20), Id(100));
    const auto fits = [&](const Participant& each) {
      return each.name == filter.name && (filter.outcome == 0 || each.outcome == filter.outcome);
    };
    std::vector<MatchId> expected;
    for (int number = 1; number <= 120; ++number) {
      const MatchRecord& record = all[number - 1].record;
      if (number % 7 == 0 || record.id <= filter.after ||
          record.id >= filter.before.value_or(Id(999)))
        continue;
      if ((!filter.game.empty() && filter.game != record.game) ||
          (filter.end != 0 && filter.end != record.end))
        continue;
      if (filter.name.empty() || std::ranges::any_of(all[number - 1].participants, fits))
        expected.push_back(record.id);
    }
    if (filter.newest_first) std::ranges::reverse(expected);
    expected.resize(std::min<size_t>(expected.size(), 9));
    std::vector<MatchId> found;
    const std::vector<MatchRecord> records = store().List(filter, 9).value();
    found.reserve(records.size());
    for (const MatchRecord& record : records) found.push_back(record.id);
    ASSERT_EQ(found, expected) << mix;
  }
}

}  // namespace
}  // namespace odeon
