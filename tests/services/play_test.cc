// A seat's life on a Play stream.

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

// As in "seated prompt".
std::string KindsOf(const Notices& notices) {
  std::string kinds;
  for (const v1::Notice& notice : notices) {
    if (!kinds.empty()) kinds += ' ';
    kinds += v1::Notice::descriptor()->FindFieldByNumber(notice.notice_case())->name();
  }
  return kinds;
}

// What a seat of the compact encoding knows at each of its prompts, and at the end.
std::vector<std::string> KnowledgeOf(const Notices& notices) {
  std::vector<std::string> moments;
  std::map<uint32_t, int32_t> view;
  std::string heard;
  const auto learn = [&](const auto& told) {
    const v1::ViewChange& change = told.change();
    EXPECT_TRUE(std::ranges::is_sorted(change.addresses()));
    for (int i = 0; i < change.addresses_size(); ++i) view[change.addresses(i)] = change.values(i);
    for (const uint32_t address : change.hidden()) EXPECT_EQ(view.erase(address), 1);
    for (const v1::Metadata& metadata : change.metadata()) heard += TextOf(metadata);
    for (const v1::Event& event : told.events()) heard += TextOf(event);
  };
  for (const v1::Notice& notice : notices) {
    notice.has_prompt() ? learn(notice.prompt()) : learn(notice.update());
    if (!notice.has_prompt() && !notice.has_ended()) continue;
    for (const auto& [address, value] : view)
      heard += " " + std::to_string(address) + "=" + std::to_string(value);
    moments.push_back(std::exchange(heard, {}));
  }
  return moments;
}

TEST(Play, ABriefSeatGetsOneNoticeForEachOfItsMoves) {
  const TestServer server;
  const auto told = PlayOut(*server, server->Create("game: 'connect_four'"), v1::ENCODING_PLAIN, 0,
                            /*brief=*/true);
  const int steps = server->MatchOf(told[0][0][0].seated().match_id()).result().steps();
  std::string prompts;
  for (int step = 0; step < steps; step += 2) prompts += " prompt";
  EXPECT_EQ(KindsOf(told[0][0]), "seated" + prompts + " update ended");
}

TEST(Play, ABriefSeatKnowsAsMuchAsAnotherWheneverItIsAskedAndAtTheEnd) {
  const TestServer server;
  for (const std::string game :
       {"connect_four", "othello", "chess", "leduc_poker", "goofspiel", "skirmish"}) {
    SCOPED_TRACE(game);
    const auto play = [&](bool brief) {
      return PlayOut(*server, server->Create(Field("game", game) + "seed: 1 count: 3"),
                     v1::ENCODING_COMPACT, 1, brief);
    };
    const auto fully = play(false);
    const auto briefly = play(true);
    for (size_t match = 0; match < fully.size(); ++match) {
      for (const int seat : {0, 1}) {
        EXPECT_EQ(KnowledgeOf(briefly[match][seat]), KnowledgeOf(fully[match][seat]));
        EXPECT_LT(briefly[match][seat].size(), fully[match][seat].size());
      }
    }
  }
}

TEST(Play, ABriefSeatIsStillToldOfARefusal) {
  const TestServer server;
  const auto stream = server->Play();
  const std::string token = server->Create("game: 'tic_tac_toe'")[0].seat_tokens(0);
  stream->Send(Parse<v1::PlayRequest>("commands {take {brief: true " + Field("seat_token", token) +
                                      "}} commands {handle: 1 act {decision: 1 move: '10'}}"));
  EXPECT_TRUE(stream->Next().has_seated());
  EXPECT_TRUE(stream->Next().has_prompt());
  EXPECT_THAT(stream->Next().receipt(), IsRefusal(v1::VERDICT_MALFORMED));
}

TEST(Play, ASeatIsToldWhereItSitsAndThenWhatItSees) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'", v1::ENCODING_UNSPECIFIED);
  EXPECT_EQ(table.seats[0].handle(), 1);
  v1::Seated seated = table.seats[1].seated();
  seated.clear_tag();
  EXPECT_THAT(seated, Is(Field("match_id", table.id) +
                         Field("seed_commitment", server->MatchOf(table.id).seed_commitment()) +
                         "seat: 1 game: 'tic_tac_toe'"));

  const v1::Prompt prompt = table.seats[0].Next().prompt();
  EXPECT_EQ(prompt.decision(), 1);
  EXPECT_THAT(prompt.moves(), SizeIs(9));
  EXPECT_FALSE(prompt.may_decline());
  EXPECT_EQ(prompt.view().text(), "1 2 3\n4 5 6\n7 8 9\nturn X, winner -\n");
  EXPECT_EQ(table.seats[1].Next().update().view().text(), prompt.view().text());
}

TEST(Play, EachSeatGetsItsReceiptTheFinalViewAndTheResultInThatOrder) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  table.Alternate({"1", "4", "2", "5"});
  const v1::Prompt prompt = table.seats[0].NextPrompt();
  EXPECT_EQ(prompt.decision(), 3);
  EXPECT_THAT(prompt.moves(), ElementsAre("mark_square 3", "mark_square 6", "mark_square 7",
                                          "mark_square 8", "mark_square 9"));
  table.seats[0].Send("act {decision: 3 move: 'mark_square 3'}");

  const Notices winner = table.seats[0].Rest();
  ASSERT_EQ(KindsOf(winner), "receipt update ended");
  EXPECT_EQ(winner[0].receipt().verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_EQ(winner[0].receipt().decision(), 3);
  EXPECT_GT(winner[0].receipt().charged_micros(), 0);
  EXPECT_EQ(ValueIn(winner[1].update().view(), "scene", "winner"), "X");
  EXPECT_THAT(winner[2].ended(), Is("end: END_FINISHED returns: [1, -1]"));

  const Notices loser = table.seats[1].Rest();
  ASSERT_EQ(KindsOf(loser), "update update ended");
  EXPECT_EQ(ValueIn(loser[1].update().view(), "square 3", "mark"), "X");
  EXPECT_EQ(TextOf(loser[2].ended()), TextOf(winner[2].ended()));
}

TEST(Play, OneStreamCarriesManySeatsOfManyGamesOnManyWorkers) {
  const TestServer server(3);
  for (const v1::Encoding encoding : {v1::ENCODING_PLAIN, v1::ENCODING_COMPACT}) {
    std::vector<v1::CreatedMatch> matches;
    for (const char* game : {"connect_four", "goofspiel", "kuhn_poker", "scramble", "caves"}) {
      for (const auto& match : server->Create(Field("game", game) + "count: 40")) {
        matches.push_back(match);
      }
    }
    const auto told = PlayOut(*server, matches, encoding);
    const std::vector<std::string> ids = IdsOf(matches);
    const auto stored = server->Get<v1::BatchGetResultsResponse>(Fields("match_ids", ids));
    for (int match = 0; match < std::ssize(ids); ++match) {
      for (const Notices& seat : told[match]) {
        EXPECT_EQ(seat.front().seated().match_id(), ids[match]);
        EXPECT_THAT(seat.back().ended().returns(),
                    testing::ElementsAreArray(stored.results().at(match).returns()));
      }
    }
    EXPECT_THAT(server->Verify(ids), Is("verified: 200"));
  }
}

TEST(Play, TheThreeSpellingsOfAMoveAreOneMoveInEitherEncoding) {
  const TestServer server;
  const std::vector<std::string> spellings = {
      "move: 'order latte 2'", "index: 4",
      "choices {action: 'order' values {key: 'size' value: '2'} "
      "values {key: 'drink' value: 'latte'}}"};
  for (const v1::Encoding encoding : {v1::ENCODING_PLAIN, v1::ENCODING_COMPACT}) {
    for (const std::string& spelling : spellings) {
      Table table =
          server->Sit("game: 'coffee_shop' settings {key: 'minutes' value: '1'}", encoding);
      ASSERT_EQ(table.seats[0].Try("act {decision: 1 " + spelling + "}").verdict(),
                v1::VERDICT_ACCEPTED);
      EXPECT_EQ(server->ReplayOf(table.id).moves().at(0).move(), "order latte 2");
    }
  }
}

TEST(Play, AGameMayHaveANotationOfItsOwn) {
  const TestServer server;
  Seat pilot = server->Sit("game: 'lander'").seats[0];
  EXPECT_THAT(pilot.NextPrompt().moves(), testing::IsSupersetOf({"B0.25", "X"}));
  EXPECT_EQ(pilot.Act(1, "B0.25").verdict(), v1::VERDICT_ACCEPTED);
  const v1::View view = pilot.NextPrompt().view();
  EXPECT_EQ(ValueIn(view, "scene", "speed"), "-0.5");
  EXPECT_EQ(ValueIn(view, "scene", "fuel"), "69000000000");
  EXPECT_EQ(pilot.Act(2, "burn 0.25").verdict(), v1::VERDICT_ACCEPTED);
}

TEST(Play, ASeatTakenLateGetsTheEventsSinceItLastAnswered) {
  const TestServer server;
  const v1::CreatedMatch match = server->Create("game: 'kuhn_poker'")[0];
  Seat(server->Play(), match.seat_tokens(0)).Play("pass");
  Seat second(server->Play(), match.seat_tokens(1));
  const auto passed = Is("name: 'passed' fields {name: 'player' word: 'first'}");
  EXPECT_THAT(second.NextPrompt().events(), ElementsAre(passed));
  second.Act(1, "bet");

  const auto bet = Is("name: 'bet' fields {name: 'player' word: 'second'}");
  const v1::Prompt prompt = Seat(server->Play(), match.seat_tokens(0)).NextPrompt();
  EXPECT_EQ(prompt.decision(), 2);
  EXPECT_THAT(prompt.events(), ElementsAre(passed, bet));
  EXPECT_THAT(Seat(server->Play(), match.seat_tokens(1)).Next().update().events(),
              ElementsAre(bet));
}

TEST(Seats, ASeatMovesToTheStreamThatTakesIt) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  table.Alternate({"1", "4"});
  Seat& before = table.seats[0];
  const v1::Prompt open = before.NextPrompt();

  Seat after(Client(server.grpc_address()).Play(), table.tokens[0]);
  EXPECT_NE(before.Next().unseated().reason(), "");
  EXPECT_THAT(before.Act(2, "2"), IsRefusal(v1::VERDICT_UNKNOWN_HANDLE));
  EXPECT_EQ(TextOf(after.NextPrompt()), TextOf(open));
  EXPECT_EQ(after.Act(2, "3").verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_EQ(ValueIn(table.seats[1].NextPrompt().view(), "square 3", "mark"), "X");
}

TEST(Seats, TheCloseOfAStreamThatLostItsSeatUnseatsNobody) {
  const TestServer server;
  const v1::CreatedMatch match = server->Create("game: 'endless'")[0];
  const Seat before(server->Play(), match.seat_tokens(0));
  Seat after(server->Play(), match.seat_tokens(0));
  before.stream().call().CloseWrites();
  EXPECT_EQ(before.stream().Finish(), absl::OkStatus());
  after.Play("tick 1");
  EXPECT_EQ(after.NextPrompt().decision(), 2);
}

TEST(Seats, TakingASeatAgainOnItsOwnStreamStartsItsViewAfresh) {
  const TestServer server;
  const std::string token = server->Create("game: 'tic_tac_toe'")[0].seat_tokens(0);
  const std::shared_ptr<NoticeStream> stream = server->Play();
  const v1::Prompt first = Seat(stream, token, v1::ENCODING_COMPACT).NextPrompt();
  Seat again(stream, token, v1::ENCODING_COMPACT);
  EXPECT_TRUE(stream->Next().has_unseated());
  EXPECT_EQ(TextOf(again.NextPrompt()), TextOf(first));
}

TEST(Seats, ASeatOfAnEndedMatchIsToldTheResult) {
  TestServer server;
  const std::vector<v1::CreatedMatch> matches = server->Create("game: 'kuhn_poker'");
  const v1::Ended ended = PlayOut(*server, matches)[0][1].back().ended();
  for (int restarts = 0; restarts < 2; ++restarts) {
    Seat late(server->Play(), matches[0].seat_tokens(1));
    EXPECT_EQ(late.seated().seat(), 1);
    EXPECT_EQ(TextOf(late.NextEnd()), TextOf(ended));
    server.Restart();
  }
}

TEST(Seats, AStreamThatAsksForMoreThanItMayLeaveUnreadIsToldToComeBack) {
  const TestServer server;
  Table table = server->Sit("game: 'endless'");
  for (int key = 0; key < 64; ++key) {
    table.seats[0].Annotate(std::to_string(key), std::string(16'000, 'v'));
  }
  table.seats[0].News();

  // Each take is answered with the whole view, of a megabyte.
  const auto take = Parse<v1::Command>("take {" + Field("seat_token", table.tokens[0]) + "}");
  v1::PlayRequest frame;
  for (int count = 0; count < 1000; ++count) *frame.add_commands() = take;
  // The server gives up long before this, instead of gathering a gigabyte.
  *frame.add_commands() = Parse<v1::Command>("handle: 1000 act {decision: 1 move: 'tick 0'}");
  const std::shared_ptr<NoticeStream> greedy = server->Play();
  greedy->Send(frame);
  greedy->call().CloseWrites();
  EXPECT_THAT(greedy->Finish(), Fails(absl::StatusCode::kResourceExhausted, "new stream"));
  EXPECT_EQ(Seat(server->Play(), table.tokens[0]).Act(1, "tick 1").verdict(), v1::VERDICT_ACCEPTED);
}

TEST(HalfClose, WhatWasSentIsAnsweredBeforeTheStreamEnds) {
  const TestServer server;
  const v1::CreatedMatch match = server->Create("game: 'tic_tac_toe'")[0];
  const std::shared_ptr<NoticeStream> stream = server->Play();
  {
    const TappedStore::Hold hold(server.store());
    stream->Send(Parse<v1::PlayRequest>("commands {take {" +
                                        Field("seat_token", match.seat_tokens(0)) + "}}" +
                                        "commands {handle: 1 act {decision: 1 move: '5'}}"));
    stream->call().CloseWrites();
    hold.AwaitCommit();
  }
  EXPECT_EQ(KindsOf(stream->Rest()), "seated prompt receipt update");
  EXPECT_EQ(stream->Finish(), absl::OkStatus());
  EXPECT_EQ(
      ValueIn(Seat(server->Play(), match.seat_tokens(1)).NextPrompt().view(), "square 5", "mark"),
      "X");
}

TEST(HalfClose, AStreamThatSentNothingEndsWell) {
  const TestServer server(3);
  const std::shared_ptr<NoticeStream> stream = server->Play();
  stream->call().CloseWrites();
  EXPECT_THAT(stream->Rest(), IsEmpty());
  EXPECT_EQ(stream->Finish(), absl::OkStatus());
}

TEST(Watch, FollowsAMatchFromWhereItStandsToItsEnd) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  table.Alternate({"1", "4"});
  NoticeStream watcher = server->BeginWatch(table.id);
  EXPECT_THAT(watcher.Next().seated(),
              Is(Field("match_id", table.id) +
                 Field("seed_commitment", server->MatchOf(table.id).seed_commitment()) +
                 "game: 'tic_tac_toe'"));
  table.Alternate({"2", "5", "3"});

  const Notices seen = watcher.Rest();
  ASSERT_EQ(KindsOf(seen), "update update update update ended");
  EXPECT_EQ(seen[0].update().view().text(), "X 2 3\nO 5 6\n7 8 9\nturn X, winner -\n");
  EXPECT_EQ(ValueIn(seen[3].update().view(), "scene", "winner"), "X");
  EXPECT_THAT(seen[4].ended(), Is("end: END_FINISHED returns: [1, -1]"));
  EXPECT_EQ(watcher.Finish(), absl::OkStatus());
}

TEST(Watch, WatchersComeAndGoWithoutDisturbingEachOther) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  NoticeStream early = server->Watch(table.id);
  server->Watch(table.id, v1::ENCODING_COMPACT);
  table.Alternate({"1", "4"});
  NoticeStream late = server->Watch(table.id, v1::ENCODING_COMPACT);
  table.Alternate({"2", "5", "3"});
  EXPECT_EQ(KindsOf(early.Rest()), "update update update update update update ended");
  EXPECT_EQ(KindsOf(late.Rest()), "update update update update ended");
}

TEST(Watch, AnEndedMatchIsLeftToReplays) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  table.Alternate({"1", "4", "2", "5", "3"});
  EXPECT_THAT(server->BeginWatch(table.id).Finish(),
              Fails(absl::StatusCode::kFailedPrecondition, "Replays"));
}

}  // namespace
}  // namespace odeon::harness
