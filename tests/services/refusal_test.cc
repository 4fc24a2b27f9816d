// Bad input on a Play stream gets a typed receipt, and changes nothing.

#include <absl/strings/str_cat.h>

#include <string>
#include <vector>

#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using testing::IsEmpty;

constexpr int kMaxCommands = 16'384;

// Tic-tac-toe after X on 1 and O on 4. X has been given its decision 2.
class Refusal : public testing::Test {
 protected:
  Refusal() {
    table.Alternate({"1", "4"});
    x.News();
    o.News();
    journal_bytes = server.store().tally().journal_bytes;
  }

  // Nobody has been told or has stored anything, and the stream and the match go on.
  void TearDown() override {
    EXPECT_THAT(x.News(), IsEmpty());
    EXPECT_THAT(o.News(), IsEmpty());
    EXPECT_EQ(server.store().tally().journal_bytes, journal_bytes);
    ASSERT_EQ(x.Act(2, "2").verdict(), v1::VERDICT_ACCEPTED);
    EXPECT_EQ(o.NextPrompt().view().text(), "X X 3\nO 5 6\n7 8 9\nturn O, winner -\n");
  }

  v1::Notice AnswerTo(const std::string& command) {
    stream.Send(Parse<v1::PlayRequest>("commands {" + command + "}"));
    return stream.Next();
  }

  TestServer server{2};
  Table table = server->Sit("game: 'tic_tac_toe'");
  Seat& x = table.seats[0];
  Seat& o = table.seats[1];
  NoticeStream& stream = x.stream();
  size_t journal_bytes = 0;
};

TEST_F(Refusal, AnIllegalMoveIsNamedInEverySpelling) {
  for (const char* answer : {"move: 'mark_square 4'", "index: 3",
                             "choices {action: 'mark_square' values {key: 'square' value: '4'}}"}) {
    const v1::Receipt receipt = x.Try(absl::StrCat("act {decision: 2 ", answer, "}"));
    EXPECT_THAT(receipt, IsRefusal(v1::VERDICT_ILLEGAL, "mark_square 4"));
    EXPECT_EQ(receipt.decision(), 2);
    EXPECT_EQ(receipt.charged_micros(), 0);
  }
}

TEST_F(Refusal, DecliningIsIllegalWhereAStepWaitsForAll) {
  EXPECT_THAT(x.Try("act {decision: 2 decline: true}"), IsRefusal(v1::VERDICT_ILLEGAL, "declin"));
}

TEST_F(Refusal, AMoveForTheLastTurnIsStaleEvenWhereItIsLegalNow) {
  EXPECT_THAT(x.Act(1, "2"), IsRefusal(v1::VERDICT_STALE));
  EXPECT_THAT(x.Try("ask {decision: 1 choices {action: 'mark_square'}}"),
              IsRefusal(v1::VERDICT_STALE));
}

TEST_F(Refusal, ASecondAnswerToOnePromptIsAlreadyAnswered) {
  EXPECT_THAT(o.Act(1, "5"), IsRefusal(v1::VERDICT_ALREADY_ANSWERED));
}

TEST_F(Refusal, ADecisionThatHasNotBeenGivenIsOutOfTurn) {
  EXPECT_THAT(o.Act(2, "5"), IsRefusal(v1::VERDICT_OUT_OF_TURN));
  EXPECT_THAT(x.Act(3, "5"), IsRefusal(v1::VERDICT_OUT_OF_TURN));
  EXPECT_THAT(x.Act(0, "5"), IsRefusal(v1::VERDICT_OUT_OF_TURN));
  EXPECT_THAT(o.Try("ask {decision: 2 choices {action: 'mark_square'}}"),
              IsRefusal(v1::VERDICT_OUT_OF_TURN));
}

TEST_F(Refusal, WhatIsNoMoveOfTheGameIsMalformed) {
  const auto expect = [&](const std::string& answer, const char* cause) {
    EXPECT_THAT(x.Try("act {decision: 2 " + answer + "}"), IsRefusal(v1::VERDICT_MALFORMED, cause))
        << answer.substr(0, 80);
  };
  expect("move: 'mark_sqare 2'", R"(did you mean "mark_square")");
  expect("move: 'mark_square 10'", "1 to 9");
  expect("move: 'mark_square 2 3'", "mark_square <square>");
  expect("move: ''", "empty");
  expect(Field("move", std::string(1'000'000, 'x')), "too long");
  expect("index: 9", "index");
  expect("index: 18446744073709551615", "index");
  expect("choices {action: 'mark_square'}", "mark_square <square>");
  expect("choices {action: 'mark_square' values {key: 'sqare' value: '2'}}", R"("square")");
  expect("decline: false", "");
  expect("", "");
}

TEST_F(Refusal, AnEmptyCommandIsMalformed) {
  EXPECT_THAT(x.Try(""), IsRefusal(v1::VERDICT_MALFORMED));
}

TEST_F(Refusal, AnUnreadableFrameIsMalformedAndNoneOfItIsCarriedOut) {
  const std::string sound = Parse<v1::PlayRequest>(absl::StrCat("commands {handle: ", x.handle(),
                                                                " act {decision: 2 move: '9'}}"))
                                .SerializeAsString();
  const std::string not_utf8 = sound.substr(0, sound.size() - 1) + "\xff";
  for (const std::string& frame : {std::string("\xff\xff"), sound + "\x0a\x7f", sound + not_utf8}) {
    stream.call().Write(frame);
    const v1::Notice notice = stream.Next();
    EXPECT_EQ(notice.handle(), 0);
    EXPECT_THAT(notice.receipt(), IsRefusal(v1::VERDICT_MALFORMED, "frame"));
  }
}

TEST_F(Refusal, AFrameOfTooManyCommandsIsRefusedWhole) {
  v1::PlayRequest frame;
  for (int count = 0; count <= kMaxCommands; ++count) {
    v1::Command& command = *frame.add_commands();
    command.set_handle(x.handle());
    command.mutable_act()->set_decision(2);
    command.mutable_act()->set_index(count == kMaxCommands ? 8 : 0);
  }
  stream.Send(frame);
  const v1::Notice notice = stream.Next();
  EXPECT_EQ(notice.handle(), 0);
  EXPECT_THAT(notice.receipt(), IsRefusal(v1::VERDICT_OVER_LIMIT, "16384"));

  frame.mutable_commands()->RemoveLast();
  stream.Send(frame);
  for (int count = 0; count < kMaxCommands; ++count) {
    ASSERT_EQ(x.NextReceipt().verdict(), v1::VERDICT_ILLEGAL);
  }
}

TEST_F(Refusal, AHandleHoldsOnItsOwnStreamAlone) {
  for (const uint32_t handle : {0U, 1000U, 1001U, 4'294'967'295U}) {
    const v1::Notice notice =
        AnswerTo(absl::StrCat("handle: ", handle, " act {decision: 2 move: '9'}"));
    EXPECT_EQ(notice.handle(), handle);
    EXPECT_THAT(notice.receipt(), IsRefusal(v1::VERDICT_UNKNOWN_HANDLE));
  }
  const std::shared_ptr<NoticeStream> stranger = server->Play();
  stranger->Send(Parse<v1::PlayRequest>(
      absl::StrCat("commands {handle: ", x.handle(), " act {decision: 2 move: '9'}}")));
  EXPECT_THAT(stranger->Next().receipt(), IsRefusal(v1::VERDICT_UNKNOWN_HANDLE));
}

TEST_F(Refusal, OnlyASeatsOwnTokenTakesIt) {
  const std::string& own = table.tokens[0];
  std::vector<std::string> wrong = {"",
                                    table.id,
                                    own + "0",
                                    own.substr(0, own.size() - 1),
                                    std::string(100'000, '0'),
                                    TestServer()->Create("game: 'tic_tac_toe'")[0].seat_tokens(0)};
  // Among these is the other seat's token, made out to this seat.
  for (const std::string& token : table.tokens) {
    for (size_t place = 0; place < token.size(); ++place) {
      wrong.push_back(token);
      wrong.back()[place] = token[place] == '0' ? '1' : '0';
    }
  }
  for (const std::string& token : wrong) {
    const v1::Notice notice = AnswerTo("take {tag: 77 " + Field("seat_token", token) + "}");
    ASSERT_THAT(notice.receipt(), IsRefusal(v1::VERDICT_BAD_TOKEN)) << token;
    EXPECT_EQ(notice.handle(), 0);
    EXPECT_EQ(notice.receipt().tag(), 77);
  }
}

TEST_F(Refusal, AnUnknownEncodingIsMalformed) {
  EXPECT_THAT(AnswerTo("take {encoding: 3 " + Field("seat_token", table.tokens[0]) + "}").receipt(),
              IsRefusal(v1::VERDICT_MALFORMED, "encoding"));
  EXPECT_THAT(server->StatusOf<v1::WatchResponse>(Field("match_id", table.id) + "encoding: 3"),
              Fails(absl::StatusCode::kInvalidArgument, "encoding"));
}

TEST(Refusals, LeaveTheDigestAndTheDealUnchanged) {
  const TestServer server;
  const std::string request = "game: 'goofspiel' seed: 5";
  Table clean = server->Sit(request);
  Table troubled = server->Sit(request);
  for (int card = 1; card <= 13; ++card) {
    const std::vector<std::string> bids = {absl::StrCat(card), absl::StrCat(14 - card)};
    EXPECT_THAT(troubled.seats[0].Act(card, absl::StrCat(card - 1)),
                IsRefusal(card == 1 ? v1::VERDICT_MALFORMED : v1::VERDICT_ILLEGAL));
    clean.Alternate(bids);
    troubled.Alternate(bids);
  }
  for (int step = 0; step <= 13; ++step) {
    const std::string at = absl::StrCat("step: ", step);
    EXPECT_EQ(server->ReplayOf(troubled.id, at).digest(), server->ReplayOf(clean.id, at).digest());
  }
}

TEST(Repeats, TheLatestAnswerGetsTheSameReceiptAndIsAppliedOnce) {
  const TestServer server;
  Table table = server->Sit("game: 'connect_four'");
  Seat& x = table.seats[0];
  x.NextPrompt();
  const v1::Receipt receipt = x.Act(1, "drop 4");
  ASSERT_EQ(receipt.verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_EQ(TextOf(x.Act(1, "drop 4")), TextOf(receipt));
  table.seats[1].Play("drop 1");
  // It is X's turn again, and the move is legal.
  EXPECT_EQ(TextOf(x.Try("act {decision: 1 index: 3}")), TextOf(receipt));

  Seat back(server->Play(), table.tokens[0]);
  EXPECT_EQ(TextOf(back.Act(1, "drop 4")), TextOf(receipt));
  const v1::Prompt prompt = back.NextPrompt();
  EXPECT_EQ(prompt.decision(), 2);
  EXPECT_EQ(ValueIn(prompt.view(), "square 39", "disc"), "X");
  EXPECT_EQ(ValueIn(prompt.view(), "square 32", "disc"), "");

  back.Act(2, "drop 5");
  EXPECT_THAT(back.Act(1, "drop 4"), IsRefusal(v1::VERDICT_STALE));
}

TEST(Repeats, TheMoveThatEndedTheMatchGetsTheSameReceipt) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  table.Alternate({"1", "4", "2", "5"});
  Seat& x = table.seats[0];
  const v1::Receipt receipt = x.Act(x.NextPrompt().decision(), "3");
  EXPECT_EQ(x.NextEnd().end(), v1::END_FINISHED);
  EXPECT_EQ(TextOf(x.Act(3, "3")), TextOf(receipt));
  EXPECT_THAT(x.Act(3, "9"), IsRefusal(v1::VERDICT_MATCH_OVER));
  EXPECT_THAT(table.seats[1].Act(3, "6"), IsRefusal(v1::VERDICT_MATCH_OVER));
  EXPECT_EQ(server->MatchOf(table.id).result().steps(), 5);
}

}  // namespace
}  // namespace odeon::harness
