// Openings, seats' own clocks and adjudication, from the request to the replay file.

#include <absl/strings/str_cat.h>

#include <array>

#include "odeon/log/v1/log.pb.h"
#include "services/harness/play_out.h"
#include "services/harness/replay_files.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;

// Knights that go out and back.
std::string LongOpening(int moves) {
  constexpr std::array kMoves = {"g1f3", "g8f6", "f3g1", "f6g8"};
  std::string request = "game: 'chess' settings {key: 'draws' value: 'off'} ";
  for (int move = 0; move < moves; ++move) request += Field("opening", kMoves[move % 4]);
  return request;
}

// Its log is the start, four moves of the opening, a note and an answer twice, and the ruling.
std::string Adjudicated(const TestServer& server) {
  Table table = server->Sit(LongOpening(4) +
                            "clock {bank {seconds: 60}} seats {} "
                            "seats {clock {move_time {seconds: 90}}} "
                            "adjudication {win_score: 3 win_moves: 1}");
  table.seats[0].Annotate("score", "-3.5");
  table.seats[0].Play("f2f3");
  table.seats[1].Annotate("score", "+M9");
  table.seats[1].Play("e7e5");
  EXPECT_EQ(table.seats[0].NextEnd().end(), v1::END_ADJUDICATED);
  return table.id;
}

// Its log is the start and the forfeit.
std::string Deserted(const TestServer& server) {
  const std::string id = server->Create("game: 'chess' clock {join_time {nanos: 1000}}")[0].id();
  server->BeginWatch(id).Finish().IgnoreError();
  return id;
}

TEST(Openings, ASeatHearsEveryMoveOfTheLongestAlsoAfterACrashAndItCanBeSoughtIn) {
  TestServer server({.sync = Sync::kProcess});
  const v1::CreatedMatch match = server->Create(LongOpening(1000))[0];
  const v1::Prompt before = server->Sit(match).seats[0].NextPrompt();
  EXPECT_EQ(before.events_size(), 1000);
  server.Crash();
  Table table = server->Sit(match);
  EXPECT_EQ(table.seats[0].seated().answered_decision(), 0);
  EXPECT_EQ(TextOf(table.seats[0].NextPrompt()), TextOf(before));
  table.seats[0].Act(before.decision(), "e2e4");
  table.seats[1].Try("resign {}");

  EXPECT_THAT(server->Verify({table.id}), Is("verified: 1"));
  EXPECT_TRUE(server.store().SnapshotBefore(MatchId::FromText(table.id).value(), 998).value());
  const v1::ReplayStep within = server->ReplayOf(table.id, "seat: 0 step: 998");
  EXPECT_FALSE(within.has_prompt());
  const v1::PlayedMove given = server->ReplayOf(table.id, "step: 999").moves(0);
  EXPECT_EQ(given.move(), "f3g1");
  EXPECT_TRUE(given.opening());
  EXPECT_EQ(given.decision(), 0);
  EXPECT_EQ(server->ReplayOf(table.id, "seat: 0 step: 1000").prompt().decision(),
            before.decision());
  EXPECT_FALSE(server->ReplayOf(table.id, "step: 1001").moves(0).opening());
}

TEST(Openings, BeginEachMatchOfARequestAlsoWhereSeatsMoveAtOnce) {
  const TestServer server;
  const auto matches =
      server->Create("game: 'endless' seats {} seats {} count: 2 opening: ['1', 'TICK 0']");
  PlayOut(*server, matches);
  for (const std::string& id : IdsOf(matches)) {
    EXPECT_THAT(server->ReplayOf(id, "step: 1").moves(),
                ElementsAre(Is("move: 'tick 1' index: 1 opening: true"),
                            Is("seat: 1 move: 'tick 0' index: 0 opening: true")));
  }
  EXPECT_THAT(server->Verify(IdsOf(matches)), Is("verified: 2"));
}

TEST(Terms, ThatCannotHoldAreRefusedWithTheCause) {
  const TestServer server;
  const std::string timed = "game: 'chess' clock {bank {seconds: 1}} seats {} ";
  const std::string pair = "game: 'endless' seats {} seats {} ";
  for (const auto& [request, cause] : std::vector<std::pair<std::string, std::string>>{
           {"game: 'chess' opening: ['e2e4', 'e2e4']",
            "move 2 of the opening, \"e2e4\": it is not legal for seat 1"},
           {"game: 'chess' opening: ['e2e4', 'e7e5', 'Nf3']", "move 3 of the opening, \"Nf3\": "},
           {"game: 'chess' opening: ['f2f3', 'e7e5', 'g2g4', 'd8h4', 'a2a3']",
            "move 4 of the opening, \"d8h4\": it ends the game"},
           {pair + "opening: '1'", "waits for another seat"},
           {"game: 'kuhn_poker' opening: 'bet'", "kuhn_poker has chance"},
           {"game: 'faulty' opening: 'play'", "faulty has a world"},
           {LongOpening(1001), "limit of 1000"},
           {LongOpening(1000) + "count: 66", "limit of 65536"},
           {"game: 'chess' seats {} seats {clock {bank {seconds: 1}}}", "only where the match's"},
           {timed + "seats {clock {}}", "seat 1: its clock needs a move time or a bank"},
           {timed + "seats {clock {bank {seconds: -1}}}", "seat 1: clock.bank must be from 0"},
           {timed + "seats {clock {move_time {seconds: 1} increment {seconds: 1}}}",
            "seat 1: a clock with an increment needs a bank"},
           {pair + "seats {} adjudication {max_moves: 9}", "two seats, and endless has 3"},
           {pair + "clock {tick {seconds: 1}} adjudication {max_moves: 9}", "real time"},
           {"game: 'skirmish' seats {} seats {} adjudication {max_moves: 9}", "come and go"},
           {pair + "adjudication {win_moves: 3}", "win_score must be a number above 0"},
           {pair + "adjudication {win_score: nan win_moves: 3}", "win_score must be"},
           {pair + "adjudication {draw_score: -1 draw_moves: 3}", "draw_score must be"},
           {pair + "adjudication {win_score: 1 win_moves: 3 draw_score: 1 draw_moves: 3}",
            "less than its win_score"}}) {
    EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>(request),
                Fails(kInvalidArgument, cause));
  }
}

TEST(Terms, AreDescribedFoundExportedAndImported) {
  const TestServer from;
  const std::string id = Adjudicated(from);
  const std::string deserted = Deserted(from);
  const TestServer to;
  v1::ImportReplaysResponse stored;
  ASSERT_EQ(Import(to, Exported(*from, ""), stored), absl::OkStatus());
  EXPECT_THAT(to->Verify({id, deserted}), Is("verified: 2"));
  EXPECT_THAT(IdsOf(to->Get<v1::ListReplaysResponse>("filter {end: END_ADJUDICATED}").matches()),
              ElementsAre(id));
  EXPECT_THAT(to->MatchOf(deserted).result().absent_seats(), ElementsAre(0, 1));
  const v1::Match match = to->MatchOf(id);
  EXPECT_THAT(match.seats(), ElementsAre(Is(""), Is("clock {move_time {seconds: 90}}")));
  EXPECT_THAT(match.result().returns(), ElementsAre(-1, 1));
  EXPECT_TRUE(to->ReplayOf(id, "step: 4").moves(0).opening());
  EXPECT_EQ(to->ReplayOf(id, "seat: 1 step: 5").prompt().time_left_micros(), 90'000'000);
  EXPECT_FALSE(to->ReplayOf(id, "seat: 0 step: 6").has_prompt());
}

TEST(Terms, OfAForkAreItsOwn) {
  const TestServer server;
  const std::string original = Field("match_id", Adjudicated(server));
  const auto from = [&](int step) {
    return absl::StrCat("fork {step: ", step, " ", original, "}");
  };
  Table within = server->Sit(from(1) +
                             "clock {bank {seconds: 5}} adjudication {max_moves: 1} "
                             "seats {} seats {clock {bank {seconds: 70}}}");
  EXPECT_EQ(within.seats[1].seated().clock().bank().seconds(), 70);
  within.seats[1].Play("e7e5");
  within.seats[0].Play("e2e4");
  EXPECT_EQ(server->MatchOf(within.id).result().reason(), "the limit of 1 move was reached");
  EXPECT_TRUE(server->ReplayOf(within.id, "seat: 1 step: 1").has_prompt());

  // White's score is of the shared steps, and counts neither in play nor in the replay.
  Table after = server->Sit(from(5) + "adjudication {win_score: 3 win_moves: 1 max_moves: 1}");
  after.seats[1].Annotate("score", "+9");
  after.seats[1].Play("e7e5");
  after.seats[0].Play("e2e4");
  EXPECT_THAT(server->MatchOf(after.id).result().returns(), ElementsAre(0, 0));
  EXPECT_THAT(server->Verify({within.id, after.id}), Is("verified: 2"));
  EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>(from(0) + "opening: 'e2e4'"),
              Fails(kInvalidArgument, "give no opening"));
}

TEST(Terms, ThatALogBreaksAreCaught) {
  const TestServer server;
  // Merges `change` into that entry, or with none leaves the entry without its adjudication.
  const auto caught = [&](const std::string& id, int at, const std::string& change) {
    server.store().Falsify(MatchId::FromText(id).value(), [=](std::string& bytes) {
      log::v1::Log log;
      ASSERT_TRUE(log.ParseFromString(bytes));
      log.mutable_entries(at)->MergeFrom(Parse<log::v1::Entry>(change));
      if (change.empty()) log.mutable_entries(at)->mutable_start()->clear_adjudication();
      bytes = log.SerializeAsString();
    });
    const v1::VerifyReplaysResponse verdict = server->Verify({id});
    return verdict.failures().empty() ? "" : verdict.failures(0).reason();
  };
  const std::string id = Adjudicated(server);
  EXPECT_THAT(caught(id, 9, "ruling {winner: 2}"), HasSubstr("a ruling has no seat"));
  EXPECT_THAT(caught(id, 9, "ruling {winner: 0}"), HasSubstr("does not follow from the scores"));
  EXPECT_THAT(caught(id, 5, "note {value: '-2'}"), HasSubstr("does not follow from the scores"));
  EXPECT_THAT(caught(id, 9, "ruling {reason: '" + std::string(5000, 'x') + "'}"),
              HasSubstr("too long"));
  EXPECT_THAT(caught(id, 0, ""), HasSubstr("has no adjudication"));
  EXPECT_THAT(caught(id, 0, "start {adjudication {win_score: -1}}"), HasSubstr("win_score"));
  EXPECT_THAT(caught(id, 0, "start {clock {seats {}}}"), HasSubstr("a clock has no seat"));
  EXPECT_THAT(caught(id, 8, "answer {opening: true}"), HasSubstr("no opening's"));
  EXPECT_THAT(caught(id, 1, "answer {charged_micros: 1}"), HasSubstr("no opening's"));
  EXPECT_THAT(caught(Deserted(server), 1, "forfeit {absent: 2}"), HasSubstr("does not forfeit"));
}

}  // namespace
}  // namespace odeon::harness
