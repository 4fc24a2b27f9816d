// `odeon rate` and `odeon sprt`.

#include <absl/strings/str_cat.h>

#include <fstream>
#include <map>

#include "cli/program_fixture.h"
#include "outside_data.h"

namespace odeon {
namespace {

using testing::HasSubstr;
using Players = std::map<std::string, Record>;

constexpr const char* kClean =
    "white,black,result\nAnn,Bo,1-0\nBo,Zoë,1/2-1/2\nZoë,Ann,0-1\nBo,Ann,1-0\n";

class Rate : public ProgramTest {
 protected:
  std::string Save(const std::string& text, const std::string& name = "games.csv") const {
    std::ofstream(home() / name, std::ios::binary) << text;
    return home() / name;
  }

  Outcome Of(const std::string& text, Words flags = {}) const {
    flags.insert(flags.begin(), {"rate", Save(text), "--json"});
    return Run(flags);
  }

  static Players PlayersIn(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    Players players;
    for (const Record& record : ParseLines(outcome.out)) players[record["name"]] = record;
    return players;
  }
};

TEST_F(Rate, GivesEachPlayersLineBestFirst) {
  const Outcome outcome = Of(kClean);
  EXPECT_EQ(outcome.err, "");
  const std::vector<Record> lines = ParseLines(outcome.out);
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0]["name"], "Ann");
  EXPECT_EQ(lines[0]["games"], 3);
  EXPECT_EQ(lines[0]["points"], 2);
  EXPECT_EQ(lines[0]["buchholz"], 3.5);
  EXPECT_EQ(lines[0]["sonneborn_berger"], 2);
  EXPECT_GT(lines[0]["elo_95"], lines[0]["elo"]);
  EXPECT_EQ(lines[2]["name"], "Zoë");
  double sum = 0;
  for (const Record& line : lines) sum += line["elo"].get<double>();
  EXPECT_NEAR(sum, 0, 1e-6);
  EXPECT_THAT(Run({"rate", Save(kClean)}), Prints("Sonneborn-Berger\nAnn "));
  EXPECT_FALSE(exists(data_folder()));
}

TEST_F(Rate, SpreadsheetsFilesAndPgnGiveTheSame) {
  const std::string clean = Of(kClean).out;
  const std::string pgn =
      "[Event \"x\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\n1. e4 {0-1} 1-0\n\n"
      "[White \"Bo\"]\n[Black \"Zo\xeb\"]\n[Result \"1/2-1/2\"]\n\n1/2-1/2\n\n"
      "[White \"Zoë\"]\n[Black \"Ann\"]\n\n1. f3 e5 0-1\n\n"
      "[White \"Bo\"]\n[Black \"Ann\"]\n[Result \"1-0\"]\n\n*\n";
  for (const std::string& text : {
           std::string("\xef\xbb\xbfWhite;Black;Result\r\nAnn;Bo;1\r\nBo;Zoë;0,5\r\n;;\r\n"
                       "Zoë;Ann;0\r\nBo;Ann;1\r\n"),
           std::string("Club night\n\nRound\tWHITE\tRESULT\tBLACK\n1\tAnn\t1 - 0\tBo\n"
                       "2\tBo\t½-½\tZoë\n3\tZoë\t0–1\tAnn\n4\tBo \t1:0\tAnn"),
           pgn,
       }) {
    EXPECT_EQ(Of(text).out, clean) << text;
    EXPECT_EQ(Run({"rate", "/dev/stdin", "--json"}, text).out, clean) << text;
  }
  EXPECT_EQ(Run({"rate", Save("; A remark\n" + pgn, "games.PGN"), "--json"}).out, clean);
}

TEST_F(Rate, NamesStayText) {
  const Outcome outcome = Of("white,black,result\n007,7,1-0\n'=A1,NaN,1-0\n\"a\x1b[2J\",7,0-1\n");
  EXPECT_THAT(PlayersIn(outcome),
              testing::ElementsAre(testing::Key("007"), testing::Key("7"), testing::Key("=A1"),
                                   testing::Key("NaN"), testing::Key("a\x1b[2J")));
  EXPECT_THAT(Run({"rate", home() / "games.csv"}), Prints("a\\x1b[2J"));
}

TEST_F(Rate, TellsOfEveryRowThatIsNoOrdinaryGame) {
  const Players clean = PlayersIn(Of(kClean));
  const Outcome outcome =
      Of(std::string(kClean) + "Ann,Bo,*\nBo,Zoë,\n?,Ann,1-0\nBo,Bo,1-0\nZoë,BYE,1\nBo,Ann,+/-\n");
  for (const char* note :
       {"2 games have no result, left out: lines 6, 7",
        "1 game has a player \"?\", left out: line 8",
        "1 game has one name on both sides, left out: line 9",
        "1 bye, counted in points alone: line 10", "1 forfeit, counted but not rated: line 11"}) {
    EXPECT_THAT(outcome.err, HasSubstr(note));
  }
  const Players players = PlayersIn(outcome);
  ASSERT_EQ(players.size(), 3);
  for (const auto& [name, player] : players) EXPECT_EQ(player["elo"], clean.at(name)["elo"]);
  EXPECT_EQ(players.at("Zoë")["points"], 1.5);
  EXPECT_EQ(players.at("Zoë")["games"], 2);
  EXPECT_EQ(players.at("Bo")["points"], 2.5);
  EXPECT_EQ(players.at("Bo")["games"], 4);
  EXPECT_EQ(players.at("Bo")["sonneborn_berger"], 4.75);
}

TEST_F(Rate, AMistakeIsNamedWithItsLine) {
  const std::string head = "white,black,result\nAnn,Bo,1-0\n";
  EXPECT_THAT(Of(head + "Ann,Bo,2-0\n"), FailsWith(1, "games.csv:3: \"2-0\" is not a result"));
  EXPECT_THAT(Of(head + "Ann,Bo,Jan-00\n"), FailsWith(1, "made a date of it"));
  EXPECT_THAT(Of(head + "Ann,Bo,0,5\n"), FailsWith(1, "games.csv:3: the row has 4 cells"));
  EXPECT_THAT(Of(head + "Ann,,1-0\n"), FailsWith(1, "games.csv:3: the game has no name for black"));
  EXPECT_THAT(Of(head + "Ann;Bo;1-0\n"), FailsWith(1, "games.csv:3: "));
  EXPECT_THAT(Of("white,black\nAnn,Bo\n"), FailsWith(1, "the column \"result\" is missing"));
  EXPECT_THAT(Of("\n[White \"a\"]\n[Black \"b\"]\n[Result \"1-0\"]\n\n0-1\n"),
              FailsWith(1, "games.csv:2: the game's Result tag is \"1-0\", but its moves end"));
  EXPECT_THAT(Run({"rate", home() / "none.csv"}), FailsWith(1, "cannot read"));
  for (const char* prior : {"-1", "nan", "1e9", "some", "1,000"}) {
    EXPECT_THAT(Of(head, {"--prior", prior}), FailsWith(2, "--prior must be")) << prior;
  }
}

TEST_F(Rate, WithoutAPriorAnUnboundedRatingIsNullWithAWarning) {
  const std::string text = std::string(kClean) + "Cy,Ann,1-0\n";
  const Outcome outcome = Of(text, {"--prior", "0"});
  EXPECT_THAT(outcome.err,
              HasSubstr("1 rating unbounded, which a --prior above 0 prevents: \"Cy\""));
  const Record first = ParseLines(outcome.out).at(0);
  EXPECT_EQ(first["name"], "Cy");
  EXPECT_TRUE(first["elo"].is_null() && first["elo_95"].is_null());
  EXPECT_EQ(PlayersIn(outcome).at("Ann")["elo"],
            PlayersIn(Of(kClean, {"--prior", "0"})).at("Ann")["elo"]);
  EXPECT_GT(PlayersIn(Of(text)).at("Cy")["elo"], 0);
}

TEST_F(Rate, WarnsOfGroupsThatNeverMetAndOfNamesThatAreNearlyOne) {
  const Outcome outcome = Of(std::string(kClean) + "ann,Zoe\u0308,1-0\n");
  EXPECT_THAT(outcome.err, HasSubstr("2 groups that never met"));
  EXPECT_THAT(outcome.err, HasSubstr("\"Ann\" and \"ann\", \"Zoë\" and \"Zoe\u0308\""));
  EXPECT_EQ(PlayersIn(outcome).at("Ann")["group"], 1);
  EXPECT_EQ(PlayersIn(outcome).at("ann")["group"], 2);
}

TEST_F(Rate, SaysSoIfThereAreNoGames) {
  const Outcome outcome = Of("white,black,result\n");
  EXPECT_THAT(PlayersIn(outcome), testing::IsEmpty());
  EXPECT_THAT(outcome.err, HasSubstr("there are no games to rate"));
}

TEST_F(Rate, PairedGamesThatCancelOutNarrowTheInterval) {
  // White wins on every other opening, and Black on the rest.
  std::string text = "white,black,result\n";
  for (const char* sides : {"a,b,", "b,a,"}) {
    for (int game = 0; game < 100; ++game) absl::StrAppend(&text, sides, game % 2, "\n");
  }
  text += "a,b,1-0\n";
  const Record singly = PlayersIn(Of(text)).at("a");
  const Outcome outcome = Of(text, {"--paired"});
  const Record paired = PlayersIn(outcome).at("a");
  EXPECT_THAT(outcome.err, HasSubstr("1 game is in no pair"));
  EXPECT_EQ(paired["elo"], singly["elo"]);
  EXPECT_NEAR(singly["elo_95"], 24, 0.5);
  EXPECT_LT(paired["elo_95"], 6);
}

class RatePublished : public Rate {
 protected:
  void SetUp() override { RequireOutsideData(); }
};

TEST_F(RatePublished, TheTieBreaksOfRealEvents) {
  std::map<std::string, std::string> files;
  for (const Row& row : ReadRows("tournament/tiebreak_games.tsv")) {
    absl::StrAppend(&files.try_emplace(row.at("event"), "white;black;result\n").first->second,
                    row.at("white"), ";", row.at("black"), ";", row.at("result"), "\n");
  }
  std::map<std::string, Players> events;
  for (const auto& [event, text] : files) events[event] = PlayersIn(Of(text));
  const Rows rows = ReadRows("tournament/tiebreaks.tsv");
  ASSERT_EQ(rows.size(), 84);
  for (const Row& row : rows) {
    const Record& player = events.at(row.at("event")).at(row.at("player"));
    for (const char* field : {"games", "points", "buchholz", "sonneborn_berger"}) {
      EXPECT_EQ(player[field], std::stod(row.at(field))) << row.at("player") << " " << field;
    }
  }
}

using SprtCommand = ProgramTest;

TEST_F(SprtCommand, JudgesCountsOfGamesAndOfPairs) {
  const Record games =
      OnlyRecord({"sprt", "--counts", "96,111,136", "--elo0", "0", "--elo1", "10"});
  EXPECT_EQ(games["decision"], "continue");
  EXPECT_NEAR(games["elo"], 40.70, 0.01);
  EXPECT_NEAR(games["elo_95"], 30.43, 0.01);

  const Words words = {"sprt",   "--counts", "127, 4883, 10712, 5150, 104",
                       "--elo0", "-1.75",    "--elo1",
                       "0,25",   "--model",  "normalized"};
  const Record pairs = OnlyRecord(words);
  EXPECT_NEAR(pairs["llr"], 3.01, 0.005);
  EXPECT_EQ(pairs["decision"], "H1");
  EXPECT_THAT(Run(words), Prints("H1: a lead of 0.25 Elo fits better than one of -1.75"));

  Words stricter = words;
  stricter.insert(stricter.end(), {"--alpha", "0.01", "--beta", "0.1"});
  const Record open = OnlyRecord(stricter);
  EXPECT_EQ(open["decision"], "continue");
  EXPECT_NEAR(open["upper"], std::log(90), 1e-9);
}

TEST_F(SprtCommand, LopsidedCountsArePlainlyOneSided) {
  const auto words = [](const std::string& counts) {
    return Words{"sprt", "--counts", counts, "--elo0", "0", "--elo1", "10"};
  };
  const Record nearly = OnlyRecord(words("144,3,1,0,0"));
  EXPECT_EQ(nearly["decision"], "H0");
  EXPECT_TRUE(nearly["elo_95"].is_null());
  EXPECT_THAT(Run(words("144,3,1,0,0")), Prints("-827.9, at most -703.8"));
  EXPECT_TRUE(OnlyRecord(words("0,0,10"))["elo"].is_null());
  EXPECT_THAT(Run(words("0,0,10")), Prints("at least +140.2"));
  EXPECT_THAT(Run(words("0,100,0")), Prints("+0.0 ± 12.6"));
  EXPECT_EQ(OnlyRecord(words("0,0,0"))["llr"], 0);
}

TEST_F(SprtCommand, WrongUsageIsNamed) {
  const auto with = [&](const std::string& counts, const Words& more = {"--elo1", "5"}) {
    Words words = {"sprt", "--counts", counts, "--elo0", "0"};
    words.insert(words.end(), more.begin(), more.end());
    return Run(words);
  };
  for (const char* counts : {"1,2", "1,2,3,4", "1,-2,3", "1,2.5,3", "1,,3", "1,2,9999999999999"}) {
    EXPECT_THAT(with(counts), FailsWith(2, "--counts must be 3 or 5 whole numbers")) << counts;
  }
  EXPECT_THAT(with("1,2,3", {}), FailsWith(2, "--elo1 is missing"));
  EXPECT_THAT(with("1,2,3", {"--elo1", "0"}), FailsWith(2, "elo1 must be greater"));
  EXPECT_THAT(with("1,2,3", {"--elo1", "inf"}), FailsWith(2, "--elo1 must be a number"));
  EXPECT_THAT(with("1,2,3", {"--elo1", "5", "--alpha", "5"}), FailsWith(2, "between 0 and 1"));
  EXPECT_THAT(with("1,2,3", {"--elo1", "5", "--model", "x"}), FailsWith(2, "logistic, normalized"));
  EXPECT_THAT(with("1,2,3,4,5", {"--elo1", "5", "--model", "bayesian"}), FailsWith(2, "bayesian"));
}

}  // namespace
}  // namespace odeon
