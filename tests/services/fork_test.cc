// New matches from the steps of ended ones.

#include <absl/strings/str_cat.h>

#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::IsEmpty;

std::string From(const std::string& id, int step) {
  return absl::StrCat("fork {step: ", step, " ", Field("match_id", id), "} ");
}

TEST(Forks, FromAnyStepShareThePastAndWithTheSameMovesTheFuture) {
  const TestServer server({.sync = Sync::kProcess});
  for (const char* game : {"caves", "goofspiel", "smuggler", "scramble"}) {
    const auto original = server->Create(Field("game", game));
    PlayOut(*server, original);
    const v1::Result result = server->MatchOf(original[0].id()).result();
    for (int step = 0; std::cmp_less(step, result.steps()); ++step) {
      const auto forks = server->Create(From(original[0].id(), step) + "count: 2");
      PlayOut(*server, {forks[0]});
      EXPECT_EQ(TextOf(server->MatchOf(forks[0].id()).result()), TextOf(result)) << game << step;
      PlayOut(*server, {forks[1]}, v1::ENCODING_PLAIN, /*style=*/1);
      const std::string at = absl::StrCat("step: ", step);
      EXPECT_EQ(TextOf(server->ReplayOf(forks[1].id(), at)),
                TextOf(server->ReplayOf(original[0].id(), at)));
      EXPECT_THAT(server->Verify(IdsOf(forks)), Is("verified: 2"));
    }
  }
}

TEST(Forks, HaveNewSeatsNewClocksAndNoneOfTheOldControllersNotes) {
  const TestServer server;
  Table original = server->Sit("game: 'tic_tac_toe' seats {label: 'ann'} seats {label: 'bo'}");
  original.seats[0].Annotate("plan", "corner");
  original.Alternate({"1", "4", "2", "5", "3"});
  Table fork =
      server->Sit(From(original.id, 2) +
                  "seats {label: 'cy'} seats {} clock {bank {seconds: 60} increment {seconds: 5}}");
  const v1::Prompt prompt = fork.seats[0].NextPrompt();
  EXPECT_EQ(prompt.view().text(), "X 2 3\nO 5 6\n7 8 9\nturn X, winner -\n");
  EXPECT_EQ(prompt.bank_micros(), 60'000'000);
  EXPECT_THAT(prompt.view().metadata(), IsEmpty());
  const v1::Match match = server->MatchOf(fork.id);
  EXPECT_THAT(match.fork(), Is("step: 2 " + Field("match_id", original.id)));
  EXPECT_EQ(match.seats(0).label(), "cy");
}

TEST(Forks, OfALongMatchSurviveACrashAndTheOriginalsDeletionAndCanBeForked) {
  TestServer server({.sync = Sync::kProcess});
  const auto original = server->Create("game: 'endless' settings {key: 'steps' value: '3000'}");
  PlayOut(*server, original);
  const auto fork = server->Create(From(original[0].id(), 2900));
  server.admin().Get<v1::DeleteReplaysResponse>(Field("match_ids", original[0].id()));
  server.Crash();
  PlayOut(*server, fork);
  EXPECT_TRUE(server.store().SnapshotBefore(MatchId::FromText(fork[0].id()).value(), 1000).value());
  EXPECT_EQ(server->ReplayOf(fork[0].id(), "step: 1234").step(), 1234);
  const auto second = server->Create(From(fork[0].id(), 2950));
  PlayOut(*server, second);
  EXPECT_THAT(server->Verify({fork[0].id(), second[0].id()}), Is("verified: 2"));
  EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>(From(fork[0].id(), 2950) + "count: 2000"),
              Fails(kResourceExhausted, "32 MiB"));
}

TEST(Forks, ThatCannotBeMadeSayWhy) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  const auto status = [&](const std::string& request) {
    return server->StatusOf<v1::CreateMatchesResponse>(request);
  };
  EXPECT_THAT(status(From(table.id, 0)), Fails(kNotFound, "no ended match"));
  table.Alternate({"1", "4", "2", "5", "3"});
  EXPECT_THAT(status(From(table.id, 5)), Fails(kOutOfRange, "over at step 5"));
  EXPECT_THAT(status(From(table.id, 6)), Fails(kOutOfRange, "0 to 5"));
  EXPECT_THAT(status(From(table.id, 1) + "seats {}"), Fails(kInvalidArgument, "2 seats, not 1"));
  EXPECT_THAT(status(From(table.id, 1) + "seed: 1"), Fails(kInvalidArgument, "give none"));
}

}  // namespace
}  // namespace odeon::harness
