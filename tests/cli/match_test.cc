#include <odeon/client.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <set>

#include "cli/program_fixture.h"

namespace odeon {
namespace {

using testing::HasSubstr;
using testing::Not;
using Matches = ProgramTest;
using Replays = ProgramTest;

std::vector<Record> Without(const std::string& field, std::vector<Record> records) {
  for (Record& record : records) record.erase(field);
  return records;
}

std::set<std::string> Distinct(const std::string& field, const std::vector<Record>& records) {
  std::set<std::string> values;
  for (const Record& record : records) values.insert(record.at(field).get<std::string>());
  return values;
}

TEST_F(Matches, AThousandArePlayedListedAndVerified) {
  const std::vector<Record> played =
      Records({"match", "connect_four", "random", "random", "--count", "1000"});
  EXPECT_EQ(played.size(), 1000);
  EXPECT_EQ(Distinct("id", played).size(), 1000);
  EXPECT_THAT(Distinct("end", played), testing::ElementsAre("finished"));
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"}), (Record{{"verified", 1000}, {"failed", 0}}));
  const std::vector<Record> listed = Records({"replay", "list"});
  EXPECT_EQ(std::set(listed.begin(), listed.end()), std::set(played.begin(), played.end()));
}

TEST_F(Matches, ALineHasTheResult) {
  const Record match = OnlyRecord({"match", "tic_tac_toe", "first", "first"});
  EXPECT_THAT(match["id"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{32}"));
  EXPECT_THAT(match["digest"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
  EXPECT_EQ(match["game"], "tic_tac_toe");
  EXPECT_EQ(match["steps"], 7);
  EXPECT_EQ(match["end"], "finished");
  EXPECT_EQ(match["returns"], (Record{1, -1}));
}

TEST_F(Matches, MctsTakesParametersForEachSeatAndRepeatsWithASeed) {
  const Words run = {"match", "connect_four", "mcts:1", "mcts:300,exploration=1", "--count",
                     "6",     "--seed",       "1"};
  const std::vector<Record> played = Records(run);
  for (const Record& match : played) EXPECT_EQ(match["returns"], (Record{-1, 1}));
  EXPECT_EQ(Without("id", Records(run)), Without("id", played));
  EXPECT_THAT(Run({"replay", "show", played[0]["id"], "--step", "2"}), Prints("300 simulations"));
}

TEST_F(Matches, MctsPlaysAUsersGameAndRefusesOneThatItCannotSampleBeforeAnyMatch) {
  UseOwnGames();
  EXPECT_THAT(Run({"match", "smuggler", "random", "mcts"}),
              FailsWith(1, "mcts cannot play smuggler: smuggler can hide scene.cove"));
  EXPECT_THAT(Records({"replay", "list"}), testing::IsEmpty());
  EXPECT_EQ(OnlyRecord({"match", "nim", "mcts", "mcts"})["returns"], (Record{1, -1}));
  const RunningServer server = Serve();
  UseOwnGames(false);
  EXPECT_THAT(Run({"match", "nim", "mcts", "random", "--server", server.grpc}),
              FailsWith(1, "does not have the rules of nim version 3"));
}

TEST_F(Matches, PeopleGetTheTotalsOfEachSeat) {
  const Outcome outcome = Run({"match", "tic_tac_toe", "first", "first", "--count", "30"});
  EXPECT_THAT(outcome, Prints("0     first  +1.000       30    0      0\n"
                              "1     first  -1.000       0     0      30\n\n"
                              "30 matches, 210 steps"));
}

TEST_F(Matches, ASeedGivesTheSameLinesAtAnyConcurrency) {
  const auto play = [&](const std::string& seed, const std::string& concurrency) {
    return Without("id", Records({"match", "goofspiel", "random", "random", "--count", "40",
                                  "--seed", seed, "--concurrency", concurrency}));
  };
  const std::vector<Record> one_by_one = play("7", "1");
  EXPECT_GT(Distinct("digest", one_by_one).size(), 35);
  EXPECT_EQ(play("7", "7"), one_by_one);
  EXPECT_EQ(play("7", "1000"), one_by_one);
  EXPECT_NE(play("8", "1000"), one_by_one);
}

TEST_F(Matches, TheNumberOfBotsSetsTheSeatsWhereItMay) {
  const Record match =
      OnlyRecord({"match", "goofspiel", "random", "first", "random", "--set", "cards=4"});
  EXPECT_EQ(match["returns"].size(), 3);
  EXPECT_EQ(match["steps"], 4);
  EXPECT_THAT(Run({"match", "tic_tac_toe", "random"}), FailsWith(2, "2 seats"));
}

TEST_F(Matches, AnUnknownGameOrSettingNamesTheNearest) {
  EXPECT_THAT(Run({"match", "conect4", "random", "random"}), FailsWith(2, "\"connect_four\"?"));
  EXPECT_THAT(Run({"match", "goofspiel", "random", "random", "--set", "crads=3"}),
              FailsWith(2, "\"cards\"?"));
}

TEST_F(Matches, TheStepLimitTruncatesAndBrokenRulesAbort) {
  UseOwnGames();
  EXPECT_EQ(OnlyRecord({"match", "endless", "random"})["end"], "truncated");
  const Outcome outcome =
      Run({"match", "faulty", "first", "first", "--set", "fault=impact", "--json"});
  EXPECT_THAT(outcome, FailsWith(1, "1 match was aborted"));
  EXPECT_EQ(ParseLines(outcome.out).at(0)["end"], "aborted");
}

TEST_F(Replays, ListAndVerifyGoOnPastOnePage) {
  Records({"match", "kuhn_poker", "random", "random", "--count", "2100"});
  const std::set<std::string> ids = Distinct("id", Records({"replay", "list"}));
  EXPECT_EQ(ids.size(), 2100);
  Words verify = {"replay", "verify"};
  verify.insert(verify.end(), ids.begin(), ids.end());
  EXPECT_THAT(Run(verify), Prints("2,100 verified, 0 failed\n"));
  EXPECT_THAT(Run({"replay", "verify", "--all"}), Prints("2,100 verified, 0 failed\n"));
}

TEST_F(Replays, AnEmptyStoreListsNothingAndPasses) {
  EXPECT_THAT(Records({"replay", "list"}), testing::IsEmpty());
  EXPECT_THAT(Run({"replay", "list"}).err, HasSubstr("No match has ended yet"));
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"}), (Record{{"verified", 0}, {"failed", 0}}));
}

TEST_F(Replays, ShowGivesTheEndOrAnyStep) {
  const Record match = OnlyRecord({"match", "tic_tac_toe", "first", "first"});
  const std::string id = match["id"];
  const Record end = OnlyRecord({"replay", "show", id});
  for (const auto& [field, value] : match.items()) EXPECT_EQ(end[field], value) << field;

  const Record second = OnlyRecord({"replay", "show", id, "--step", "2"});
  EXPECT_NE(second["digest"], match["digest"]);
  EXPECT_EQ(second["steps"], 7);
  Record played = second["played"];
  EXPECT_GT(played[0]["seconds"], 0);
  played[0].erase("seconds");
  EXPECT_EQ(played, Record::parse(R"([{"seat": 1, "move": "mark_square 2", "late": false}])"));
  EXPECT_THAT(Run({"replay", "show", id, "--step", "2"}), Prints("X O 3\n4 5 6\n"));
}

TEST_F(Replays, ShowAsASeatHidesWhatItCouldNotSee) {
  const std::string id = OnlyRecord({"match", "kuhn_poker", "first", "first"})["id"];
  const auto hidden_cards = [&](const std::string& viewer) {
    const std::string text =
        OnlyRecord({"replay", "show", id, "--step", "0", "--as", viewer})["text"];
    return std::ranges::count(text, '?');
  };
  EXPECT_EQ(hidden_cards("referee"), 0);
  EXPECT_EQ(hidden_cards("1"), 1);
  EXPECT_EQ(hidden_cards("public"), 2);
}

TEST_F(Replays, WhatDoesNotExistIsRefused) {
  const std::string id = OnlyRecord({"match", "tic_tac_toe", "first", "first"})["id"];
  const std::string unknown(32, 'a');
  EXPECT_THAT(Run({"replay", "show", unknown}), FailsWith(1, unknown));
  EXPECT_EQ(Run({"replay", "verify", unknown}).status, 1);
  EXPECT_THAT(Run({"replay", "show", id, "--step", "8"}), FailsWith(1, "7"));
  EXPECT_THAT(Run({"replay", "show", id, "--as", "2"}), FailsWith(2, "seat"));
  EXPECT_THAT(Run({"replay", "show", id, "--as", "me"}), FailsWith(2, "public or referee"));
}

TEST_F(Replays, VerifyNamesAMatchWhoseLogWasChangedAndFails) {
  const std::string sound = OnlyRecord({"match", "connect_four", "first", "first"})["id"];
  const std::string changed = OnlyRecord({"match", "tic_tac_toe", "first", "first"})["id"];
  sqlite3* database = nullptr;
  ASSERT_EQ(sqlite3_open((data_folder() / "odeon.db").c_str(), &database), SQLITE_OK);
  EXPECT_EQ(sqlite3_exec(database,
                         "UPDATE matches SET tail = substr(tail, 1, length(tail) / 2) "
                         "WHERE game = 'tic_tac_toe'",
                         nullptr, nullptr, nullptr),
            SQLITE_OK);
  sqlite3_close(database);

  const Outcome outcome = Run({"replay", "verify", "--all", "--json"});
  EXPECT_THAT(outcome, FailsWith(1, "1 replay failed"));
  const std::vector<Record> lines = ParseLines(outcome.out);
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0]["id"], changed);
  EXPECT_EQ(lines[1], (Record{{"verified", 1}, {"failed", 1}}));
  EXPECT_THAT(Run({"replay", "verify", sound}), Prints("1 verified, 0 failed"));
}

constexpr std::string_view kColourful =
    "\x1b[31mred\xc2\x9b"
    "0m\nforged";

class ColourfulAnnotator final : public Controller {
 public:
  Answer Act(Turn& turn) override {
    turn.Annotate("mood", kColourful, Turn::Readers::kEveryone);
    return turn.moves()[0];
  }
};

TEST_F(Replays, OtherPeoplesTextCannotControlTheTerminal) {
  const RunningServer server = Serve();
  const Entrant entrant{.label = std::string(kColourful), .make = [](const Seating&) {
                          return std::make_unique<ColourfulAnnotator>();
                        }};
  const absl::StatusOr<Client> client = Client::Connect({.server = server.grpc});
  ASSERT_TRUE(client.ok());
  ASSERT_EQ(client->Play({.game = "tic_tac_toe"}, std::array{entrant, entrant}), absl::OkStatus());
  const Record match = OnlyRecord({"replay", "list"});
  EXPECT_EQ(match["seats"][0], kColourful);

  const std::string spelled = R"(\x1b[31mred\xc2\x9b0m\x0aforged)";
  EXPECT_THAT(Run({"replay", "list"}), Prints(spelled));
  const Outcome shown = Run({"replay", "show", match["id"]});
  EXPECT_THAT(shown, Prints("mood=" + spelled));
  EXPECT_THAT(shown.out, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace odeon
