// Worlds in replay files.

#include "services/harness/file_parts.h"
#include "services/harness/play_out.h"
#include "services/harness/replay_files.h"
#include "services/harness/world_calls.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using hosting::kMiB;
using log::v1::Part;
using testing::IsEmpty;

TEST(WorldsInFiles, EachComesOnceAcrossPagesAlsoIfItIsDeletedOrOverAMessage) {
  const TestServer from({.sync = Sync::kProcess});
  PlayOut(*from, from->Create("game: 'kuhn_poker' count: 600"));
  EXPECT_EQ(Exported(*from, "")[kVersionAt], 1);
  const std::string large = Added(*from, Noise(1100), "large");
  Added(*from, Noise(9), "small");
  Added(*from, Noise(10), "unused");
  std::vector<std::string> ids;
  for (const char* world : {"large", "small", "large", "small"}) {
    const auto matches = from->Create(MatchIn(world) + (world[0] == 's' ? "count: 600" : ""));
    PlayOut(*from, matches);
    ids.push_back(matches[0].id());
  }
  from.admin().Get<v1::DeleteWorldResponse>("world: 'large'");
  const std::string file = Exported(*from, "");
  EXPECT_EQ(file[kVersionAt], 2);
  EXPECT_GT(file.size(), 4 * kMiB);
  EXPECT_EQ(std::ranges::count_if(PartsOf(file), [](const Part& part) { return part.has_world(); }),
            2);

  const TestServer to({.sync = Sync::kProcess});
  v1::ImportReplaysResponse stored;
  for (int round = 0; round < 2; ++round) ASSERT_EQ(Import(to, file, stored), absl::OkStatus());
  EXPECT_EQ(stored.imported_ids_size(), 1802);
  EXPECT_THAT(WorldNames(*to),
              testing::ElementsAre("large-" + large.substr(0, 8), testing::StartsWith("small-")));
  EXPECT_THAT(to->Verify(ids), Is("verified: 4"));

  // Its own server has deleted it, and that stands.
  ASSERT_EQ(Import(from, Exported(*to, Field("match_id", ids[2])), stored), absl::OkStatus());
  EXPECT_TRUE(from->Get<v1::GetWorldResponse>(Field("world", large)).world().deleted());
}

TEST(WorldsInFiles, OneThatIsAlteredMissingOrTooLargeIsRefusedAndNothingIsStored) {
  const TestServer from;
  PlayOut(*from, from->Create(MatchIn(Added(*from, Noise(500)))));
  const std::vector<Part> sound = PartsOf(Exported(*from, ""));
  TestServer to;
  const auto importing = [&](const std::vector<Part>& parts) {
    v1::ImportReplaysResponse stored;
    return Import(to, Repacked(parts, hosting::FileVersion::kWorlds), stored);
  };
  std::vector<Part> parts = sound;
  parts[4].mutable_world_part()->mutable_data()->at(1000) ^= 1;
  EXPECT_THAT(importing(parts), Fails(kFailedPrecondition, "do not give its digest"));
  parts = sound;
  parts[3].mutable_world_part()->set_level(7);
  EXPECT_THAT(importing(parts), Fails(kFailedPrecondition, "out of order"));
  parts = sound;
  std::erase_if(parts, [](const Part& part) { return part.has_world() || part.has_world_part(); });
  EXPECT_THAT(importing(parts), Fails(kDataLoss, "does not hold the world"));
  parts = sound;
  parts[0].mutable_match()->mutable_result()->set_steps(99);
  EXPECT_THAT(importing(parts), Fails(kDataLoss, "not the log's"));

  to.options().limits.world_bytes = kMiB;
  to.Restart();
  EXPECT_THAT(importing(sound), Fails(kFailedPrecondition, "limit of 1 MiB"));
  EXPECT_THAT(to.store().worlds().Records().value(), IsEmpty());
}

}  // namespace
}  // namespace odeon::harness
