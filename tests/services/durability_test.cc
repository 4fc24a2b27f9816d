// Nothing is told before it is stored, and what is stored outlives the server.

#include <absl/strings/str_cat.h>

#include <optional>
#include <string>
#include <vector>

#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr size_t kMebibyte = size_t{1} << 20U;

// Round trips that need no commit, behind which anything that the server had sent would arrive.
void LetTheServerSpeak(const Client& client) {
  for (int trip = 0; trip < 20; ++trip) client.Get<v1::ListGamesResponse>("page_size: 1");
}

TEST(Commits, AMatchIsNeitherAnnouncedNorListedBeforeItIsStored) {
  const TestServer server;
  std::optional<TappedStore::Hold> hold(server.store());
  const auto creation = server->Begin<v1::CreateMatchesResponse>("game: 'tic_tac_toe'");
  hold->AwaitCommit();
  const auto listing = server->Begin<v1::ListMatchesResponse>("");
  LetTheServerSpeak(*server);
  EXPECT_FALSE(creation->CanRead());
  EXPECT_TRUE(!listing->CanRead() || listing->Read() == "");
  hold.reset();
  EXPECT_TRUE(creation->Read());
}

TEST(Commits, NobodyLearnsOfAMoveByAnyPathBeforeItIsStored) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  table.Alternate({"1", "4", "2", "5"});
  for (Seat& seat : table.seats) seat.News();
  NoticeStream watcher = server->Watch(table.id);
  watcher.Next();

  std::optional<TappedStore::Hold> hold(server.store());
  table.seats[0].Send("act {decision: 3 move: '3'}");
  hold->AwaitCommit();
  // The answer to each of these would tell of the move.
  table.seats[0].Send("act {decision: 3 move: '3'}");
  table.seats[0].Send("act {decision: 3 move: '9'}");
  NoticeStream late_watcher = server->BeginWatch(table.id);
  const std::shared_ptr<NoticeStream> late_seat = server->Play();
  late_seat->Send(
      Parse<v1::PlayRequest>("commands {take {" + Field("seat_token", table.tokens[1]) + "}}"));
  const auto lookup = server->Begin<v1::GetMatchResponse>(Field("match_id", table.id));
  LetTheServerSpeak(*server);
  EXPECT_TRUE(table.seats[0].stream().IsQuiet());
  EXPECT_TRUE(watcher.IsQuiet());
  EXPECT_TRUE(late_watcher.IsQuiet());
  EXPECT_TRUE(late_seat->IsQuiet());
  EXPECT_FALSE(lookup->CanRead());
  EXPECT_THAT(server->Get<v1::ListReplaysResponse>().matches(), IsEmpty());

  hold.reset();
  EXPECT_EQ(table.seats[0].NextReceipt().verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_EQ(watcher.Rest().back().ended().end(), v1::END_FINISHED);
  EXPECT_TRUE(late_seat->Next().has_seated());
  EXPECT_TRUE(lookup->Read());
}

TEST(Commits, ManyMovesShareOne) {
  const TestServer server;
  PlayOut(*server, server->Create("game: 'endless' count: 500"));
  EXPECT_LT(server.store().tally().commits, 500 * 20 / 10);
}

TEST(Restart, EndsOpenStreamsAsUnavailable) {
  TestServer server;
  const Table table = server->Sit("game: 'tic_tac_toe'");
  NoticeStream watcher = server->Watch(table.id);
  server.Restart();
  EXPECT_THAT(table.seats[0].stream().Finish(), Fails(absl::StatusCode::kUnavailable));
  EXPECT_THAT(watcher.Finish(), Fails(absl::StatusCode::kUnavailable));
}

TEST(Restart, ASeatFindsItsPromptItsEventsAndItsLastReceipt) {
  TestServer server(3);
  const v1::CreatedMatch match = server->Create("game: 'kuhn_poker'")[0];
  Table before = server->Sit(match);
  const v1::Receipt receipt = before.seats[0].Act(1, "pass");
  before.seats[1].Play("bet");
  const v1::Prompt prompt = server->Sit(match).seats[0].NextPrompt();
  const v1::Match listed = server->MatchOf(match.id());

  server.Restart(2);
  EXPECT_THAT(server->Get<v1::ListMatchesResponse>().matches(), ElementsAre(Is(TextOf(listed))));
  Table after = server->Sit(match);
  EXPECT_EQ(TextOf(after.seats[0].NextPrompt()), TextOf(prompt));
  EXPECT_EQ(TextOf(after.seats[0].Act(1, "pass")), TextOf(receipt));
  EXPECT_EQ(after.seats[0].Act(2, "pass").verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_THAT(after.seats[1].NextEnd(), Is("end: END_FINISHED returns: [-1, 1]"));
}

TEST(Crash, AfterEveryMoveLeadsToTheSameEndAsNone) {
  // It has chance, fog, simultaneous steps and worlds.
  const std::string request = "game: 'caves' seed: 6 settings {key: 'turns' value: '2'}";
  const TestServer calm;
  Table steady = calm->Sit(request);
  TestServer troubled;
  const v1::CreatedMatch match = troubled->Create(request)[0];
  for (int move = 0; move < 8; ++move) {
    const int seat = move % 2;
    const v1::Prompt expected = steady.seats[seat].NextPrompt();
    steady.seats[seat].Act(expected.decision(), "drop");
    // Once there is a prompt, no world is on its way into the store.
    Seat(troubled->Play(), match.seat_tokens(seat)).NextPrompt();
    troubled.Crash();
    Seat shaken(troubled->Play(), match.seat_tokens(seat));
    ASSERT_EQ(TextOf(shaken.NextPrompt()), TextOf(expected));
    shaken.Act(expected.decision(), "drop");
  }
  ASSERT_TRUE(calm->MatchOf(steady.id).has_result());
  EXPECT_EQ(TextOf(troubled->MatchOf(match.id()).result()),
            TextOf(calm->MatchOf(steady.id).result()));
  EXPECT_THAT(troubled->Verify({match.id()}), Is("verified: 1"));
}

TEST(Crash, LosesOnlyWhatNobodyWasTold) {
  TestServer server;
  const v1::CreatedMatch match = server->Create("game: 'tic_tac_toe'")[0];
  Table before = server->Sit(match);
  before.seats[0].Play("1");
  std::optional<TappedStore::Hold> hold(server.store());
  before.seats[1].Send("act {decision: 1 move: '4'}");
  hold->AwaitCommit();
  server.Crash([&] { hold.reset(); });

  const v1::Prompt prompt = server->Sit(match).seats[1].NextPrompt();
  EXPECT_EQ(prompt.decision(), 1);
  EXPECT_EQ(prompt.view().text(), "X 2 3\n4 5 6\n7 8 9\nturn O, winner -\n");
}

TEST(Journal, StaysShortWhileIdleMatchesLiveAndOthersComeAndGo) {
  TestServer server;
  const std::vector<v1::CreatedMatch> idle = server->Create("game: 'tic_tac_toe' count: 20");
  for (const v1::CreatedMatch& match : idle) server->Sit(match).Alternate({"1", "4"});
  // Labels make each of these logs long at little cost.
  const std::string busy =
      "game: 'endless' count: 1000 settings {key: 'steps' value: '1'} seats {" +
      Field("label", std::string(128, 'x')) + "}";
  while (server.store().tally().journal_bytes < 6 * kMebibyte)
    PlayOut(*server, server->Create(busy));
  EXPECT_LT(server.store().tally().peak_journal_bytes, 3 * kMebibyte);

  server.Crash();
  EXPECT_THAT(server->Get<v1::ListMatchesResponse>().matches(), SizeIs(20));
  for (const v1::CreatedMatch& match : idle) server->Sit(match).Alternate({"2", "5", "3"});
  EXPECT_THAT(server->Verify(IdsOf(idle)), Is("verified: 20"));
}

TEST(Journal, StaysShortWhileALongMatchGrows) {
  constexpr int kSteps = 400;
  TestServer server;
  const v1::CreatedMatch match = server->Create(absl::StrCat(
      "game: 'endless' seats {} seats {} settings {key: 'steps' value: '", kSteps + 1, "'}"))[0];
  Table table = server->Sit(match, v1::ENCODING_COMPACT);
  const auto thought = [](int step) { return absl::StrCat(step, std::string(8000, '.')); };
  for (int step = 1; step <= kSteps; ++step) {
    for (Seat& seat : table.seats) seat.Annotate("thought", thought(step));
    table.Alternate({"tick 0", absl::StrCat("tick ", step % 2)});
  }
  const TappedStore::Tally tally = server.store().tally();
  EXPECT_LT(tally.peak_journal_bytes, 3 * kMebibyte);
  EXPECT_GE(tally.segments, kSteps / 4);

  server.Crash();
  server->Sit(match).Alternate({"tick 1", "tick 1"});
  EXPECT_EQ(server->MatchOf(match.id()).result().steps(), kSteps + 1);
  EXPECT_THAT(server->Verify({match.id()}), Is("verified: 1"));
  const v1::View view = server->ReplayOf(match.id(), "seat: 1 step: 123").view();
  EXPECT_EQ(ValueIn(view, "player 2", "beat"), "1");
  // What a seat writes before it moves belongs to the position that it is looking at.
  EXPECT_EQ(view.metadata().at(0).value(), thought(124));
}

}  // namespace
}  // namespace odeon::harness
