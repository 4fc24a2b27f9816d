// What a tournament's file and its roster can say, and what is made of their mistakes.

#include "cli/tournaments/tournament_fixture.h"

namespace odeon {
namespace {

using testing::ContainsRegex;
using testing::IsEmpty;
using testing::SizeIs;

class TournamentFile : public TournamentTest {
 protected:
  // Expects the file to be refused, with `problem` at `place`.
  void ExpectMistake(const std::string& text, const std::string& place,
                     const std::string& problem) const {
    const Outcome outcome = Run({"tournament", "run", WriteCup(text)});
    EXPECT_EQ(outcome.status, 1) << text;
    EXPECT_THAT(outcome.err, ContainsRegex("/" + place + ": [^\n]*" + problem)) << text;
  }

  Record EntrantsOfRoster(const std::string& roster) const {
    Write("class.csv", roster);
    const std::string file = WriteCup(Head() + "roster = \"class.csv\"\n");
    return OnlyRecord({"tournament", "run", file, "--dry-run"})["entrants"];
  }

  Record ReplayOf(const Record& game, const std::string& step = "0") const {
    return OnlyRecord({"replay", "show", game["match_id"], "--step", step});
  }
};

TEST_F(TournamentFile, EachMistakeOfAKeyHasItsLineAndNothingIsPlayed) {
  const RunningServer server = Serve();
  const std::vector<std::pair<std::string, std::string>> lines = {
      {"format = swiss", "goes in quotes"},
      {"format = “swiss”", "straight quotes"},
      {"format = \"swis\"", "did you mean \"swiss\""},
      {"game_per_pairing = 2", "did you mean \"games_per_pairing\""},
      {"games_per_pairing = \"2\"", "a whole number of at least 1, not \"2\""},
      {"games_per_pairing = 2.0", "not 2\\.0"},
      {"games_per_pairing = 0", "at least 1"},
      {"games_per_pairing = 4294967298", "at most"},
      {"games_per_pairing = 4000001", "over the limit"},
      {"seed = -1", "at least 0"},
      {"rounds = 3", "rounds are for a Swiss"},
      {"open = \"yes\"", "true or false"},
      {"check_in = 00:10:00", "a time above 0"},
      {"clock = \"fast\"", "10\\+0.1"},
      {"clock = {move_time = \"1s\", tick = \"1s\"}", "clock"},
      {"settings = {colour = 1}", "colour"},
      {"settings = {colour = [1]}", "not a list"},
      {"world = \"nowhere\"", "world"},
      {"world = \"gone.map\"", "cannot read"},
      {"roster = \"gone.csv\"", "cannot read"},
      {"openings = \"gone.txt\"", "cannot read"},
      {"openings = [\"5 5\"]", "5"},
      {"sprt = {elo0 = 5, elo1 = 0}", "elo"},
      {"sprt = {elo0 = 0, elo1 = 5, alpha = 0}", "above 0"},
      {"adjudication = {win_score = 5}", "win_moves"},
      {"parameters = {mtcs = {depth = 1}}", "mcts"},
      {"name = \"again\"", "redefine"}};
  for (const auto& [line, problem] : lines) {
    ExpectMistake(Head() + line + "\n" + TwoBots(), "cup.toml:3", problem);
  }
  ExpectMistake("name = \"cup\"\ngame = \"conect_four\"\nsettings = {a = 1}\n" + TwoBots(),
                "cup.toml:2", "did you mean \"connect_four\"");
  ExpectMistake("name = \"cup\"\n" + TwoBots(), "cup.toml:1", "game: missing");
  ExpectMistake(Head("goofspiel") + "[settings]\ncards = 4\nseats = 99\n" + TwoBots(), "cup.toml:5",
                "seats");
  ExpectMistake("\xff\xfe", "cup.toml:1", "UTF-16");
  std::string deep = "a";
  for (int depth = 0; depth < 200'000; ++depth) deep += ".a";
  ExpectMistake(deep + " = 1\n", "cup.toml:1", "dots");
  EXPECT_THAT(Records({"tournament", "list"}), IsEmpty());
  EXPECT_THAT(Records({"replay", "list"}), IsEmpty());
}

TEST_F(TournamentFile, EachMistakeOfAnEntrantHasItsLineAndNoPlayerIsAdded) {
  const RunningServer server = Serve();
  const std::string start = Head() + Entrant("ann", "") + Entrant("bob", "");
  const std::vector<std::pair<std::string, std::string>> lines = {
      {"bot = \"randm\"", "did you mean \"random\""},
      {"bot = \"mcts,colour=1\"", "colour"},
      {"bot = \"uci:stockfish\"", "only chess"},
      {"command = \"python3 bot.py\"", "its arguments"},
      {"command = [\"no-such-program\"]", "no-such-program"},
      {"command = [\"sh\", 1]", "text in quotes"},
      {"memory = 512", "512MiB"},
      {"memory = '2MiB'", "a size from 16MiB"},
      {"clock = {join_time = 1}", "unknown key"},
      {"parameters = {depth = 1}", "only a bot"},
      {"player = \"ann\"", "another entrant"},
      {"seed = 1", "belongs above"}};
  for (const auto& [line, problem] : lines) {
    ExpectMistake(start + Entrant("cy", line), "cup.toml:11", problem);
  }
  ExpectMistake(start + Bot("ann", "random"), "cup.toml:10", "another entrant");
  ExpectMistake(start + Entrant("cy", "bot = \"first\"\ncommand = [\"sh\"]"), "cup.toml:9",
                "only one");
  ExpectMistake(Head() + "[entrants]\nname = \"ann\"\n", "cup.toml:3", "two brackets");
  EXPECT_THAT(Records({"player", "list"}), IsEmpty());
}

TEST_F(TournamentFile, AllMistakesAreToldAtOnceAndInOrder) {
  const Outcome outcome =
      Run({"tournament", "run", WriteCup(Head() + "zed = 1\nseed = true\nabc = 1\n" + TwoBots())});
  EXPECT_THAT(outcome.err, ContainsRegex(":3: .*zed.*:4: seed.*:5: .*abc.*has 3 mistakes"));
}

TEST_F(TournamentFile, OneFromWindowsIsTheSameTournament) {
  const Standings first = Play(Head() + TwoBots());
  std::string saved = "\xef\xbb\xbf";
  for (const char each : Head() + "format = 'round_robin'\n" + TwoBots()) {
    saved += each == '\n' ? "\r\n" : std::string(1, each);
  }
  EXPECT_EQ(Play(saved), first);
  EXPECT_THAT(Records({"replay", "list"}), SizeIs(2));
}

TEST_F(TournamentFile, AnotherPlanUnderTheSameNameIsRefusedUntilThatIsDeleted) {
  Play(Head() + TwoBots());
  EXPECT_EQ(Play(Head() + "concurrency = 1\n" + TwoBots())["ann"]["games"], 2);
  const std::string longer = Head() + "games_per_pairing = 4\n" + TwoBots();
  ExpectMistake(longer, "cup.toml:1", "another plan, which differs in: games_per_pairing;");
  ExpectMistake(Head() + TwoBots() + Bot("cy", "first"), "cup.toml:1", "differs in: entrants;");
  Records({"tournament", "delete", "cup"});
  EXPECT_EQ(Play(longer)["ann"]["games"], 4);
}

TEST_F(TournamentFile, EachFormatPlaysItsOwnSchedule) {
  const RunningServer server = Serve();
  const std::string four = TwoBots() + Bot("cy", "random") + Bot("di", "random");
  const std::map<std::string, int> games = {{"format = 'round_robin'", 12},
                                            {"format = 'gauntlet'", 6},
                                            {"format = 'swiss'\nrounds = 2", 8},
                                            {"format = 'knockout'\nextra_pairs = 0\n"
                                             "tie_break = 'lot'",
                                             6},
                                            {"format = 'ladder'\nmax_games = 20", 20}};
  for (const auto& [keys, count] : games) {
    Play(Head().append(keys).append("\n").append(four));
    EXPECT_EQ(OnlyRecord({"tournament", "list"})["games_done"], count) << keys;
    Records({"tournament", "delete", "cup"});
  }
}

TEST_F(TournamentFile, SettingsScoresAndSharedDealsReachTheMatches) {
  Standings standings =
      Play(Head("goofspiel") + "scoring = 'score'\nshared_deals = true\nsettings.cards = 5\n" +
           TwoBots());
  const Record games = Export()["games"];
  EXPECT_EQ(ReplayOf(games[0])["settings"], Record({{"cards", "5"}}));
  EXPECT_EQ(ReplayOf(games[0])["seed"], ReplayOf(games[1])["seed"]);
  EXPECT_EQ(games[0]["points"], games[0]["returns"]);
}

TEST_F(TournamentFile, AGameAndAWorldAreFilesBesideIt) {
  Write("rooms/one.xsb", "#####\n#@$.#\n#####\n");
  Play(Head("sokoban") + "world = 'rooms/one.xsb'\n" + TwoBots());
  EXPECT_EQ(ReplayOf(Export()["games"][0])["world"], OnlyRecord({"world", "list"})["digest"]);
  Records({"tournament", "delete", "cup"});

  Record game =
      Record::parse(OnlyRecord({"game", "source", "kaboom"})["source"].get<std::string>());
  game["name"] = "boom";
  Write("boom.json", game.dump());
  const Standings first = Play(Head("boom.json") + TwoBots());
  EXPECT_EQ(OnlyRecord({"tournament", "list"})["game"], "boom");
  EXPECT_EQ(Play(Head("boom.json") + TwoBots()), first);
}

TEST_F(TournamentFile, OpeningsAreUsedInTurnFromBothSides) {
  const RunningServer server = Serve();
  Write("book.txt", "5 1\n9 3\n2 4\n");
  for (const char* openings : {"['5', '9']", "'book.txt'", "{file = 'book.txt', count = 2}"}) {
    Play(Head() + "games_per_pairing = 4\nopenings = " + openings + "\n" + TwoBots());
    const Record cup = Export();
    std::string first_moves;
    for (const Record& game : cup["games"]) {
      first_moves += ReplayOf(game, "1")["played"][0]["move"].get<std::string>().back();
    }
    EXPECT_EQ(first_moves, "5599") << openings;
    Records({"tournament", "delete", "cup"});
  }
  const std::string shuffled = Head() + "openings = {file = 'book.txt', shuffle = true}\n";
  EXPECT_EQ(Play(shuffled + TwoBots()), Play(shuffled + TwoBots()));
  Write("book.txt", "5 1\n9 9\n");
  ExpectMistake(shuffled + TwoBots(), "book.txt:2", "9");
}

TEST_F(TournamentFile, AnEntrantsOwnParametersComeBeforeTheSharedOnes) {
  // Only the value that is in force can be refused.
  const std::string start = Head() + "[parameters.mcts]\nsimulations = 0\n" + Bot("ann", "mcts:5") +
                            Entrant("bob", "bot = 'mcts'\nparameters = {simulations = 5}");
  EXPECT_THAT(Run({"tournament", "run", WriteCup(start), "--dry-run"}), Prints("no mistake"));
  ExpectMistake(start + Bot("cy", "mcts"), "cup.toml:14", "simulations");
  EXPECT_THAT(Records({"tournament", "list"}), IsEmpty());
}

TEST_F(TournamentFile, ATestStopsOnceItIsDecided) {
  Standings standings = Play(Head("connect_four") + "sprt = {elo0 = 0, elo1 = 50}\n" +
                             Bot("new", "mcts:100") + Bot("old", "random"));
  const Record test = standings["new"]["sprt"];
  EXPECT_EQ(test["decision"], "H1");
  EXPECT_GE(test["llr"], test["upper"]);
  EXPECT_THAT(Run({"tournament", "show", "cup"}), Prints("H1 is accepted"));
}

TEST_F(TournamentFile, ARosterAsASpreadsheetSavesItIsTheSameAsACleanOne) {
  const RunningServer server = Serve();
  const Record names = {"Zoë", "O'Neil, Pat", "007"};
  for (const char* roster : {"name\nZoë\n\"O'Neil, Pat\"\n007\n",
                             "\xef\xbb\xbfNAME;E-mail\r\nZoë;z\r\n;\r\nO'Neil, Pat;p\r\n007;b",
                             "Autumn cup\t\n\nNo.\tStudent\n1\t Zoë \n2\tO'Neil, Pat\n3\t007\n"}) {
    EXPECT_EQ(EntrantsOfRoster(roster), names) << roster;
  }
}

TEST_F(TournamentFile, ARostersMistakesHaveItsLines) {
  const RunningServer server = Serve();
  const std::map<std::string, std::string> rows = {{"ann,", "another entrant"},
                                                   {"```,", "has no name"},
                                                   {",first", "no name"},
                                                   {"cy,frist", "did you mean"},
                                                   {"cy,,sh 'open", "not closed"}};
  for (const auto& [row, problem] : rows) {
    Write("class.csv", "name,bot,command\nann\n\n" + row + "\n");
    ExpectMistake(Head() + "roster = 'class.csv'\n", "class.csv:4", problem);
  }
  std::string crowd = "name\n";
  for (int each = 0; each < 2500; ++each) crowd += std::to_string(each) + "\n";
  Write("class.csv", crowd);
  ExpectMistake(Head() + "roster = 'class.csv'\n", "class.csv:2002", "at most 2,000");
}

TEST_F(TournamentFile, ASlipInAHeadingIsNamedAndADryRunSaysWhoIsRemote) {
  const std::string file = WriteCup(Head() + "roster = 'class.csv'\n");
  Write("class.csv", "team,Bots,e-mail\nann,random,\nbob,,\n");
  const Outcome slip = Run({"tournament", "run", file, "--dry-run"});
  EXPECT_THAT(slip, Prints("Remote: ann, bob"));
  EXPECT_THAT(
      slip.err,
      testing::EndsWith("class.csv:1: passed over the column \"bots\"; did you mean \"bot\"?\n"));

  Write("class.csv", "team,Bot,e-mail,bots\nann,random,\nbob,,\n");
  EXPECT_THAT(Run({"tournament", "run", file, "--dry-run"}).err, IsEmpty());
  EXPECT_EQ(OnlyRecord({"tournament", "run", file, "--dry-run"})["remote"], Record({"bob"}));
}

TEST_F(TournamentFile, APathToHideThatIsAbsentIsNamed) {
  Write("key.pem", "secret");
  const std::string file = WriteCup(Head() + "hidden = ['key.pem', 'kye.pem']\n" + TwoBots());
  const Outcome outcome = Run({"tournament", "run", file, "--dry-run"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, file + ": hidden: there is no \"kye.pem\" yet\n");
}

TEST_F(TournamentFile, ARosterCanHaveBotsAndCommands) {
  Write("ann lee/run.sh", "exec \"$1\" play\n");
  Write("class.csv",
        "name,bot,command,folder\nann,,sh 'run.sh' " ENTRANT_PROGRAM ",ann lee\nbob,random,,\n");
  Standings standings = Play(Head() + "roster = 'class.csv'\n" + Bot("cy", "first"));
  EXPECT_THAT(standings, SizeIs(3));
  EXPECT_EQ(standings["ann"]["games"], 4);
  EXPECT_EQ(standings["ann"]["forfeits"], 0);
}

}  // namespace
}  // namespace odeon
