#include <absl/strings/str_split.h>

#include <csignal>
#include <regex>

#include "cli/program_fixture.h"

namespace odeon {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;
using GameCommands = ProgramTest;

Words NamesIn(const std::vector<Record>& games) {
  Words names;
  for (const Record& game : games) names.push_back(game.at("name"));
  return names;
}

TEST_F(GameCommands, ListGivesNamesAndVersionsWithNoDataFolder) {
  const std::vector<Record> games = Records({"game", "list"});
  EXPECT_THAT(NamesIn(games),
              IsSupersetOf({"connect_four", "goofspiel", "kuhn_poker", "tic_tac_toe"}));
  for (const Record& game : games) EXPECT_TRUE(game.at("version").is_number_integer());
  EXPECT_THAT(Run({"game", "list"}), Prints("\ntic_tac_toe "));
  EXPECT_FALSE(exists(data_folder()));
}

TEST_F(GameCommands, ShowFollowsTheSettings) {
  const Words show = {"game", "show", "goofspiel", "--set", "cards=5", "--set", "seats=3"};
  const Record game = OnlyRecord(show);
  EXPECT_EQ(game["name"], "goofspiel");
  EXPECT_EQ(game["version"], 1);
  EXPECT_EQ(game["seats"].size(), 3);
  EXPECT_EQ(game["settings"][0]["default"], "13");
  EXPECT_THAT(Run(show), Prints("bid <card>  card: 1 to 5"));
}

TEST_F(GameCommands, ListAndShowAskAServerThatIsNamed) {
  UseOwnGames();
  const RunningServer server = Serve();
  const Record own = OnlyRecord({"game", "show", "nim"});
  UseOwnGames(false);
  EXPECT_THAT(NamesIn(Records({"game", "list", "--server", server.grpc})),
              testing::Contains("nim"));
  EXPECT_EQ(OnlyRecord({"game", "show", "nim", "--server", server.grpc}), own);
  EXPECT_THAT(Run({"game", "show", "nimm", "--server", server.grpc}), FailsWith(2, "\"nim\"?"));
  EXPECT_THAT(Run({"game", "show", "\xff", "--server", server.grpc}), FailsWith(2, "UTF-8"));
}

TEST_F(GameCommands, StepGivesAChessPositionAsItsFen) {
  const Record mate = OnlyRecord({"game", "step", "chess", "f2f3", "e7e5", "g2g4", "d8h4"});
  EXPECT_EQ(mate["text"], "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3");
  EXPECT_EQ(mate["returns"], (Record{-1, 1}));
  EXPECT_EQ(
      OnlyRecord({"game", "step", "chess", "--set", "fen=7k/P7/8/8/8/8/1r6/K7 w - - 0 1"})["moves"],
      (Record{"a7a8q", "a7a8r", "a7a8b", "a7a8n", "a1b2"}));
  EXPECT_THAT(Run({"game", "step", "chess", "--set", "fen=7k/8/8/8/8/8/8/K7 w K -"}),
              FailsWith(2, "the castling field"));
}

TEST_F(GameCommands, StepGivesAFirstAnswerToTheSeatThatItNames) {
  UseOwnGames();
  EXPECT_THAT(Run({"game", "step", "coffee_shop", "1:order latte 1"}), Prints("owner 2,"));
  EXPECT_THAT(Run({"game", "step", "coffee_shop", "1:order latte 1", "0:drink 1"}),
              FailsWith(1, "illegal"));
}

TEST_F(GameCommands, CheckPassesEveryGameOfTheCatalogue) {
  for (const std::string& name : NamesIn(Records({"game", "list"}))) {
    const Record report = OnlyRecord({"game", "check", name, "--count", "2"});
    EXPECT_EQ(report["ok"], true) << name;
    EXPECT_EQ(report["games"], 2) << name;
  }
  EXPECT_THAT(Run({"game", "check", "chss"}), FailsWith(2, "\"chess\"?"));
  EXPECT_THAT(Run({"game", "check", "chess", "--set", "draws=some"}), FailsWith(2, "draws must"));
}

TEST_F(GameCommands, AFailedCheckGivesACommandThatMeetsTheSameFault) {
  UseOwnGames();
  const Words check = {"game", "check", "broken", "--set", "flaw=rules", "--seed", "5"};
  const Outcome failed = Run(check);
  EXPECT_EQ(failed.status, 1);
  std::smatch parts;
  ASSERT_TRUE(std::regex_search(failed.out, parts,
                                std::regex("\"rules\": (.*)\nTo get there:\n  own_games (.*)\n")));
  EXPECT_THAT(Run(absl::StrSplit(parts.str(2), ' ')), FailsWith(1, parts.str(1)));

  const Record report =
      ParseLines(Run({"game", "check", "broken", "--set", "flaw=secrecy", "--json"}).out).at(0);
  EXPECT_EQ(report["ok"], false);
  EXPECT_EQ(report["check"], "secrecy");
}

TEST_F(GameCommands, PerftCountsPathsOfExactlyThatLength) {
  EXPECT_EQ(OnlyRecord({"game", "perft", "tic_tac_toe", "--depth", "0"})["nodes"], 1);
  EXPECT_EQ(OnlyRecord({"game", "perft", "tic_tac_toe", "--depth", "6"})["nodes"], 54'720);
  EXPECT_EQ(OnlyRecord({"game", "perft", "tic_tac_toe", "--depth", "10"})["nodes"], 0);
  EXPECT_THAT(Run({"game", "perft", "connect_four", "--depth", "4"}), Prints("2,401 paths"));
}

TEST_F(GameCommands, PlayoutsApproachTheExactMeanAndRepeatWithASeed) {
  const auto playouts = [&](const std::string& seed) {
    Record record =
        OnlyRecord({"game", "playouts", "tic_tac_toe", "--count", "100000", "--seed", seed});
    record.erase("seconds");
    return record;
  };
  const Record first = playouts("1");
  EXPECT_NEAR(first["mean_returns"][0], 187.0 / 630, 0.015);
  EXPECT_NEAR(first["mean_returns"][1], -187.0 / 630, 0.015);
  EXPECT_NEAR(first["steps"], 762'600, 3000);
  EXPECT_EQ(playouts("1"), first);
  EXPECT_NE(playouts("2"), first);
}

TEST_F(GameCommands, LongWorkShowsProgressOnStandardErrorAlone) {
  const auto playouts = Start({"game", "playouts", "connect_four", "--count", "1000000000000"});
  EXPECT_THAT(playouts->AwaitError("\n"), HasSubstr(" of 1,000,000,000,000 games, "));
  playouts->Signal(SIGINT);
  const Outcome outcome = playouts->Finish();
  EXPECT_EQ(outcome.signal, SIGINT);
  EXPECT_EQ(outcome.out, "");
}

TEST_F(GameCommands, StepGivesThePositionAndItsMoves) {
  const Record position =
      OnlyRecord({"game", "step", "tic_tac_toe", "5", "mark_square 1", "9", "2", "3", "7"});
  EXPECT_EQ(position["steps"], 6);
  EXPECT_EQ(position["over"], false);
  EXPECT_EQ(position["moves"], (Record{"mark_square 4", "mark_square 6", "mark_square 8"}));
  EXPECT_THAT(position["text"].get<std::string>(), HasSubstr("O O X\n4 X 6\nO 8 X\n"));
}

TEST_F(GameCommands, StepGivesTheReturnsAtTheEnd) {
  const Record position = OnlyRecord({"game", "step", "tic_tac_toe", "1", "4", "2", "5", "3"});
  EXPECT_EQ(position["over"], true);
  EXPECT_EQ(position["returns"], (Record{1, -1}));
  EXPECT_EQ(position["moves"], Record::array());
}

TEST_F(GameCommands, StepFailsAtTheFirstMoveThatCannotBeMade) {
  EXPECT_THAT(Run({"game", "step", "tic_tac_toe", "5", "5", "0"}),
              FailsWith(1, "move 2, \"5\": it is illegal here; choose from mark_square 1"));
  EXPECT_THAT(Run({"game", "step", "kuhn_poker", "bett"}), FailsWith(1, "did you mean \"bet\"?"));
  EXPECT_THAT(Run({"game", "step", "kuhn_poker", "pass", "pass", "bet"}),
              FailsWith(1, "move 3, \"bet\": the game is over"));
}

TEST_F(GameCommands, StepTakesSimultaneousMovesInSeatOrder) {
  const Record halfway =
      OnlyRecord({"game", "step", "goofspiel", "--set", "cards=3", "1", "3", "2"});
  EXPECT_EQ(halfway["steps"], 1);
  EXPECT_EQ(halfway["to_act"], Record::array({1}));
  EXPECT_EQ(halfway["moves"], (Record{"bid 1", "bid 2"}));
}

TEST_F(GameCommands, StepHandlesFirstAnswersWorldsNotationAndVastChoices) {
  UseOwnGames();
  const Record shop = OnlyRecord({"game", "step", "coffee_shop", "decline", "order latte 2"});
  EXPECT_EQ(shop["steps"], 2);
  EXPECT_EQ(shop["to_act"], (Record{0, 1}));
  EXPECT_EQ(shop["moves"].back(), "decline");
  EXPECT_EQ(OnlyRecord({"game", "step", "caves", "wait", "wait"})["steps"], 1);
  EXPECT_EQ(OnlyRecord({"game", "step", "lander", "B0.25"})["moves"].back(), "X");
  const Record vast = OnlyRecord({"game", "step", "artillery"});
  EXPECT_EQ(vast["moves"].size(), 4096);
  EXPECT_EQ(vast["more_moves"], true);
}

TEST_F(GameCommands, RulesThatThrowGiveOneLine) {
  UseOwnGames();
  EXPECT_THAT(Run({"game", "playouts", "faulty", "--count", "1", "--set", "fault=impact"}),
              FailsWith(1, "the rules are broken"));
}

TEST_F(GameCommands, AProgramWithAGameOfItsOwnHasEveryCommand) {
  UseOwnGames();
  EXPECT_THAT(NamesIn(Records({"game", "list"})), IsSupersetOf({"nim", "tic_tac_toe"}));
  EXPECT_EQ(OnlyRecord({"game", "show", "nim"})["version"], 3);
  EXPECT_EQ(OnlyRecord({"game", "perft", "nim", "--depth", "3"})["nodes"], 7);
  EXPECT_EQ(OnlyRecord({"match", "nim", "first", "first"})["returns"], (Record{1, -1}));
  EXPECT_THAT(Run({"play", "nim", "--vs", "first"}, "2\n2\n"), Prints("You win!"));
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"}), (Record{{"verified", 2}, {"failed", 0}}));
  EXPECT_THAT(Run({"match", "--help"}), Prints("Usage: own_games match"));
}

}  // namespace
}  // namespace odeon
