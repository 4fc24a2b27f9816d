// Uploaded games in replay files.

#include "services/harness/file_parts.h"
#include "services/harness/game_calls.h"
#include "services/harness/play_out.h"
#include "services/harness/replay_files.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using log::v1::Part;
using testing::IsEmpty;

int64_t SourcesIn(const std::string& file) {
  return std::ranges::count_if(PartsOf(file),
                               [](const Part& part) { return part.has_game_source(); });
}

std::string PlayOne(const Client& client, const std::string& request) {
  const std::vector<v1::CreatedMatch> matches = client.Create(request);
  PlayOut(client, matches);
  return matches[0].id();
}

TEST(GamesInFiles, EachComesOnceAcrossPagesAndVerifiesOnAnotherServer) {
  const TestServer from({.sync = Sync::kProcess});
  const std::string built_in = PlayOne(*from, "game: 'kuhn_poker' count: 600");
  const uint32_t first = AddGame(*from, DotFile("dot", 1));
  AddGame(*from, DotFile("dot", 2));
  AddGame(*from, DotFile("unused"));
  const std::vector ids = {PlayOne(*from, Versioned("dot", first) + "count: 600"),
                           PlayOne(*from, "game: 'dot'"), PlayOne(*from, Versioned("dot", first))};
  EXPECT_EQ(Exported(*from, Field("match_id", built_in))[kVersionAt], 1);
  const std::string file = Exported(*from, "");
  EXPECT_EQ(file[kVersionAt], 3);
  EXPECT_EQ(SourcesIn(file), 2);

  const TestServer to({.sync = Sync::kProcess});
  const uint32_t own = AddGame(*to, DotFile("dot", 3));
  v1::ImportReplaysResponse stored;
  for (int round = 0; round < 2; ++round) ASSERT_EQ(Import(to, file, stored), absl::OkStatus());
  EXPECT_EQ(stored.imported_ids_size(), 1202);
  EXPECT_THAT(to->Verify(ids), Is("verified: 3"));
  EXPECT_THAT(UploadedNames(*to), testing::ElementsAre("dot"));
  EXPECT_EQ(to->Get<v1::GetGameSourceResponse>("game: 'dot'").version(), own);
}

// Of about 900 KB, nearly all of it pictures.
std::string LargeFile(const std::string& name) {
  std::string picture(32, '#');
  for (int row = 1; row < 32; ++row) picture.append("/").append(32, '#');
  std::string frames = '"' + picture + '"';
  for (int frame = 1; frame < 16; ++frame) frames.append(",\"").append(picture).append("\"");
  std::string file = R"({"time_limit": 1, "name": ")" + name + R"(", "objects": [)";
  for (int object = 0; object < 53; ++object) {
    file.append(object == 0 ? "" : ",").append(R"({"name": "o)").append(std::to_string(object));
    file.append(R"(", "look": {"frames": [)").append(frames).append("]}}");
  }
  return file + "]}";
}

TEST(GamesInFiles, LargeOnesArePlayedAndEachEndsItsPage) {
  const TestServer from({.sync = Sync::kProcess});
  std::vector<std::string> ids;
  for (const std::string name : {"a", "b", "c", "a", "d", "e", "f", "g", "h"}) {
    AddGame(*from, LargeFile(name));
    ids.push_back(PlayOne(*from, Field("game", name)));
  }
  const std::string file = Exported(*from, "");
  EXPECT_EQ(SourcesIn(file), 8);
  EXPECT_EQ(SourcesIn(Exported(*from, Field("match_id", ids[0]))), 1);
  const TestServer to({.sync = Sync::kProcess});
  v1::ImportReplaysResponse stored;
  ASSERT_EQ(Import(to, file, stored), absl::OkStatus());
  EXPECT_THAT(to->Verify(ids), Is("verified: 9"));
}

TEST(GamesInFiles, OneComesAgainAfterManyOthers) {
  const TestServer from({.sync = Sync::kProcess});
  for (int number = 0; number <= 70; ++number) {
    const std::string name = "dot" + std::to_string(number % 70);
    AddGame(*from, DotFile(name));
    const std::string id = from->Create(Field("game", name))[0].id();
    from.admin().Get<v1::AbortMatchResponse>(Field("match_id", id));
  }
  const std::string file = Exported(*from, "");
  EXPECT_EQ(SourcesIn(file), 71);
  const TestServer to({.sync = Sync::kProcess});
  v1::ImportReplaysResponse stored;
  ASSERT_EQ(Import(to, file, stored), absl::OkStatus());
  EXPECT_EQ(UploadedNames(*to).size(), 70);
}

TEST(GamesInFiles, OneThatIsAlteredMissingOrTooLargeIsRefusedAndNothingIsStored) {
  const TestServer from;
  AddGame(*from, DotFile());
  PlayOne(*from, "game: 'dot'");
  const std::vector<Part> sound = PartsOf(Exported(*from, ""));
  ASSERT_TRUE(sound[1].has_game_source());
  TestServer to;
  const auto importing = [&](const std::vector<Part>& parts) {
    v1::ImportReplaysResponse stored;
    return Import(to, Repacked(parts, hosting::FileVersion::kGames), stored);
  };
  std::vector<Part> parts = sound;
  parts[1].set_game_source(DotFile("dot", 2));
  EXPECT_THAT(importing(parts), Fails(kDataLoss, "does not give its name and version"));
  parts[1].set_game_source(kFaultyFile);
  EXPECT_THAT(importing(parts), Fails(kFailedPrecondition, "fsat"));
  parts.erase(parts.begin() + 1);
  EXPECT_THAT(importing(parts), Fails(kNotFound, "dot"));
  parts = sound;
  parts[0].mutable_match()->mutable_result()->set_steps(99);
  EXPECT_THAT(importing(parts), Fails(kDataLoss, "not the log's"));

  to.options().limits.games_bytes = 10;
  to.Restart();
  EXPECT_THAT(importing(sound), Fails(kResourceExhausted, "10 bytes"));
  EXPECT_THAT(UploadedNames(*to), IsEmpty());
}

}  // namespace
}  // namespace odeon::harness
