// Replay files between two servers.

#include <absl/strings/str_cat.h>

#include "services/harness/play_out.h"
#include "services/harness/replay_files.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using hosting::kMiB;
using testing::IsEmpty;

TEST(Transfer, AMatchOfManyMessagesAndManyPagesOfMatchesArriveWholeAndOnce) {
  const TestServer from({.sync = Sync::kProcess});
  PlayOut(*from, from->Create("game: 'kuhn_poker' count: 700"));
  Table table = from->Sit("game: 'endless' seats {} seats {} settings {key: 'steps' value: '200'}",
                          v1::ENCODING_COMPACT);
  FastChance dice(1);
  for (int step = 0; step < 200; ++step) {
    std::string noise(16'000, ' ');
    for (Seat& seat : table.seats) {
      for (char& each : noise) each = static_cast<char>(' ' + dice.Below(95));
      seat.Annotate("noise", noise);
    }
    table.Alternate({"tick 0", absl::StrCat("tick ", step % 2)});
  }
  PlayOut(*from, from->Create("game: 'caves' count: 700"));
  const std::string file = Exported(*from, "");
  ASSERT_GT(file.size(), 4 * kMiB);

  const TestServer to({.sync = Sync::kProcess});
  v1::ImportReplaysResponse stored;
  for (int round = 0; round < 2; ++round) ASSERT_EQ(Import(to, file, stored), absl::OkStatus());
  EXPECT_EQ(stored.imported_ids_size(), 1401);
  EXPECT_EQ(stored.known_ids_size(), 1401);
  EXPECT_TRUE(to->MatchOf(table.id).imported());
  EXPECT_EQ(TextOf(to->ReplayOf(table.id, "seat: 1 step: 150")),
            TextOf(from->ReplayOf(table.id, "seat: 1 step: 150")));
  EXPECT_THAT(to->Verify({table.id}), Is("verified: 1"));

  // The match's own server takes it back as the one that it has.
  stored.Clear();
  EXPECT_EQ(Import(from, Exported(*to, Field("match_id", table.id)), stored), absl::OkStatus());
  EXPECT_THAT(stored, Is(Field("known_ids", table.id)));
  EXPECT_FALSE(from->MatchOf(table.id).imported());

  const TestServer small({.limits = {.import_bytes = 4 * kMiB}});
  EXPECT_THAT(Import(small, file, stored), Fails(kResourceExhausted, "limit of 4 MiB"));
  EXPECT_THAT(Import(small, Exported(*from, "filter {game: 'kuhn_poker'}") + "x", stored),
              Fails(kDataLoss, "after its end"));
  EXPECT_THAT(Stored(small), IsEmpty());
}

TEST(Transfer, NothingIsImportedOfAFileThatFailsAtItsEnd) {
  const TestServer from({.sync = Sync::kProcess});
  PlayOut(*from, from->Create("game: 'kuhn_poker' count: 2500"));
  const std::string file = Exported(*from, "");
  const TestServer to;
  v1::ImportReplaysResponse stored;
  EXPECT_THAT(Import(to, file.substr(0, file.size() - 1), stored), Fails(kDataLoss, "cut off"));
  EXPECT_THAT(Stored(to), IsEmpty());
}

TEST(Transfer, AMatchThatIsLiveOrWentOtherwiseHereIsNotReplaced) {
  TestServer server;
  const v1::CreatedMatch match = server->Create("game: 'tic_tac_toe'")[0];
  std::string file;
  // The file is of a future that the crash undoes.
  server.Crash([&] {
    server->Sit(match).Alternate({"1", "4", "2", "5", "3"});
    file = Exported(*server, Field("match_id", match.id()));
  });
  v1::ImportReplaysResponse stored;
  EXPECT_THAT(Import(server, file, stored), Fails(kAlreadyExists, "still live"));
  EXPECT_THAT(server->StatusOf<v1::ExportReplaysResponse>(Field("match_id", match.id())),
              Fails(kFailedPrecondition, "has not ended"));
  server->Sit(match).Alternate({"4", "1", "5", "2", "6"});
  EXPECT_THAT(Import(server, file, stored), Fails(kAlreadyExists, "another match"));
}

TEST(Transfer, APageTokenOpensNoOtherMatchToASeat) {
  const TestServer server({.guests = false});
  const auto matches = server.admin().Create("game: 'kuhn_poker' count: 2");
  PlayOut(server.admin(), matches);
  EXPECT_THAT(server->As(matches[0].seat_tokens(0))
                  .StatusOf<v1::ExportReplaysResponse>(Field("match_id", matches[0].id()) +
                                                       Field("page_token", matches[1].id() + "0")),
              Fails(kInvalidArgument, "page_token"));
}

}  // namespace
}  // namespace odeon::harness
