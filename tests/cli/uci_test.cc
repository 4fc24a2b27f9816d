// UCI engines in seats, through the real program: Stockfish, and a fake one that misbehaves.

#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <map>

#include "cli/chess_fixture.h"
#include "eventually.h"

namespace odeon {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::Not;
using testing::Pair;
using testing::SizeIs;

using Notes = std::map<std::string, std::string>;

class Uci : public ChessTest {
 protected:
  // A fake engine that logs what it is told.
  std::string Logged(const std::string& parameters = "") const {
    return Fake(",Log=" + (home() / "log").string() + parameters);
  }

  // What follows `start` on each line of the log that begins with it.
  Words Told(const std::string& start) const {
    Words rests;
    const Words lines = absl::StrSplit(Contents(home() / "log"), '\n');
    for (const std::string& line : lines) {
      if (line.starts_with(start)) rests.push_back(line.substr(start.size()));
    }
    return rests;
  }

  std::string FirstGo(const std::string& parameters, const Words& flags = {}) const {
    std::filesystem::remove(home() / "log");
    Words words = {"match", "chess", Logged(parameters + ",Fault=exit"), "first"};
    words.insert(words.end(), flags.begin(), flags.end());
    OnlyRecord(words);
    return Told("go ").at(0);
  }

  // `list` is "notes" or "metadata".
  Notes NotesAt(const Record& match, int step, const std::string& list = "notes") const {
    const Record shown =
        OnlyRecord({"replay", "show", match["id"], "--step", std::to_string(step)});
    Notes notes;
    for (const Record& note : shown[list]) notes[note["key"]] = note["value"];
    return notes;
  }

  std::string Script(const std::string& body) const {
    const std::filesystem::path path = home() / "script";
    std::ofstream(path) << "#!/bin/sh\n" << body << "\n";
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return "uci:" + path.string();
  }

  // An orphan that has died stays a zombie until the system's first process waits for it.
  static bool IsDead(const std::string& id) {
    const std::string status = Contents("/proc/" + id + "/stat");
    return status.empty() || status.find(") Z ") != std::string::npos;
  }

  void ExpectNoProcessLeft() const {
    for (const char* kind : {"engine ", "child "}) {
      EXPECT_THAT(Told(kind), Not(IsEmpty()));
      for (const std::string& id : Told(kind)) {
        EXPECT_TRUE(Eventually([&] { return IsDead(id); })) << kind << id;
      }
    }
  }
};

TEST_F(Uci, StockfishBeatsMctsWithEitherColour) {
  const std::string stockfish = "uci:stockfish,Hash=16,nodes=10000";
  for (const int seat : {0, 1}) {
    const std::vector<Record> matches =
        Records({"match", "chess", seat == 0 ? stockfish : "mcts:1000",
                 seat == 1 ? stockfish : "mcts:1000", "--count", "2", "--seed", "1"});
    ASSERT_THAT(matches, SizeIs(2));
    for (const Record& match : matches) {
      EXPECT_EQ(match["end"], "finished");
      EXPECT_EQ(match["returns"][seat], 1);
    }
  }
}

TEST_F(Uci, StockfishsScoreAndDepthAreKeptWithEachMove) {
  const Record match =
      OnlyRecord({"match", "chess", "uci:stockfish,depth=4", "first", "--clock", "60+1"});
  EXPECT_EQ(match["returns"], Record({1, -1}));
  for (const int step : {1, 3}) {
    EXPECT_THAT(
        NotesAt(match, step),
        ElementsAre(Pair("depth", "4"), Pair("score", MatchesRegex("[+-]?[0-9]+\\.[0-9]{2}"))));
  }
  EXPECT_THAT(NotesAt(match, match["steps"]), Contains(Pair("score", "+M1")));
  EXPECT_THAT(OnlyRecord({"replay", "show", match["id"], "--as", "1"})["metadata"], IsEmpty());
}

TEST_F(Uci, NodeLimitGivesTheSameGamesAtAnyConcurrency) {
  const auto digests = [&](const std::string& concurrency) {
    Words all;
    for (const Record& match : Records({"match", "chess", "uci:stockfish,nodes=500", "random",
                                        "--count=4", "--seed=1", "--concurrency", concurrency})) {
      all.push_back(match["digest"]);
    }
    return all;
  };
  EXPECT_THAT(digests("1"), AllOf(SizeIs(4), digests("3")));
}

TEST_F(Uci, OptionsArePassedUnderTheEnginesOwnNames) {
  OnlyRecord({"match", "chess", Logged(",skill level=3,STYLE=very risky,Clear Hash="), "first"});
  EXPECT_THAT(Told("setoption name "),
              ElementsAre("Skill Level value 3", "Style value Very Risky", "Clear Hash"));
  EXPECT_THAT(Contents(home() / "log"),
              AllOf(HasSubstr("Hash\nisready\nucinewgame\nisready\nposition startpos\n"),
                    EndsWith("quit\n")));
}

TEST_F(Uci, EmptyTextIsSpelledOutAndTheEngineIsToldThatItWillNotPonder) {
  OnlyRecord({"match", "chess", Logged(",Info="), "first"});
  EXPECT_THAT(Told("setoption name "), ElementsAre("Info value <empty>"));
  EXPECT_THAT(Told("ponder "), ElementsAre("false"));
}

TEST_F(Uci, EngineThatIsNotRegisteredIsAnsweredOnceAndPlays) {
  const Outcome outcome = Run({"match", "chess", Logged(",Say=registration error"), "first",
                               "--count=2", "--concurrency=2"});
  EXPECT_THAT(outcome, Prints("finished"));
  EXPECT_THAT(Words(absl::StrSplit(outcome.err, "is not registered")), SizeIs(2));
  EXPECT_THAT(Told("register "), ElementsAre("later", "later")) << "once for each copy";
}

TEST_F(Uci, LimitsAndClocksGoToTheSearch) {
  EXPECT_EQ(FirstGo(""), "movetime 100");
  EXPECT_EQ(FirstGo(",nodes=1000"), "nodes 1000");
  EXPECT_EQ(FirstGo(",movetime=250,depth=7"), "depth 7 movetime 250");
  EXPECT_THAT(FirstGo(",nodes=5", {"--clock", "1000+1.5"}),
              MatchesRegex("wtime 9[0-9]{5} btime 9[0-9]{5} winc 1500 binc 1500 nodes 5"));
  EXPECT_THAT(FirstGo("", {"--move-time", "1000"}), MatchesRegex("movetime 9[0-9]{5}"));
  EXPECT_THAT(FirstGo(",movetime=5000000", {"--move-time", "1000"}),
              MatchesRegex("movetime 9[0-9]{5}"));
  EXPECT_THAT(FirstGo("", {"--clock", "1000", "--move-time", "100"}),
              MatchesRegex("wtime 9[0-9]{5} btime 9[0-9]{5}"));
}

TEST_F(Uci, EngineIsToldEveryMoveSinceTheStart) {
  const std::string moves = ",Moves=f2f3 e7e5 g2g4 d8h4";
  OnlyRecord({"match", "chess", Fake(moves), Logged(moves)});
  EXPECT_THAT(Told("position "),
              ElementsAre("startpos moves f2f3", "startpos moves f2f3 e7e5 g2g4"));

  std::filesystem::remove(home() / "log");
  const std::string promotes = ",Moves=a7a8n h1h2";
  OnlyRecord({"match", "chess", Fake(promotes), Logged(promotes), "--set", "draws=off", "--set",
              "fen=8/P7/8/8/8/8/8/K6k w - -"});
  EXPECT_THAT(Told("position "), ElementsAre("fen 8/P7/8/8/8/8/8/K6k w - - 0 1 moves a7a8n"));
}

TEST_F(Uci, EngineGoesOnFromAFork) {
  const std::string moves = ",Moves=f2f3 e7e5 g2g4 d8h4";
  const Record match = OnlyRecord({"match", "chess", Fake(moves), Fake(moves)});
  const Record fork =
      OnlyRecord({"replay", "fork", match["id"], "--step", "3", "first", "uci:stockfish,depth=2"});
  EXPECT_EQ(fork["digest"], match["digest"]);

  const Record other = OnlyRecord({"match", "chess", "first", "first"});
  OnlyRecord({"replay", "fork", other["id"], "--step", "4", Logged(",Moves=b2b4"), "first"});
  const std::string fen = "fen 1rbqkbnr/pppppppp/n7/P7/8/8/1PPPPPPP/RNBQKBNR w KQk - 1 3";
  EXPECT_THAT(Told("position "), ElementsAre(fen, fen + " moves b2b4 b8a8"));
}

TEST_F(Uci, EngineThatTakesOverASeatIsToldThePosition) {
  const RunningServer server = Serve();
  const Record match = OnlyRecord({"live", "create", "chess"});
  const auto white = Start({"bot", "first", "--token", match["seat_tokens"][0]});
  const auto stuck = Start({"bot", Logged(",Fault=stubborn"), "--token", match["seat_tokens"][1]});
  ASSERT_TRUE(Eventually([&] { return Told("go ").size() == 2; }));
  stuck->Signal(SIGKILL);
  EXPECT_EQ(OnlyRecord({"bot", Logged(), "--token", match["seat_tokens"][1]})["end"], "finished");
  const std::string fen = "fen r1bqkbnr/pppppppp/n7/P7/8/8/1PPPPPPP/RNBQKBNR b KQkq - 0 2";
  EXPECT_EQ(Told("position ").at(2), fen);
}

TEST_F(Uci, PersonPlaysAnEngine) {
  EXPECT_THAT(Run({"play", "chess", "--vs", Fake(",Moves=f2f3 e7e5 g2g4 d8h4")}, "f2f3\ng2g4\n"),
              Prints("You lose."));
}

TEST_F(Uci, EnginesAreKeptFromGameToGame) {
  EXPECT_THAT(Records({"match", "chess", Logged(), "first", "--count=4", "--concurrency=1"}),
              SizeIs(4));
  EXPECT_THAT(Told("engine "), SizeIs(1));
  const std::string log = Contents(home() / "log");
  const Words games = absl::StrSplit(log, "ucinewgame\nisready\nposition startpos\n");
  EXPECT_THAT(games, SizeIs(1 + 4));
}

TEST_F(Uci, GamesTakeTurnsWithFewEngines) {
  const std::vector<Record> matches =
      Records({"match", "chess", Logged(",engines=2"), "first", "--count=8", "--concurrency=8"});
  ASSERT_THAT(matches, SizeIs(8));
  for (const Record& match : matches) EXPECT_EQ(match["end"], "finished");
  EXPECT_THAT(Told("engine "), SizeIs(2));
}

TEST_F(Uci, ScoreIsOfTheBestLineAndNeverOfAnEarlierMove) {
  const auto first_notes = [&](const std::string& info) {
    const Record match = OnlyRecord({"match", "chess", Fake(",Info=" + info), "first"});
    EXPECT_THAT(NotesAt(match, 3, "metadata"), IsEmpty());
    return NotesAt(match, 1);
  };
  EXPECT_EQ(first_notes("depth 11 score cp 5|depth 12 seldepth 20 multipv 1 score cp 31 pv a2a3|"
                        "depth 12 multipv 2 score cp -7|depth 13 score cp 90 lowerbound|"
                        "depth 14 currmove a2a3|string depth 1 score cp 1"),
            Notes({{"score", "+0.31"}, {"depth", "12"}}));
  EXPECT_EQ(first_notes("depth 5|score mate -3"), Notes({{"score", "-M3"}, {"depth", "5"}}));
  EXPECT_EQ(first_notes("score cp -5 upperbound"), Notes({{"score", "-0.05"}}));
}

TEST_F(Uci, NoiseIsPassedOver) {
  const Record quiet = OnlyRecord({"match", "chess", Fake(), "first"});
  const Record noisy = OnlyRecord({"match", "chess", Fake(",Fault=noise"), "first"});
  EXPECT_EQ(noisy["end"], "finished");
  EXPECT_EQ(noisy["digest"], quiet["digest"]);
  EXPECT_THAT(NotesAt(noisy, 5, "metadata"), IsEmpty());
}

TEST_F(Uci, UnknownWordsMayBeginALineAndACarriageReturnEndIt) {
  const Record plain = OnlyRecord({"match", "chess", Fake(), "first"});
  const Record quaint = OnlyRecord({"match", "chess", Fake(",Fault=quaint"), "first"});
  EXPECT_EQ(quaint["end"], "finished");
  EXPECT_EQ(quaint["digest"], plain["digest"]);
}

TEST_F(Uci, EngineThatThinksOnIsToldToStop) {
  const std::string moves = ",Moves=f2f3 e7e5 g2g4 d8h4";
  const Record match =
      OnlyRecord({"match", "chess", Fake(moves), Logged(moves + ",Fault=patient,timeout=0.1")});
  EXPECT_EQ(match["returns"], Record({-1, 1}));
  EXPECT_THAT(Told("stop"), Not(IsEmpty()));
}

struct Fault {
  std::string name;
  std::string parameters;
  std::string cause;
};

void PrintTo(const Fault& fault, std::ostream* stream) { *stream << fault.name; }

class FaultyEngine : public Uci, public testing::WithParamInterface<Fault> {};

TEST_P(FaultyEngine, LosesThatGameIsRestartedAndLeavesNoProcess) {
  const std::string bot =
      Logged(",Child=true,Info=depth 1 score cp 1,Once=" + (home() / "once").string() +
             ",Fault=" + GetParam().parameters);
  const Outcome outcome =
      Run({"match", "chess", "first", bot, "--count=2", "--concurrency=1", "--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::vector<Record> matches = ParseLines(outcome.out);
  ASSERT_THAT(matches, SizeIs(2));
  EXPECT_EQ(matches[0]["end"], "forfeit");
  EXPECT_EQ(matches[0]["returns"], Record({1, -1}));
  EXPECT_EQ(matches[1]["end"], "finished");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr(matches[0]["id"]), HasSubstr(GetParam().cause)));
  EXPECT_THAT(NotesAt(matches[0], 3, "metadata"),
              ElementsAre(Pair("error", HasSubstr(GetParam().cause))));
  EXPECT_THAT(Told("engine "), SizeIs(2));
  ExpectNoProcessLeft();
}

INSTANTIATE_TEST_SUITE_P(
    Uci, FaultyEngine,
    testing::Values(
        Fault{"Exit", "exit", R"(exited with status 3; its last words: out of \x1b[31mcheese\xff)"},
        Fault{"Crash", "crash", "was killed by SIGKILL"},
        Fault{"Hang", "hang", "hung: it was silent for 10s"},
        Fault{"EndlessLine", "endless,silence=4", "hung: it was silent for 4s"},
        Fault{"Flood", "flood,timeout=0.5,silence=4", R"(no move, even after "stop")"},
        Fault{"NeverMoves", "stubborn,timeout=0.5,silence=4", R"(no move, even after "stop")"},
        Fault{"IllegalMove", "say e8e1", R"(gave the illegal move "e8e1")"},
        Fault{"NullMove", "say 0000", R"(gave the illegal move "0000")"},
        Fault{"Bytes", "say \xff\x01", R"(gave the illegal move "\xff\x01")"}));

TEST_F(Uci, EngineThatClosesItsOutputLoses) {
  const Record match = OnlyRecord({"match", "chess", Fake(",Fault=mute"), "first"});
  EXPECT_THAT(NotesAt(match, 2, "metadata"),
              ElementsAre(Pair("error", "the engine closed its output")));
}

TEST_F(Uci, EngineThatHangsUnderAClockLosesOnTimeAndIsRestarted) {
  const std::string bot =
      Logged(",Child=true,Fault=hang,silence=1h,Once=" + (home() / "once").string());
  const std::vector<Record> matches =
      Records({"match", "chess", bot, "first", "--count=2", "--concurrency=1", "--move-time=4"});
  ASSERT_THAT(matches, SizeIs(2));
  EXPECT_EQ(matches[0]["reason"], "seat 0 ran out of time");
  EXPECT_EQ(matches[1]["end"], "finished");
  ExpectNoProcessLeft();
}

TEST_F(Uci, NoProcessOutlivesTheProgramHoweverItEnds) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    std::filesystem::remove(home() / "log");
    const auto match =
        Start({"match", "chess", Logged(",Child=true,Fault=hang,silence=1h"), "first"});
    ASSERT_TRUE(Eventually([&] { return Told("go ").size() == 2; }));
    match->Signal(signal);
    EXPECT_EQ(match->Finish().signal, signal);
    ExpectNoProcessLeft();
  }
}

TEST_F(Uci, BotOutlastsBadGamesAndKeepsNoZombie) {
  const RunningServer server = Serve();
  const std::string token = OnlyRecord({"player", "add", "ann"})["token"];
  const auto bot = Start({"bot", Logged(",Fault=crash"), "--token", token});
  for (const char* game : {"tic_tac_toe", "chess"}) {
    const Record match = OnlyRecord({"live", "create", game, "-", "ann"});
    EXPECT_EQ(OnlyRecord({"bot", "first", "--token", match["seat_tokens"][0]})["returns"],
              Record({1, -1}));
    bot->AwaitOutput(match["id"].get<std::string>());
  }
  bot->AwaitError(R"(a UCI engine plays only chess, not "tic_tac_toe")");
  EXPECT_FALSE(std::filesystem::exists("/proc/" + Told("engine ").at(0)));
}

TEST_F(Uci, EngineInheritsNoTokenFileOrIgnoredSignal) {
  SetVariable("ODEON_TOKEN", "secret");
  SetVariable("ENGINE_HOME", "kept");
  const int inheritable = open((home() / "private").c_str(), O_CREAT | O_WRONLY, 0600);
  const std::string report = home() / "report";
  Run({"match", "chess",
       Script("exec >" + report + "; env; ls -l /proc/self/fd/; exec grep Sig /proc/self/status"),
       "first"});
  close(inheritable);
  ASSERT_TRUE(Eventually([&] { return Contents(report).find("SigCgt") != std::string::npos; }));
  EXPECT_THAT(Contents(report),
              AllOf(HasSubstr("ENGINE_HOME=kept"), Not(HasSubstr("ODEON_TOKEN")),
                    HasSubstr("0 -> pipe:"), Not(HasSubstr((home() / "private").string())),
                    testing::ContainsRegex("SigBlk:\t0+\nSigIgn:\t[0-9a-f]{9}0{7}\n")));
}

TEST_F(Uci, MistakesAreToldBeforeAnyMatchIsMade) {
  const auto seat = [&](const std::string& bot) { return Run({"match", "chess", bot, "first"}); };
  EXPECT_THAT(seat("ucy:stockfish"), FailsWith(2, R"(did you mean "uci"?)"));
  EXPECT_THAT(seat("uci"), FailsWith(2, "needs a program"));
  EXPECT_THAT(seat("uci:no-such-engine"), FailsWith(2, "on PATH or in /usr/games"));
  EXPECT_THAT(seat("uci:./no-such-engine"), FailsWith(2, "does not exist"));
  EXPECT_THAT(seat("uci:" + home().string()), FailsWith(2, "not a file that you may execute"));
  EXPECT_THAT(seat("uci:stockfish,Hsah=1"), FailsWith(2, R"(did you mean "Hash"?)"));
  EXPECT_THAT(seat("uci:stockfish,Hash=0"), FailsWith(2, "must be a whole number from 1 to"));
  EXPECT_THAT(seat(Fake(",node=1")), FailsWith(2, R"(did you mean "nodes"?)"));
  EXPECT_THAT(seat(Fake(",nodes=0")), FailsWith(2, "nodes must be a whole number from 1"));
  EXPECT_THAT(seat(Fake(",timeout=soon")), FailsWith(2, "timeout must be"));
  EXPECT_THAT(seat(Fake(",Child=yes")), FailsWith(2, "must be true or false"));
  EXPECT_THAT(seat(Fake(",Style=Wild")), FailsWith(2, "must be Solid or Very Risky"));
  EXPECT_THAT(seat(Fake(",Info=a\nquit")), FailsWith(2, "must be on one line"));
  EXPECT_THAT(seat(Fake(",Say=copyprotection error")), FailsWith(1, "its copy protection"));
  EXPECT_THAT(seat(Script("echo no network file >&2; exit 7")),
              FailsWith(1, "exited with status 7; its last words: no network file"));
  EXPECT_THAT(Run({"match", "othello", Fake(), "first"}),
              FailsWith(2, R"(plays only chess, not "othello")"));
  EXPECT_THAT(Records({"replay", "list"}), IsEmpty());
  EXPECT_THAT(Records({"live", "list"}), IsEmpty());
}

TEST_F(Uci, ProgramThatTalksButNotUciIsRefused) {
  EXPECT_THAT(Run({"match", "chess", Script("exec yes"), "first"}),
              FailsWith(1, R"(did not answer "uci" with "uciok")"));
}

}  // namespace
}  // namespace odeon
