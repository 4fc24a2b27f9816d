#include "storage/store_contract.h"

#include <atomic>
#include <limits>
#include <map>
#include <random>
#include <thread>

#include "storage/store_shorthand.h"

namespace odeon {

void StoreContract::Restart() {
  store_.reset();
  absl::StatusOr<std::unique_ptr<Store>> opened = place_->Open();
  ASSERT_THAT(opened.status(), IsOk());
  store_ = *std::move(opened);
}

namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> Requests(Store& store, int64_t now_unix_ms) {
  const std::vector<RequestRecord> requests = store.UnexpiredRequests(now_unix_ms).value();
  std::vector<std::string> texts;
  texts.reserve(requests.size());
  for (const RequestRecord& request : requests) {
    texts.push_back(request.key + " " + std::to_string(request.expires_unix_ms) + " " +
                    request.reply);
  }
  return texts;
}

TEST_P(StoreContract, StartsEmpty) {
  EXPECT_THAT(Recover(store()), IsEmpty());
  EXPECT_THAT(Listed(store()), IsEmpty());
  EXPECT_THAT(Requests(store(), 0), IsEmpty());
  EXPECT_THAT(store().Commit({}), IsOk());
}

TEST_P(StoreContract, KeepsASecretOfItsOwn) {
  const std::string secret = store().secret();
  EXPECT_EQ(secret.size(), 32);
  Restart();
  EXPECT_EQ(store().secret(), secret);
  const std::unique_ptr<StorePlace> elsewhere = GetParam().make_place();
  EXPECT_NE(elsewhere->Open().value()->secret(), secret);
}

TEST_P(StoreContract, GivesBackAnEndedMatchByteForByte) {
  const std::string bytes("\0\xff'\"\n\0", 6);
  const MatchRecord record{.id = Id(1), .game = "it's '); -- échecs", .end = 4, .summary = bytes};
  ASSERT_THAT(Commit(store(), {.ended = {{.record = record, .tail = bytes + bytes}}}), IsOk());
  Restart();

  const MatchRecord found = store().Find(std::array{Id(1)}).value().at(0).value();
  EXPECT_EQ(found.id, record.id);
  EXPECT_EQ(found.game, record.game);
  EXPECT_EQ(found.end, record.end);
  EXPECT_EQ(found.summary, record.summary);
  EXPECT_EQ(LogOf(store(), Id(1)), bytes + bytes);
}

TEST_P(StoreContract, TakesEmptyValues) {
  ASSERT_THAT(Commit(store(), {.folded = {{Id(2), 0, ""}},
                               .ended = {{.record = {.id = Id(1)}}},
                               .requests = {{.expires_unix_ms = 1}}}),
              IsOk());
  Restart();
  EXPECT_THAT(Recover(store()), ElementsAre(Live{Id(2), "", 0}));
  EXPECT_EQ(LogOf(store(), Id(1)), "");
  EXPECT_THAT(Requests(store(), 0), ElementsAre(" 1 "));
}

TEST_P(StoreContract, FindsInTheOrderAskedWithHolesForTheUnknown) {
  ASSERT_THAT(Commit(store(), {.ended = {Ended(Id(1), "a"), Ended(Id(3), "c")}}), IsOk());
  const auto found = store().Find(std::array{Id(3), Id(2), Id(1), Id(3)}).value();
  ASSERT_EQ(found.size(), 4);
  EXPECT_EQ(found[0].value().id, Id(3));
  EXPECT_FALSE(found[1].has_value());
  EXPECT_EQ(found[2].value().id, Id(1));
  EXPECT_EQ(found[3].value().id, Id(3));
}

TEST_P(StoreContract, ListsByIdWhateverTheOrderOfEnding) {
  for (const int number : {3, 1, 200, 2}) {
    ASSERT_THAT(Commit(store(), {.ended = {Ended(Id(number), "log")}}), IsOk());
  }
  EXPECT_THAT(Listed(store(), {}, 3), ElementsAre(Id(1), Id(2), Id(3)));
  EXPECT_THAT(Listed(store(), Id(3), 3), ElementsAre(Id(200)));
  EXPECT_THAT(Listed(store(), Id(200), 3), IsEmpty());
  EXPECT_THAT(Listed(store(), {}, 0), IsEmpty());
  EXPECT_THAT(Listed(store(), {}, -1), IsEmpty());
}

TEST_P(StoreContract, HidesALiveMatchFromReaders) {
  ASSERT_THAT(Commit(store(), {.sequence = 1,
                               .journal = Journal({{Id(1), 0, "abcd"}}),
                               .segments = {{Id(1), 0, "ab"}},
                               .folded = {{Id(1), 2, "cd"}}}),
              IsOk());
  EXPECT_THAT(Listed(store()), IsEmpty());
  EXPECT_FALSE(store().Find(std::array{Id(1)}).value().at(0).has_value());
  EXPECT_THAT(store().ReadLog(Id(1), 0, [](std::string_view) { return true; }),
              FailsWith(StatusCode::kNotFound, Id(1).text()));
}

TEST_P(StoreContract, ReadsSegmentsAndThenTheTailUntilToldToStop) {
  ASSERT_THAT(Commit(store(), {.segments = {{Id(1), 0, "ab"}, {Id(1), 2, "cde"}},
                               .ended = {Ended(Id(1), "f", 5)}}),
              IsOk());
  const auto first_parts = [&](size_t count) {
    std::vector<std::string> parts;
    const auto visit = [&](std::string_view part) {
      parts.emplace_back(part);
      return parts.size() < count;
    };
    EXPECT_THAT(store().ReadLog(Id(1), 0, visit), IsOk());
    return parts;
  };
  EXPECT_THAT(first_parts(9), ElementsAre("ab", "cde", "f"));
  EXPECT_THAT(first_parts(2), ElementsAre("ab", "cde"));
}

TEST_P(StoreContract, ReportsPartsThatDoNotMeetAsDataLoss) {
  ASSERT_THAT(
      Commit(store(),
             {.segments = {{Id(1), 0, "ab"}, {Id(1), 3, "d"}, {Id(2), 0, "ab"}, {Id(3), 0, "abc"}},
              .ended = {Ended(Id(1), "e", 4), Ended(Id(2), "d", 3), Ended(Id(3), "c", 2)}}),
      IsOk());
  for (const MatchId& id : {Id(1), Id(2), Id(3)}) {
    EXPECT_THAT(store().ReadLog(id, 0, [](std::string_view) { return true; }),
                FailsWith(StatusCode::kDataLoss, id.text()));
  }
}

TEST_P(StoreContract, AVisitorMayCommitAndSeeItsCommit) {
  ASSERT_THAT(Commit(store(), {.segments = {{Id(1), 0, "a"}}, .ended = {Ended(Id(1), "b", 1)}}),
              IsOk());
  int next = 2;
  const auto visit = [&](std::string_view part) {
    EXPECT_THAT(Commit(store(), {.ended = {Ended(Id(next), std::string(part))}}), IsOk());
    EXPECT_EQ(LogOf(store(), Id(next++)), part);
    return true;
  };
  EXPECT_THAT(store().ReadLog(Id(1), 0, visit), IsOk());
  EXPECT_EQ(next, 4);
}

TEST_P(StoreContract, RecoversLiveMatchesFromEveryShardsJournal) {
  const Writes high{.shard = 255, .sequence = 1, .journal = Journal({{Id(2, 255), 0, "x"}})};
  const Writes low{.sequence = 1, .journal = Journal({{Id(3), 0, "a"}, {Id(1), 0, "p"}})};
  ASSERT_THAT(store().Commit(std::array{&high, &low}), IsOk());
  ASSERT_THAT(
      Commit(store(), {.sequence = 7, .journal = Journal({{Id(3), 1, "b"}, {Id(3), 2, "c"}})}),
      IsOk());
  Restart();
  EXPECT_THAT(Recover(store()),
              ElementsAre(Live{Id(1), "p", 0}, Live{Id(2, 255), "x", 0}, Live{Id(3), "abc", 0}));
}

TEST_P(StoreContract, RecoversWhatIsBothFoldedAndInTheJournalOnce) {
  ASSERT_THAT(Commit(store(), {.sequence = 1, .journal = Journal({{Id(1), 0, "abcd"}})}), IsOk());
  ASSERT_THAT(Commit(store(), {.sequence = 2,
                               .journal = Journal({{Id(1), 4, "ef"}}),
                               .segments = {{Id(1), 0, "abc"}},
                               .folded = {{Id(1), 3, "de"}}}),
              IsOk());
  Restart();
  EXPECT_THAT(Recover(store()), ElementsAre(Live{Id(1), "abcdef", 3}));
}

TEST_P(StoreContract, SequencesStartAgainAfterRecovery) {
  std::string log;
  for (const std::string move : {"a", "b", "c"}) {
    ASSERT_THAT(Commit(store(), {.sequence = 1, .journal = Journal({{Id(1), log.size(), move}})}),
                IsOk());
    log += move;
    Restart();
    EXPECT_THAT(Recover(store()), ElementsAre(Live{Id(1), log, 0}));
  }
}

TEST_P(StoreContract, AnEndedMatchIsNeverRecovered) {
  ASSERT_THAT(Commit(store(), {.sequence = 1,
                               .journal = Journal({{Id(1), 5, "f"}, {Id(2), 0, "a"}}),
                               .folded = {{Id(2), 0, "a"}, {Id(3), 0, "a"}}}),
              IsOk());
  EndedMatch folded = Ended(Id(2), "ab");
  folded.was_folded = true;
  ASSERT_THAT(Commit(store(), {.ended = {Ended(Id(1), "abcdef"), folded, Ended(Id(3), "a")}}),
              IsOk());
  Restart();
  EXPECT_THAT(Recover(store()), IsEmpty());
}

TEST_P(StoreContract, DropsOnlyTheOlderRowsOfOneShard) {
  for (const uint8_t shard : {0, 1, 2}) {
    for (const int sequence : {1, 2}) {
      const Writes writes{.shard = shard,
                          .sequence = static_cast<uint64_t>(sequence),
                          .journal = Journal({{Id(sequence, shard), 0, "a"}})};
      ASSERT_THAT(Commit(store(), writes), IsOk());
    }
  }
  ASSERT_THAT(Commit(store(), {.keep_journal_from = std::numeric_limits<uint64_t>::max()}), IsOk());
  ASSERT_THAT(Commit(store(), {.shard = 2, .keep_journal_from = 2}), IsOk());
  Restart();
  EXPECT_THAT(Recover(store()),
              ElementsAre(Live{Id(1, 1), "a", 0}, Live{Id(2, 1), "a", 0}, Live{Id(2, 2), "a", 0}));
}

TEST_P(StoreContract, ALogWithAGapIsRecoveredAsCutEveryTimeAndHarmsNoOther) {
  const Writes writes{.sequence = 1,
                      .journal = Journal({{Id(1), 0, "a"}, {Id(1), 2, "c"}, {Id(2), 0, "whole"}}),
                      .segments = {{Id(3), 0, "ab"}, {Id(3), 4, "ef"}},
                      .folded = {{Id(3), 6, "g"}}};
  ASSERT_THAT(Commit(store(), writes), IsOk());
  for (int start = 0; start < 2; ++start) {
    Restart();
    EXPECT_THAT(Recover(store()), ElementsAre(Live{Id(1), "a", 0, true}, Live{Id(2), "whole"},
                                              Live{Id(3), "ab", 2, true}));
  }
}

TEST_P(StoreContract, AMatchEndsOnceAndAFailedCommitStoresNothing) {
  ASSERT_THAT(Commit(store(), {.ended = {Ended(Id(1), "first")}}), IsOk());
  const Writes good{.shard = 1, .ended = {Ended(Id(2, 1), "good")}};
  const Writes bad{
      .sequence = 1, .journal = Journal({{Id(3), 0, "a"}}), .ended = {Ended(Id(1), "second")}};
  EXPECT_EQ(store().Commit(std::array{&good, &bad}).code(), StatusCode::kAlreadyExists);
  EXPECT_THAT(Listed(store()), ElementsAre(Id(1)));

  EXPECT_THAT(Commit(store(), good), IsOk());
  Restart();
  EXPECT_THAT(Recover(store()), IsEmpty());
  EXPECT_EQ(LogOf(store(), Id(1)), "first");
  EXPECT_EQ(LogOf(store(), Id(2, 1)), "good");
}

TEST_P(StoreContract, ReadsALogFromAnyOffsetAndFindsTheSnapshotBeforeAStep) {
  const Writes writes{.segments = {{Id(1), 0, "abc"}, {Id(1), 3, "de"}},
                      .snapshots = {{Id(1), 5, 2, "five"}, {Id(1), 9, 6, "nine"}},
                      .ended = {Ended(Id(1), "fg", 5)}};
  ASSERT_THAT(Commit(store(), writes), IsOk());
  const std::string whole = "abcdefg";
  for (size_t from = 0; from <= 9; ++from) {
    std::string rest;
    ASSERT_THAT(store().ReadLog(Id(1), from,
                                [&](std::string_view part) { return !(rest += part).empty(); }),
                IsOk());
    EXPECT_EQ(rest, whole.substr(std::min(from, whole.size())));
  }
  EXPECT_FALSE(store().SnapshotBefore(Id(1), 5).value());
  EXPECT_EQ(store().SnapshotBefore(Id(1), 9).value()->bytes, "five");
  EXPECT_EQ(store().SnapshotBefore(Id(1), 10).value()->offset, 6);
  ASSERT_EQ(store().Delete(std::array{Id(1)}).value(), 1);
  EXPECT_FALSE(store().SnapshotBefore(Id(1), 10).value());
}

TEST_P(StoreContract, AMatchThatIsDeletedWhileItsLogIsReadIsAbsentAndNotDamaged) {
  ASSERT_THAT(Commit(store(), {.segments = {{Id(1), 0, "abc"}, {Id(1), 3, "de"}},
                               .ended = {Ended(Id(1), "fg", 5)}}),
              IsOk());
  const auto erase = [&](std::string_view) { return store().Delete(std::array{Id(1)}).ok(); };
  EXPECT_EQ(store().ReadLog(Id(1), 0, erase).code(), absl::StatusCode::kNotFound);
}

TEST_P(StoreContract, APlayersTokenIsReplacedOnlyOnceItIsRevoked) {
  ASSERT_THAT(store().SavePlayer({"ann", 1, "first"}), IsOk());
  EXPECT_EQ(store().SavePlayer({"ann", 2, "second"}).code(), absl::StatusCode::kAlreadyExists);
  EXPECT_THAT(store().Players().value(), ElementsAre(PlayerRecord{"ann", 1, "first"}));
  ASSERT_THAT(store().SavePlayer({"ann", 1, ""}), IsOk());
  ASSERT_THAT(store().SavePlayer({"ann", 1, "third"}), IsOk());
  EXPECT_THAT(store().Players().value(), ElementsAre(PlayerRecord{"ann", 1, "third"}));
}

TEST_P(StoreContract, KeepsTheLatestRecordOfEachPlayer) {
  for (const PlayerRecord& player :
       {PlayerRecord{"bob", 1, "old"}, {"ann", 2, {"a\0b", 3}}, {"bob", 1, ""}}) {
    ASSERT_THAT(store().SavePlayer(player), IsOk());
  }
  Restart();
  EXPECT_THAT(store().Players().value(),
              ElementsAre(PlayerRecord{"ann", 2, {"a\0b", 3}}, PlayerRecord{"bob", 1, ""}));
}

TEST_P(StoreContract, RemembersRequestsUntilTheyExpire) {
  ASSERT_THAT(Commit(store(), {.requests = {{"a", 30, "A"}, {"z", 10, "Z"}, {"m", 20, "M"}}}),
              IsOk());
  Restart();
  EXPECT_THAT(Requests(store(), 10), ElementsAre("z 10 Z", "m 20 M", "a 30 A"));
  EXPECT_THAT(Requests(store(), 21), ElementsAre("a 30 A"));

  ASSERT_THAT(Commit(store(), {.requests = {{"z", 40, "again"}}, .now_unix_ms = 20}), IsOk());
  EXPECT_THAT(Requests(store(), 0), ElementsAre("m 20 M", "a 30 A", "z 40 again"));
}

TEST_P(StoreContract, ReadersSeeWholeCommitsAndAllThatHaveReturned) {
  constexpr int kCommits = 100;
  std::atomic<size_t> committed = 0;
  const auto read = [&](const std::stop_token& stop) {
    do {
      const size_t at_least = committed;
      const size_t listed = Listed(store()).size();
      EXPECT_GE(listed, at_least);
      EXPECT_EQ(listed % 2, 0);
    } while (!stop.stop_requested());
  };
  const std::array readers{std::jthread(read), std::jthread(read)};
  for (int i = 0; i < kCommits; ++i) {
    ASSERT_THAT(Commit(store(), {.ended = {Ended(Id(2 * i), "a"), Ended(Id((2 * i) + 1), "b")}}),
                IsOk());
    committed += 2;
  }
}

// Plays one shard's matches at random, and knows what the store should then hold.
class RandomShard {
 public:
  explicit RandomShard(uint32_t seed) : random_(seed) {}

  Writes NextWrites() {
    Writes writes{.sequence = ++sequence_};
    if (OneIn(2)) live_[Id(++matches_)] = {};
    for (auto& [id, match] : live_) {
      if (match.log.empty() || OneIn(2)) Append(id, match, writes);
    }
    // A row may go only when all its matches are folded or have ended.
    const bool drop_journal = OneIn(8);
    if (drop_journal) writes.keep_journal_from = sequence_ + (random_() % 2);
    for (auto entry = live_.begin(); entry != live_.end();) {
      if (OneIn(15)) {
        End(entry->first, entry->second, writes);
        entry = live_.erase(entry);
        continue;
      }
      if (drop_journal || OneIn(6)) Fold(entry->first, entry->second, writes);
      ++entry;
    }
    return writes;
  }

  // Returns what recovery must find.
  std::vector<Live> Restart() {
    sequence_ = 0;
    std::vector<Live> expected;
    for (auto& [id, match] : live_) {
      match.was_folded = true;
      expected.push_back({id, match.log, match.sealed});
    }
    return expected;
  }

  const std::map<MatchId, std::string>& ended() const { return ended_; }

 private:
  struct Match {
    std::string log;
    size_t sealed = 0;
    bool was_folded = false;
  };

  bool OneIn(uint32_t count) { return random_() % count == 0; }

  void Append(const MatchId& id, Match& match, Writes& writes) {
    std::string bytes(1 + (random_() % (OneIn(20) ? 9000 : 40)), '\0');
    for (char& byte : bytes) byte = static_cast<char>(random_());
    AppendToJournal(writes.journal, id, match.log.size(), bytes);
    match.log += bytes;
  }

  void Fold(const MatchId& id, Match& match, Writes& writes) {
    if (OneIn(2)) {
      const size_t size = random_() % (match.log.size() - match.sealed + 1);
      writes.segments.push_back({id, match.sealed, match.log.substr(match.sealed, size)});
      match.sealed += size;
    }
    writes.folded.push_back({id, match.sealed, match.log.substr(match.sealed)});
    match.was_folded = true;
  }

  void End(const MatchId& id, const Match& match, Writes& writes) {
    writes.ended.push_back(Ended(id, match.log.substr(match.sealed), match.sealed));
    writes.ended.back().was_folded = match.was_folded;
    ended_[id] = match.log;
  }

  std::mt19937 random_;
  uint64_t sequence_ = 0;
  int matches_ = 0;
  std::map<MatchId, Match> live_;
  std::map<MatchId, std::string> ended_;
};

TEST_P(StoreContract, NoMixOfFoldsEndsAndRestartsChangesALog) {
  RandomShard shard(/*seed=*/1);
  for (int run = 0; run < 30; ++run) {
    for (int commit = 0; commit < run; ++commit) {
      ASSERT_THAT(Commit(store(), shard.NextWrites()), IsOk());
    }
    Restart();
    ASSERT_EQ(Recover(store()), shard.Restart()) << "run " << run;
  }
  ASSERT_GT(shard.ended().size(), 100);
  EXPECT_EQ(Listed(store()).size(), shard.ended().size());
  for (const auto& [id, log] : shard.ended()) EXPECT_EQ(LogOf(store(), id), log);
}

}  // namespace
}  // namespace odeon
