// Properties of the log, over seeded matches of every game.

#include <absl/strings/str_cat.h>
#include <gmock/gmock.h>

#include "odeon/engine/drawing.h"
#include "odeon/services/replays/file_match.h"
#include "odeon/services/replays/playback.h"
#include "odeon/services/runner/log_packing.h"
#include "replays/random_match.h"
#include "replays/reader_fuzzer.h"

namespace odeon::hosting {
namespace {

constexpr uint64_t kSeeds = 8;

class Logs : public testing::TestWithParam<std::string> {};

// All that anyone could be told of it now.
std::string Standing(const Match& match) {
  std::string text = absl::StrCat(match.steps(), " ", match.digest(), "\n");
  for (int who = Viewer::kReferee; who < std::ssize(match.seats()); ++who) {
    const Viewer viewer = match.ViewerFor(who);
    text += Draw(viewer.view());
    for (const Cell& cell : viewer.view().cells())
      absl::StrAppend(&text, cell.address, "=", cell.value, " ");
    for (const View::Note& note : viewer.view().notes())
      absl::StrAppend(&text, note.key, "=", *note.value, " ");
    if (who < 0) continue;
    const Match::Seat& seat = match.seats()[who];
    absl::StrAppend(&text, seat.decision, " ", seat.prompted, " ", seat.answered.decision, " ",
                    seat.answers, " ", seat.spent_micros, " ", seat.events.size(), " ",
                    seat.event_count, " ", seat.metadata_bytes, ":");
    std::vector<Move> moves;
    if (seat.prompted) viewer.LegalMoves(match.state(), moves);
    for (const Move move : moves) absl::StrAppend(&text, " ", move.index);
  }
  return text;
}

TEST_P(Logs, AMatchRestoredAfterAnyEntryHasTheSameChoicesAndTheSameFuture) {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const RandomMatch played(GetParam(), seed);
    const auto& entries = played.log.entries();
    Replayer original(TestGameCache());
    std::vector<std::string> standings;
    std::vector<std::string> snapshots;
    ASSERT_EQ(original.Read(played.log.SerializeAsString(),
                            [&](const log::v1::Entry&, bool) {
                              standings.push_back(Standing(*original.match()));
                              if (!original.match()->ended())
                                snapshots.push_back(original.match()->Save());
                              return true;
                            }),
              absl::OkStatus());

    for (int at = 0; at < std::ssize(snapshots); ++at) {
      Replayer resumed(TestGameCache());
      ASSERT_EQ(resumed.Read(BytesOf(entries[0])), absl::OkStatus());
      Match restored(resumed.match()->game(), DeriveSeed(seed, "test", 0));
      ASSERT_TRUE(restored.Restore(snapshots[at]));
      *resumed.match() = restored;
      for (int next = at; next < entries.size(); ++next) {
        if (next > at) {
          ASSERT_EQ(resumed.Read(BytesOf(entries[next])), absl::OkStatus());
        }
        ASSERT_EQ(Standing(*resumed.match()), standings[next])
            << seed << " from " << at << " at " << next;
      }
      EXPECT_EQ(Compare(resumed, played.summary), absl::OkStatus());
    }
  }
}

TEST_P(Logs, MayBeSplitBetweenAnyEntriesAndAreBuiltAgainByteForByte) {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const RandomMatch played(GetParam(), seed);
    FastChance dice(seed);
    Replayer replayer(TestGameCache());
    BuiltLog built;
    const auto build = [&](const log::v1::Entry& entry, bool stepped) {
      built.Add(entry, *replayer.match(), stepped);
      return true;
    };
    std::string part;
    for (const log::v1::Entry& entry : played.log.entries()) {
      if (dice.Below(3) == 0) {
        ASSERT_EQ(replayer.Read(std::exchange(part, {}), build), absl::OkStatus());
      }
      part += BytesOf(entry);
    }
    ASSERT_EQ(replayer.Read(part, build), absl::OkStatus());
    EXPECT_EQ(Compare(replayer, played.summary), absl::OkStatus());
    EXPECT_EQ(built.tail().bytes, played.log.SerializeAsString());
  }
}

TEST_P(Logs, AreNoLargerWhenPackedAndUnpackToWhatTheyWere) {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const std::string plain = RandomMatch(GetParam(), seed).log.SerializeAsString();
    EXPECT_LE(Packed(plain).size(), plain.size());
    log::v1::Log packed;
    ASSERT_TRUE(packed.ParseFromString(Packed(plain)));
    std::string unpacked;
    ForEachEntry(
        packed, [&](const log::v1::Entry& entry) { return !(unpacked += BytesOf(entry)).empty(); });
    EXPECT_EQ(unpacked, plain);
  }
}

TEST_P(Logs, AChangedDigestIsNamedByItsStep) {
  const RandomMatch played(GetParam(), 1);
  int step = 0;
  for (int at = 0; at < played.log.entries_size(); ++at) {
    if (!played.log.entries(at).has_digest()) continue;
    if (played.log.entries(at).has_world()) --step;
    log::v1::Log changed = played.log;
    changed.mutable_entries(at)->set_digest(played.log.entries(at).digest() + 1);
    EXPECT_THAT(std::string(Replayer(TestGameCache()).Read(changed.SerializeAsString()).message()),
                testing::StartsWith(absl::StrCat("step ", step++, ": the digest")));
  }
  EXPECT_EQ(step, played.summary.result().steps() + 1);
}

TEST_P(Logs, WithAnyBytesChangedNeverPassAsAnotherGame) {
  const google::protobuf::LogSilencer silence;
  const RandomMatch played(GetParam(), 2);
  const std::string sound = played.Page().SerializeAsString();
  FastChance dice(2);
  int caught = 0;
  for (int round = 0; round < 300; ++round) {
    std::string log = Packed(played.log.SerializeAsString());
    std::string page = sound;
    for (std::string* bytes : {&log, &page})
      (*bytes)[dice.Below(bytes->size())] ^= static_cast<char>(1 << dice.Below(8));
    LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(page.data()), page.size());
    Replayer replayer(TestGameCache());
    if (!replayer.Read(log).ok()) {
      ++caught;
    } else if (replayer.match() != nullptr &&
               std::cmp_equal(replayer.match()->steps(), played.summary.result().steps())) {
      EXPECT_EQ(DigestText(replayer.match()->digest()), played.summary.result().digest());
    }
  }
  EXPECT_GT(caught, 60);
}

INSTANTIATE_TEST_SUITE_P(, Logs, testing::ValuesIn(ListedGames()),
                         [](const auto& info) { return info.param; });

class Seeking : public testing::Test {
 protected:
  Seeking() {
    Replayer replayer(TestGameCache());
    EXPECT_EQ(replayer.Read(played.log.SerializeAsString(),
                            [&](const log::v1::Entry& entry, bool stepped) {
                              stored.log.Add(entry, *replayer.match(), stepped);
                              return true;
                            }),
              absl::OkStatus());
  }

  std::string Shown(const LogSource& source, uint32_t step, int who) const {
    v1::GetReplayRequest request;
    request.set_step(step);
    if (who >= 0) request.set_seat(who);
    if (who == Viewer::kPublic) request.set_public_(true);
    v1::GetReplayResponse response;
    *response.mutable_match() = played.summary;
    EXPECT_EQ(Show(TestGameCache(), source, request, response), absl::OkStatus());
    return response.steps().at(0).DebugString();
  }

  LogSource WithoutSnapshots() const {
    return {stored.source().read, [](uint32_t) { return std::optional<Snapshot>(); }};
  }

  // It has chance, fog, simultaneous steps and worlds.
  const RandomMatch played{"caves", 6, {{"caves", "9"}, {"turns", "100"}}};
  FileMatch stored;
};

TEST_F(Seeking, ShowsEveryViewerWhatPlayingFromTheStartDoes) {
  ASSERT_GT(stored.log.snapshots().size(), 4);
  ASSERT_GT(stored.log.segments().size(), 1);
  for (const Snapshot& snapshot : stored.log.snapshots()) {
    for (const uint32_t step :
         {snapshot.step, snapshot.step + 1, snapshot.step + 2, snapshot.step + 30}) {
      for (int who = Viewer::kReferee; who < 2 && step <= played.summary.result().steps(); ++who) {
        ASSERT_EQ(Shown(stored.source(), step, who), Shown(WithoutSnapshots(), step, who)) << step;
      }
    }
  }
}

TEST_F(Seeking, ReadsOnFromTheLastSnapshot) {
  LogSource source = stored.source();
  uint64_t last_from = 0;
  source.read = [&](uint64_t from, const LogSource::Visitor& visit) {
    return stored.source().read(last_from = from, visit);
  };
  Shown(source, played.summary.result().steps(), 0);
  EXPECT_EQ(last_from, stored.log.snapshots().back().offset);
}

TEST_F(Seeking, DoesWithoutASnapshotThatIsDamaged) {
  const uint32_t last = played.summary.result().steps();
  for (const size_t at : {0, 3, 20, 60}) {
    LogSource source = stored.source();
    source.snapshot_before = [&](uint32_t) {
      std::optional<Snapshot> snapshot = stored.log.snapshots().back();
      snapshot->bytes[at] ^= 2;
      return snapshot;
    };
    EXPECT_EQ(Shown(source, last, 1), Shown(WithoutSnapshots(), last, 1));
  }
}

}  // namespace
}  // namespace odeon::hosting
