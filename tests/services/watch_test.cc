// Whose view a watcher gets, and when.

#include <chrono>

#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using Clock = std::chrono::steady_clock;

NoticeStream Watch(const Client& client, const std::string& id, const std::string& more) {
  return NoticeStream(client.Begin<v1::WatchResponse>(Field("match_id", id) + more));
}

// For each player, whether its card is shown.
std::string CardsShown(NoticeStream watcher) {
  const v1::View view = watcher.Next(&v1::Notice::has_update).update().view();
  std::string shown;
  for (const char* player : {"player first", "player second"}) {
    shown += ValueIn(view, player, "card") == "hidden" ? '-' : '+';
  }
  return shown;
}

TEST(Watching, ShowsThePublicASeatAndTheRefereeWhatEachMaySee) {
  const TestServer server;
  Table table = server->Sit("game: 'kuhn_poker'");
  EXPECT_EQ(CardsShown(Watch(*server, table.id, "")), "--");
  EXPECT_EQ(CardsShown(Watch(*server, table.id, Field("seat_token", table.tokens[1]))), "-+");
  EXPECT_EQ(CardsShown(Watch(server.admin(), table.id, "seat: 0")), "+-");
  EXPECT_EQ(CardsShown(Watch(server.admin(), table.id, "referee: true")), "++");
  // None of them has taken a seat away.
  table.Alternate({"pass", "pass"});
}

TEST(Watching, WrongSeatsAndDelaysAreRefused) {
  const TestServer server;
  const std::string id = server->Create("game: 'kuhn_poker'")[0].id();
  for (const char* more :
       {"seat: 2", "seat: 4294967295", "delay {seconds: 3601}", "delay {seconds: -1}"}) {
    EXPECT_THAT(Watch(server.admin(), id, more).Finish(), Fails(kInvalidArgument)) << more;
  }
}

TEST(Watching, WithADelayShowsEveryStepInOrderAndNoneEarly) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  NoticeStream prompt = server->Watch(table.id);
  NoticeStream delayed = Watch(*server, table.id, "delay {nanos: 200000000}");
  EXPECT_TRUE(delayed.Next().has_seated());
  const auto played = Clock::now();
  table.Alternate({"1", "4", "2", "5", "3"});
  for (const v1::Notice& notice : prompt.Rest()) {
    EXPECT_EQ(TextOf(delayed.Next()), TextOf(notice));
    if (notice.update().view().text().starts_with("X")) {
      EXPECT_GE(Clock::now() - played, std::chrono::milliseconds(200));
    }
  }
  EXPECT_EQ(delayed.Finish(), absl::OkStatus());
}

TEST(Watching, AMatchsOwnDelayBindsThePublicAloneAndDoesNotHoldUpAStop) {
  TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe' watch_delay {seconds: 3600}");
  NoticeStream held = Watch(*server, table.id, "delay {nanos: 1}");
  NoticeStream seat = Watch(*server, table.id, Field("seat_token", table.tokens[0]));
  seat.Next();
  table.Alternate({"1", "4", "2", "5"});
  for (int update = 0; update < 5; ++update) EXPECT_TRUE(seat.Next().has_update());
  server.Restart();
  EXPECT_THAT(held.Rest(), testing::IsEmpty());
  EXPECT_THAT(held.Finish(), Fails(kUnavailable));
}

}  // namespace
}  // namespace odeon::harness
