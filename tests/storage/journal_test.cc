#include "odeon/storage/journal.h"

#include "storage/store_shorthand.h"

namespace odeon {
namespace {

TEST(JournalRow, IsIdOffsetSizeAndBytes) {
  const MatchId id = MatchId::FromText("4142434445464748494a4b4c4d4e4f50").value();
  EXPECT_EQ(Journal({{id, 300, "xyz"}}), "ABCDEFGHIJKLMNOP\xac\x02\x03xyz");
}

TEST(JournalRow, GivesBackPartsOfEverySizeAndOffset) {
  for (const uint64_t offset : {0ULL, 127ULL, 128ULL, 1ULL << 32, ~0ULL}) {
    for (const size_t size : {0, 127, 128, 20'000}) {
      const std::string bytes(size, '\x80');
      const std::string row = Journal({{Id(1), offset, bytes}, {Id(2), 0, "next"}});
      std::string_view rest = row;
      const JournalPart part = TakeJournalPart(rest).value();
      EXPECT_EQ(part.id, Id(1));
      EXPECT_EQ(part.offset, offset);
      EXPECT_EQ(part.bytes, bytes);
      EXPECT_EQ(rest, Journal({{Id(2), 0, "next"}}));
    }
  }
}

TEST(JournalRow, CutAnywhereGivesNoPart) {
  const std::string row = Journal({{Id(1), 1 << 20, std::string(200, 'x')}});
  for (size_t size = 0; size < row.size(); ++size) {
    std::string_view cut(row.data(), size);
    EXPECT_FALSE(TakeJournalPart(cut)) << size;
  }
}

TEST(Extend, AddsOnlyWhatIsNewAndLeavesNoGap) {
  LogPart part{.offset = 2, .bytes = "cd"};
  EXPECT_TRUE(Extend(part, 0, "abc"));
  EXPECT_TRUE(Extend(part, 3, "de"));
  EXPECT_TRUE(Extend(part, 5, "f"));
  EXPECT_FALSE(Extend(part, 7, "h"));
  EXPECT_EQ(part.bytes, "cdef");
}

TEST(Writes, AreEmptyUnlessTheyWouldChangeTheStore) {
  EXPECT_TRUE((Writes{.shard = 1, .sequence = 1}.empty()));
  for (const Writes& writes :
       {Writes{.journal = "a"}, Writes{.segments = {LogPart{}}}, Writes{.folded = {LogPart{}}},
        Writes{.ended = {EndedMatch{}}}, Writes{.keep_journal_from = 1},
        Writes{.requests = {RequestRecord{}}}, Writes{.now_unix_ms = 0}}) {
    EXPECT_FALSE(writes.empty());
  }
}

}  // namespace
}  // namespace odeon
