// What controllers attach to their seats.

#include <string>
#include <vector>

#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr size_t kMaxWriteBytes = size_t{16} * 1024;

// The refusals among the seat's news.
std::vector<v1::Receipt> RefusalsTo(Seat& seat) {
  std::vector<v1::Receipt> refusals;
  for (const v1::Notice& notice : seat.News()) {
    if (notice.has_receipt()) refusals.push_back(notice.receipt());
  }
  return refusals;
}

TEST(Annotate, APublicNoteReachesEveryoneAtOnceAndLeavesThePromptOpen) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  NoticeStream watcher = server->Watch(table.id);
  watcher.Next();
  table.seats[0].NextPrompt();
  table.seats[1].Annotate("mood", "bold ♟", /*is_public=*/true);

  const auto note = ElementsAre(Is("seat: 1 key: 'mood' value: 'bold ♟'"));
  EXPECT_THAT(watcher.Next().update().view().metadata(), note);
  const v1::Update update = table.seats[0].Next().update();
  EXPECT_THAT(update.view().metadata(), note);
  EXPECT_FALSE(update.closes_prompt());
  EXPECT_EQ(table.seats[0].Act(1, "5").verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_THAT(watcher.Next().update().view().metadata(), note);

  table.seats[1].Annotate("mood", "", /*is_public=*/true);
  const v1::Notice removal = watcher.Next();
  ASSERT_TRUE(removal.has_update());
  EXPECT_THAT(removal.update().view().metadata(), IsEmpty());
}

TEST(Annotate, APrivateNoteComesBackToItsSeatAndIsKeptInTheReplay) {
  TestServer server;
  const v1::CreatedMatch match = server->Create("game: 'tic_tac_toe'")[0];
  Seat before(server->Play(), match.seat_tokens(0));
  before.Annotate("plan", "top row");
  before.News();
  server.Restart();

  const auto note = ElementsAre(Is("seat: 0 key: 'plan' value: 'top row'"));
  EXPECT_THAT(server->Sit(match).seats[0].NextPrompt().view().metadata(), note);
  server->Sit(match).Alternate({"1", "4", "2", "5", "3"});
  EXPECT_THAT(server->ReplayOf(match.id()).view().metadata(), note);
  EXPECT_THAT(server->ReplayOf(match.id(), "seat: 1").view().metadata(), IsEmpty());

  Table bare = server->Sit("game: 'tic_tac_toe'");
  bare.Alternate({"1", "4", "2", "5", "3"});
  EXPECT_EQ(TextOf(server->MatchOf(match.id()).result()),
            TextOf(server->MatchOf(bare.id).result()));
}

TEST(Annotate, AKeyHasOneTo128Bytes) {
  const TestServer server;
  Seat seat = server->Sit("game: 'endless'").seats[0];
  for (const size_t size : {0, 1, 128, 129}) seat.Annotate(std::string(size, 'k'), "value");
  EXPECT_THAT(RefusalsTo(seat), ElementsAre(IsRefusal(v1::VERDICT_MALFORMED, "key"),
                                            IsRefusal(v1::VERDICT_OVER_LIMIT, "128")));
}

TEST(Annotate, ASeatHasAtMost64KeysAtATime) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'", v1::ENCODING_COMPACT);
  Seat& seat = table.seats[0];
  for (int key = 0; key < 64; ++key) seat.Annotate(std::to_string(key), "first", key % 2 == 1);
  seat.Annotate("0", "second");
  EXPECT_THAT(RefusalsTo(seat), IsEmpty());
  seat.Annotate("another", "value");
  EXPECT_THAT(RefusalsTo(seat), ElementsAre(IsRefusal(v1::VERDICT_OVER_LIMIT, "64")));

  seat.Annotate("0", "");
  seat.Annotate("another", "value");
  EXPECT_THAT(RefusalsTo(seat), IsEmpty());
  table.seats[1].Annotate("another", "value");
  EXPECT_THAT(RefusalsTo(table.seats[1]), IsEmpty());
}

TEST(Annotate, AWriteHasAtMost16KiB) {
  const TestServer server;
  Seat seat = server->Sit("game: 'endless'").seats[0];
  seat.Annotate("k", std::string(kMaxWriteBytes, 'v'));
  EXPECT_THAT(RefusalsTo(seat), IsEmpty());
  seat.Annotate("k", std::string(kMaxWriteBytes + 1, 'v'));
  EXPECT_THAT(RefusalsTo(seat), ElementsAre(IsRefusal(v1::VERDICT_OVER_LIMIT, "16384")));
}

TEST(Annotate, SeatsHaveEqualSharesOf256KiBInPublic) {
  const TestServer server;
  Table table = server->Sit("game: 'scramble'", v1::ENCODING_COMPACT);
  const std::string value(kMaxWriteBytes - 1, 'v');
  for (Seat& seat : table.seats) {
    for (const char* key : {"a", "b", "c", "d"}) seat.Annotate(key, value, /*is_public=*/true);
    seat.Annotate("e", value);
    EXPECT_THAT(RefusalsTo(seat), IsEmpty());
    seat.Annotate("f", "v", /*is_public=*/true);
    EXPECT_THAT(RefusalsTo(seat), ElementsAre(IsRefusal(v1::VERDICT_OVER_LIMIT, "65536")));
  }
}

TEST(Annotate, ASeatWritesAtMost4MiBInAllAlsoAcrossARestartAndCanStillPlay) {
  TestServer server;
  const v1::CreatedMatch match = server->Create("game: 'endless'")[0];
  const std::string value(kMaxWriteBytes - 1, 'v');
  Seat before = server->Sit(match, v1::ENCODING_COMPACT).seats[0];
  for (int write = 0; write < 255; ++write) before.Annotate("k", value);
  EXPECT_THAT(RefusalsTo(before), IsEmpty());

  server.Restart();
  Seat after = server->Sit(match, v1::ENCODING_COMPACT).seats[0];
  for (int write = 0; write < 2; ++write) after.Annotate("k", value);
  EXPECT_THAT(RefusalsTo(after), ElementsAre(IsRefusal(v1::VERDICT_OVER_LIMIT, "4194304")));
  EXPECT_EQ(after.Act(1, "tick 1").verdict(), v1::VERDICT_ACCEPTED);
}

}  // namespace
}  // namespace odeon::harness
