// What an organiser and remote players do from the command line.

#include <csignal>

#include "cli/tournaments/tournament_fixture.h"

namespace odeon {
namespace {

namespace fs = std::filesystem;

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

class Organiser : public TournamentTest {
 protected:
  fs::path tokens() const { return folder() / "cup-tokens.csv"; }

  // Of the last row that begins so.
  std::string TokenOf(const std::string& row) const {
    const std::string text = Contents(tokens());
    const size_t end = text.find('\n', text.rfind("\n" + row) + 1);
    const size_t start = text.rfind(',', end) + 1;
    return text.substr(start, end - start);
  }

  std::unique_ptr<Process> Connect(const std::string& token) const {
    return Start({"bot", "first", "--token", token});
  }

  // The first entrant always wins, and the others by who moves first.
  Standings PlayThree(const std::string& third = "cy") const {
    return Play(Head("connect_four") + Bot("ann", "mcts:2000") + Bot("bob", "first") +
                Bot(third, "first"));
  }
};

TEST_F(Organiser, RemoteEntrantsPlayWithTheTokensOfAPrivateFile) {
  const RunningServer server = Serve();
  const std::string old = OnlyRecord({"player", "add", "robert"})["token"];
  const auto run = StartCup(Head() + Entrant("=ann") + Entrant("bob", "player = 'robert'"));
  AwaitStage("check_in");
  EXPECT_EQ(fs::status(tokens()).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(Contents(tokens()), "name,player,token\n'=ann,'=ann," + TokenOf("'=ann") + "\n");
  const auto ann = Connect(TokenOf("'=ann"));
  const auto bob = Connect(old);
  Standings standings = Finish(*run);
  EXPECT_EQ(standings["=ann"]["points"], 1);
  EXPECT_EQ(standings["bob"]["forfeits"], 0);
}

TEST_F(Organiser, RunningAgainKeepsTokensAndReplacesARevokedOne) {
  const std::string text = Head() + "check_in = 0.01\n" + Entrant("ann") + Entrant("bob");
  Play(text);
  const std::string first = Contents(tokens());
  EXPECT_THAT(Run({"tournament", "run", WriteCup(text)}).err, testing::HasSubstr("player revoke"));
  EXPECT_EQ(Contents(tokens()), first);
  Records({"player", "revoke", "ann"});
  Play(text);
  EXPECT_EQ(Contents(tokens()), first + "ann,ann," + TokenOf("ann") + "\n");
  Records({"tournament", "list", "--token", TokenOf("ann")});
}

TEST_F(Organiser, TokensNeverGoIntoAnotherFileOrNowhere) {
  Write("class.csv", "name\nann\nbob\n");
  for (const std::string file : {"class.csv", "no/such.csv"}) {
    const std::string cup = WriteCup(Head() + "roster = 'class.csv'\ntokens = '" + file + "'\n");
    EXPECT_THAT(Run({"tournament", "run", cup}), FailsWith(1, file));
  }
  EXPECT_EQ(Contents(folder() / "class.csv"), "name\nann\nbob\n");
  EXPECT_THAT(Records({"player", "list"}), IsEmpty());
}

TEST_F(Organiser, StartingWithdrawsTheAbsentAndOneThatOnlyChecksInIsANoShow) {
  const RunningServer server = Serve();
  const auto run = StartCup(Head() + "no_shows = 1\nclock.join_time = 0.1\n" + TwoBots() +
                            Entrant("cy") + Entrant("di"));
  AwaitStage("check_in");
  Records({"tournament", "check-in", "cup", "--token", TokenOf("cy")});
  EXPECT_EQ(Show()["cy"]["status"], "active");
  EXPECT_THAT(Run({"tournament", "start", "cup", "--token", TokenOf("cy")}), FailsWith(1, "admin"));
  Records({"tournament", "start", "cup"});
  Standings standings = Finish(*run);
  for (const char* name : {"cy", "di"}) {
    EXPECT_EQ(standings[name]["status"], "withdrawn");
    EXPECT_EQ(standings[name]["wins"].get<int>() + standings[name]["forfeits"].get<int>(), 6);
  }
  EXPECT_THAT(Run({"tournament", "export", "cup", "--table", "games"}), Prints(",di,1F-0F,"));
}

TEST_F(Organiser, ALadderIsEnteredPausedLeftAndStopped) {
  const RunningServer server = Serve();
  const auto run = StartCup(Head() + "format = 'ladder'\n");
  AwaitStage("running");
  EXPECT_EQ(OnlyRecord({"tournament", "pause", "cup"})["stage"], "paused");
  Records({"tournament", "enter", "cup", "dice", "--bot", "random"});
  const std::string given = OnlyRecord({"tournament", "enter", "cup", "ann"})["token"];
  const std::string own = OnlyRecord({"player", "add", "bob"})["token"];
  Records({"tournament", "enter", "cup", "--token", own});
  const auto ann = Connect(given);
  ASSERT_TRUE(Eventually([&] { return Show()["ann"]["status"] == "active"; }));
  EXPECT_EQ(OnlyRecord({"tournament", "list"})["games_done"], 0);

  EXPECT_EQ(OnlyRecord({"tournament", "resume", "cup"})["stage"], "running");
  Await([](const Record& cup) { return cup["games_done"] >= 4; });
  Records({"tournament", "withdraw", "cup", "--token", own});
  EXPECT_EQ(Show()["bob"]["status"], "withdrawn");
  EXPECT_FALSE(OnlyRecord({"tournament", "enter", "cup", "bob"}).contains("token"));
  EXPECT_EQ(OnlyRecord({"tournament", "stop", "cup"})["stage"], "finished");
  Standings standings = Finish(*run);
  EXPECT_EQ(standings["bob"]["status"], "entered");
  EXPECT_GE(standings["dice"]["games"], 4);
}

TEST_F(Organiser, ARefusedEntryLeavesNoTokenThatNobodyHas) {
  Play(Head() + TwoBots());
  EXPECT_THAT(Run({"tournament", "enter", "cup", "cy"}), FailsWith(1, "finished"));
  EXPECT_TRUE(OnlyRecord({"player", "add", "cy"}).contains("token"));
}

TEST_F(Organiser, ADisqualifiedEntrantLosesAllUntilItsGamesArePlayedAgain) {
  const RunningServer server = Serve();
  EXPECT_EQ(PlayThree()["ann"]["points"], 4);
  Records({"tournament", "disqualify", "cup", "ann"});
  EXPECT_EQ(Show()["ann"]["points"], 0);
  EXPECT_EQ(Show()["bob"]["points"], 3);
  Records({"tournament", "play-again", "cup", "ann"});
  EXPECT_EQ(PlayThree()["ann"]["points"], 4);
  EXPECT_THAT(Records({"replay", "list"}), SizeIs(6 + 4));
}

TEST_F(Organiser, ShowsTheStandingsAndTheCrossTable) {
  Standings standings = PlayThree();
  EXPECT_EQ(standings, Show());
  EXPECT_EQ(standings["cy"]["rank"], 2);
  EXPECT_GT(standings["ann"]["elo"], 0);
  EXPECT_GT(standings["ann"]["elo_95"], 0);
  EXPECT_THAT(Run({"tournament", "show", "cup"}).out,
              AllOf(StartsWith("cup: connect_four, round_robin, finished after 6 games\n"),
                    ContainsRegex("1  ann +4 +4 +4 +0 +0 "), ContainsRegex("bob +0/2 +x +1/2\n")));
  EXPECT_EQ(ByName(Records({"tournament", "show", "cup", "--cross"}))["cy"]["against"],
            Record::parse(R"({"ann": {"games": 2, "score": 0}, "bob": {"games": 2, "score": 1}})"));
  EXPECT_THAT(Run({"tournament", "list"}).out, ContainsRegex("cup .* finished +3 +6 of 6"));
}

TEST_F(Organiser, NamesStayTextInEveryExportAndRateReadsTheGames) {
  const std::string name = "=SUM(1,\"é\")";
  const std::string cell = "\"'=SUM(1,\"\"é\"\")\"";
  PlayThree(name);
  EXPECT_THAT(Run({"tournament", "export", "cup"}), Prints("\n2," + cell + ",1,4,1,0,3,"));
  EXPECT_THAT(Run({"tournament", "export", "cup", "--table", "cross"}),
              AllOf(Prints("name,ann,bob," + cell + "\n"), Prints("\n" + cell + ",0,1,\n")));
  const std::string file = folder() / "cup.json";
  Records({"tournament", "export", "cup", "-o", file});
  EXPECT_EQ(Record::parse(Contents(file))["standings"][2]["name"], name);

  const std::string games = folder() / "games.csv";
  Records({"tournament", "export", "cup", "--table", "games", "-o", games});
  Standings rated = ByName(Records({"rate", games}));
  for (auto& [each, line] : Show()) {
    EXPECT_EQ(rated[each]["points"], line["points"]) << each;
    EXPECT_EQ(rated[each]["sonneborn_berger"], line["sonneborn_berger"]) << each;
  }
  EXPECT_THAT(Run({"tournament", "export", "cup", "--format", "pgn"}), FailsWith(2, "only chess"));
  EXPECT_THAT(Run({"tournament", "export", "cup", "--table", "games", "--json"}),
              FailsWith(2, "leave --json out"));
  EXPECT_EQ(OnlyRecord({"tournament", "export", "cup"}), Record::parse(Contents(file)));
  EXPECT_THAT(Run({"tournament", "export", "cup", "-o", folder() / "cup.XLSX"}),
              FailsWith(2, "ends in .csv"));
}

TEST_F(Organiser, AnExportHasEveryPageAndEverySeat) {
  Play(Head("goofspiel") + "settings = {seats = 3, cards = 3}\ngames_per_pairing = 1200\n" +
       TwoBots() + Bot("cy", "random"));
  EXPECT_THAT(Export()["games"], SizeIs(1200));
  const std::string csv = Run({"tournament", "export", "cup", "--table", "games"}).out;
  EXPECT_THAT(csv, StartsWith("number,round,pair,status,entrant_0,entrant_1,entrant_2,points_0,"));
  EXPECT_EQ(std::ranges::count(csv, '\n'), 1201);
}

TEST_F(Organiser, AnUnknownNameIsAnsweredWithTheNearest) {
  Play(Head() + TwoBots());
  for (const char* verb : {"show", "export", "pause", "delete"}) {
    EXPECT_THAT(Run({"tournament", verb, "cupp"}), FailsWith(2, "\"cup\"")) << verb;
  }
  EXPECT_THAT(Run({"tournament", "disqualify", "cup", "anne"}), FailsWith(2, "\"ann\""));
}

TEST_F(Organiser, ARunEndsWhenItsTournamentIsDeleted) {
  const RunningServer server = Serve();
  const auto run = StartCup(Head() + Entrant("ann") + Entrant("bob"));
  run->AwaitError("waiting for entrants");
  Records({"tournament", "delete", "cup"});
  EXPECT_EQ(run->Finish().status, 1);
}

TEST_F(Organiser, ATerminalHasATableThatIsDrawnOverAndFitsItsWindow) {
  const RunningServer server = Serve();
  std::string text = Head() + TwoBots();
  for (int each = 0; each < 10; ++each) text += Entrant("remote " + std::to_string(each));
  Process terminal({"/usr/bin/script", "-qec",
                    "stty rows 10 cols 80; " ODEON_PROGRAM " tournament run " + WriteCup(text) +
                        " --data " + data_folder().string(),
                    "/dev/null"},
                   {{"ODEON_SERVER", ""}, {"ODEON_TOKEN", ""}, {"SHELL", "/bin/sh"}});
  terminal.AwaitOutput("\x1b[?7l");
  const std::string frame = terminal.AwaitOutput("\x1b[?7h");
  EXPECT_THAT(frame, AllOf(HasSubstr("not checked in"), ContainsRegex("and [0-9]+ more")));
  EXPECT_EQ(std::ranges::count(frame, '\n'), 8);
  Records({"tournament", "start", "cup"});
  terminal.AwaitOutput("\r\x1b[8A\x1b[J");
  terminal.AwaitOutput("finished after");
  EXPECT_EQ(terminal.Finish().status, 0);
}

class Duel : public TournamentTest {};

TEST_F(Duel, FindsTheStrongerSideAndAgreesWithSprt) {
  const Record ahead = OnlyRecord({"duel", "connect_four", "mcts:100", "random"});
  EXPECT_EQ(ahead["decision"], "H1");
  std::string counts = ahead["counts"].dump();
  counts = counts.substr(1, counts.size() - 2);
  EXPECT_EQ(OnlyRecord({"sprt", "--counts", counts, "--elo0", "0", "--elo1", "10"})["llr"],
            ahead["llr"]);
  EXPECT_THAT(Records({"tournament", "show", ahead["tournament"]}), SizeIs(2));
  const Record behind =
      OnlyRecord({"duel", "connect_four", "random", "mcts:100", "--model", "bayesian"});
  EXPECT_EQ(behind["decision"], "H0");
  EXPECT_THAT(behind["counts"], SizeIs(3));
}

TEST_F(Duel, ASeedRepeatsItAndALimitLeavesItOpen) {
  const Words words = {"duel", "kuhn_poker", "random", "random",      "--seed",
                       "1",    "--elo1",     "1",      "--max-games", "400"};
  const Record first = OnlyRecord(words);
  EXPECT_EQ(first["decision"], "continue");
  EXPECT_EQ(OnlyRecord(words), first);
  EXPECT_THAT(Records({"replay", "list"}), SizeIs(800));
}

TEST_F(Duel, ASideCanBeACommandAndOneThatNeverConnectsIsAFailure) {
  const std::string command = ENTRANT_PROGRAM " play";
  EXPECT_EQ(OnlyRecord({"duel", "connect_four", "mcts:200", command, "--elo1", "100"})["decision"],
            "H1");
  SetVariable("TMPDIR", home());
  const Outcome outcome = Run({"duel", "connect_four", "sh -c 'exit 1'", "random", "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, IsEmpty());
  EXPECT_THAT(outcome.err, EndsWith("has left the duel\n"));
}

TEST_F(Duel, OneThatIsInterruptedDoesNotPlayOn) {
  const RunningServer server = Serve();
  const auto duel = Start({"duel", "connect_four", "mcts:50", "mcts:50", "--elo1", "0.01"});
  duel->AwaitError("LLR");
  duel->Signal(SIGINT);
  EXPECT_EQ(duel->Finish().signal, SIGINT);
  EXPECT_EQ(OnlyRecord({"tournament", "list"})["stage"], "finished");
}

TEST_F(Duel, SlipsAreWrongUsage) {
  EXPECT_THAT(Run({"duel", "conect_four", "random", "first"}), FailsWith(2, "connect_four"));
  EXPECT_THAT(Run({"duel", "connect_four", "randm", "first"}), FailsWith(2, "\"random\""));
  EXPECT_THAT(Run({"duel", "connect_four", "./gone", "first"}), FailsWith(2, "gone"));
  EXPECT_THAT(Run({"duel", "connect_four", "random", "first", "--elo0", "20"}),
              FailsWith(2, "elo"));
  EXPECT_THAT(Records({"tournament", "list"}), IsEmpty());
}

}  // namespace
}  // namespace odeon
