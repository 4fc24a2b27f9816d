// Tournaments whose entrants are commands, while programs and servers fail.

#include <csignal>

#include "cli/tournaments/tournament_fixture.h"

namespace odeon {
namespace {

namespace fs = std::filesystem;

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

class TournamentCommands : public TournamentTest {
 protected:
  // Makes "python3" one that has the SDK.
  void UsePython() {
    const Outcome tool = Process({".ci/tool", ".ci/requirements.txt"}).Finish();
    ASSERT_EQ(tool.status, 0) << tool.err;
    SetVariable("PATH", tool.out.substr(0, tool.out.find('\n')) + ":" + std::getenv("PATH"));
    SetVariable("PYTHONPATH", fs::absolute("sdk/python/src"));
    fs::create_directories(folder());
    fs::copy("examples/tournament/entrant.py", folder());
  }

  // "ann" moves only once the gate is open.
  std::string Gated() const {
    fs::create_directories(folder() / "gate");
    return Head() + "clock = '10m'\n" +
           Command("ann", {ENTRANT_PROGRAM, "wait", "open"}, "folder = 'gate'") +
           Bot("bob", "random");
  }
  void OpenGate() const { Write("gate/open", ""); }
  void AwaitLiveGames(int count) const {
    Await([&](const Record& cup) { return cup["games_live"] == count; });
  }

  // Those that run in the folder of this test.
  std::vector<std::string> OwnProcesses() const {
    std::vector<std::string> found;
    for (const auto& each : fs::directory_iterator("/proc")) {
      std::error_code ignored;
      if (fs::read_symlink(each.path() / "cwd", ignored).string().starts_with(folder().string())) {
        found.push_back(each.path());
      }
    }
    return found;
  }
};

TEST_F(TournamentCommands, FiveKindsOfEntrantGetTheRightForfeitsThoughTheServerIsKilledTwice) {
  UsePython();
  RunningServer server = Serve();
  const std::string all = "concurrency = 8";
  const auto run =
      StartCup(Head("connect_four") + "clock = {move_time = 4, join_time = 40}\n" +
               Bot("built-in", "random") + Command("c++", {ENTRANT_PROGRAM, "play"}, all) +
               Command("python", {"python3", "entrant.py"}, all) +
               Command("crash", {ENTRANT_PROGRAM, "crash"}, all) +
               Command("hang", {ENTRANT_PROGRAM, "hang"}, "concurrency = 2"));
  // It comes back first where it was, and then on another port.
  Record done = 0;
  for (const std::string& address : Words{server.grpc, "127.0.0.1:0"}) {
    const Record cup = Await([&](const Record& now) { return now["games_done"] > done; });
    ASSERT_EQ(cup["stage"], "running");
    server.process->Signal(SIGKILL);
    server.process->Finish();
    run->AwaitError("Trying again");
    server.process = Start({"serve", "--listen", address, "--http", "127.0.0.1:0", "--json"});
    run->AwaitError("The server is back");
    done = OnlyRecord({"tournament", "list"})["games_done"];
  }
  Standings standings = Finish(*run);

  // Between the two that fail, the one that moves first loses.
  double points = 0;
  for (auto& [name, line] : standings) {
    const bool fails = name == "crash" || name == "hang";
    EXPECT_EQ(line["games"], 8) << name;
    EXPECT_EQ(line["forfeits"], fails ? 7 : 0) << name;
    EXPECT_TRUE(fails ? line["points"] == 1 : line["points"] >= 4) << line;
    points += line["points"].get<double>();
  }
  EXPECT_EQ(points, 20);
  const Record cup = Export();
  ASSERT_THAT(cup["games"], SizeIs(20));
  for (const Record& game : cup["games"]) {
    EXPECT_EQ(OnlyRecord({"replay", "show", game["match_id"]})["returns"], game["returns"]);
  }
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["failed"], 0);
  EXPECT_THAT(Contents(folder() / "cup-logs/crash.log"), HasSubstr("about to crash"));
  EXPECT_TRUE(Eventually([&] { return OwnProcesses().empty(); }));
}

TEST_F(TournamentCommands, TheExampleIsPlayedOut) {
  UsePython();
  Standings standings = Play(Contents("examples/tournament/cup.toml"));
  EXPECT_EQ(standings["careful"]["rank"], 1);
  EXPECT_EQ(standings["central"]["games"], 24);
  EXPECT_EQ(standings["central"]["forfeits"], 0);
}

class Leaving : public TournamentCommands, public testing::WithParamInterface<int> {};

TEST_P(Leaving, CostsNoCommandAGameAndTheSameFileGoesOn) {
  const RunningServer server = Serve();
  const auto run = StartCup(Gated());
  AwaitLiveGames(1);
  EXPECT_THAT(OwnProcesses(), Not(IsEmpty()));
  run->Signal(GetParam());
  EXPECT_EQ(run->Finish().signal, GetParam());
  AwaitLiveGames(0);
  EXPECT_TRUE(Eventually([&] { return OwnProcesses().empty(); }));
  EXPECT_EQ(Show()["ann"]["games"], 0);

  OpenGate();
  Standings standings = Play(Gated());
  EXPECT_EQ(standings["ann"]["games"], 2);
  EXPECT_EQ(standings["ann"]["forfeits"], 0);
}

TEST_P(Leaving, WithAServerInsideTheRunDoesTheSame) {
  const auto run = StartCup(Gated());
  run->AwaitError("cup: ");
  AwaitLiveGames(1);
  run->Signal(GetParam());
  EXPECT_EQ(run->Finish().signal, GetParam());
  OpenGate();
  Standings standings = Play(Gated());
  EXPECT_EQ(standings["ann"]["games"], 2);
  EXPECT_EQ(standings["ann"]["forfeits"], 0);
}

INSTANTIATE_TEST_SUITE_P(TournamentCommands, Leaving, testing::Values(SIGINT, SIGKILL));

TEST_F(TournamentCommands, ASecondRunIsRefusedAndLeavesTheFirstOnesTokens) {
  const RunningServer server = Serve();
  const auto run = StartCup(Gated());
  AwaitLiveGames(1);
  const Outcome second = Run({"tournament", "run", folder() / "cup.toml"});
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("another run has the commands"));
  OpenGate();
  const Outcome first = run->Finish();
  EXPECT_EQ(first.status, 0);
  EXPECT_THAT(first.err, Not(HasSubstr("exited")));
}

TEST_F(TournamentCommands, ARunGivesUpOnALostServerAfterItsPatience) {
  const RunningServer server = Serve();
  const auto run = Start({"tournament", "run", WriteCup(Gated()), "--patience", "100ms"});
  AwaitLiveGames(1);
  server.process->Signal(SIGKILL);
  const Outcome outcome = run->Finish();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("unavailable"));
}

TEST_F(TournamentCommands, OneThatNeverConnectsIsWithdrawnAndCanPlayOnceItIsMended) {
  const auto file = [&](const Words& words) {
    return WriteCup(Head() + TwoBots() + Command("a/../b", words));
  };
  const Outcome broken = Run({"tournament", "run", file({"sh", "-c", "echo no module; exit 4"})});
  EXPECT_THAT(broken, Prints("withdrawn"));
  EXPECT_THAT(broken.err, ContainsRegex("status 4: no module.*without connecting"));
  EXPECT_THAT(Contents(folder() / "cup-logs/a%2F..%2Fb.log"), HasSubstr("no module"));

  Records({"tournament", "play-again", "cup", "a/../b"});
  Standings standings = ByName(Records({"tournament", "run", file({ENTRANT_PROGRAM, "play"})}));
  EXPECT_EQ(standings["a/../b"]["status"], "active");
  EXPECT_EQ(standings["a/../b"]["games"], 4);
  EXPECT_EQ(standings["a/../b"]["forfeits"], 0);
}

TEST_F(TournamentCommands, OneThatOnlySleepsIsWithdrawnAfterTheTimeToConnect) {
  const Outcome outcome = Run(
      {"tournament", "run",
       WriteCup(Head() + "connect_time = 0.2\n" + TwoBots() + Command("cy", {"sleep", "600"}))});
  EXPECT_THAT(outcome, Prints("withdrawn"));
  EXPECT_THAT(outcome.err, HasSubstr("cy did not connect within 200ms"));
}

TEST_F(TournamentCommands, ACommandHasItsOwnLimitsAndSeesNoneOfTheOrganisersSecrets) {
  Write("class.csv", "name\nremote\n");
  Write("notes.txt", "");
  Write("rules.txt", "");
  const std::string script =
      "for f in cup.toml class.csv cup-tokens.csv notes.txt rules.txt \"$SECRET\"; do "
      "cat $f >/dev/null 2>&1 && echo read $f; done; echo cap $(ulimit -d); exec \"$0\" play";
  const std::string keys =
      "memory = '1GiB'\nenvironment.SECRET = " + Record(data_folder() / "admin-token").dump();
  Play(Head() + "roster = 'class.csv'\ncheck_in = 0.1\nhidden = ['notes.txt']\nshown = ['" +
       home().string() + "', '" ENTRANT_PROGRAM "']\n" + Bot("ann", "random") +
       Command("spy", {"sh", "-c", script, ENTRANT_PROGRAM}, keys));
  ASSERT_TRUE(fs::exists(folder() / "cup-tokens.csv"));
  std::istringstream log(Contents(folder() / "cup-logs/spy.log"));
  Words told;
  for (std::string line; std::getline(log, line);) {
    if (line.starts_with("read ") || line.starts_with("cap ")) told.push_back(line);
  }
  EXPECT_EQ(told, Words({"read rules.txt", "cap 1048576"}));
}

TEST_F(TournamentCommands, EnginesHaveTheirOwnClocksAndTheirGamesGoOutAsPgn) {
  const std::string odd = "a \"b\" \\ c";
  Play(Head("chess") + "clock = '60+1'\nopenings = ['1. e4 c5']\nadjudication.max_moves = 3\n" +
       "parameters.uci = {nodes = 100, Hash = 1}\n" +
       Entrant(odd, "bot = 'uci:stockfish'\nclock = '30'") + Bot("ann", "random"));
  const std::string file = folder() / "cup.pgn";
  Records({"tournament", "export", "cup", "-o", file});
  for (const char* text : {R"([White "a \"b\" \\ c"])", R"([Black "a \"b\" \\ c"])",
                           R"([WhiteTimeControl "30"])", R"([WhiteTimeControl "60+1"])",
                           R"([Event "cup"])", "1. e4 {book} 1... c5", "adjudication"}) {
    EXPECT_THAT(Contents(file), HasSubstr(text));
  }
  EXPECT_EQ(ByName(Records({"rate", file}))[odd]["points"], 1);
}

}  // namespace
}  // namespace odeon
