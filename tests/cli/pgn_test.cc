// Chess as PGN, through the real program, and read back by pgn-extract.

#include <absl/strings/str_split.h>
#include <odeon/client.h>

#include <cstdlib>
#include <regex>

#include "cli/chess_fixture.h"
#include "odeon/cli/child_process.h"
#include "odeon/cli/pgn/pgn_text.h"
#include "outside_data.h"
#include "services/harness/client.h"

namespace odeon {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::Not;
using testing::SizeIs;

constexpr const char* kFoolsMate = "f2f3 e7e5 g2g4 d8h4";

// The moves of each game, as they are written, without numbers, comments or results.
std::vector<Words> MovesIn(const std::string& pgn) {
  std::string bare;
  bool in_comment = false;
  for (const absl::string_view line : absl::StrSplit(pgn, '\n')) {
    if (!in_comment && line.substr(0, 1) == "[") continue;
    for (const char letter : line) {
      in_comment = in_comment || letter == '{';
      bare += in_comment || letter == '.' ? ' ' : letter;
      in_comment = in_comment && letter != '}';
    }
    bare += ' ';
  }
  std::vector<Words> games(1);
  for (const absl::string_view word : absl::StrSplit(bare, absl::ByAnyChar(" \r"))) {
    if (word == "1-0" || word == "0-1" || word == "1/2-1/2" || word == "*") {
      games.emplace_back();
    } else if (word.find_first_not_of("0123456789") != absl::string_view::npos) {
      games.back().emplace_back(word);
    }
  }
  games.pop_back();
  return games;
}

class Pgn : public ChessTest {
 protected:
  // A game of those moves. If the rules have not ended it by then, the side to move loses.
  Record PlayLine(const std::string& moves, const Words& flags = {}) const {
    Words words = {"match", "chess", Fake(",Moves=" + moves), Fake(",Moves=" + moves)};
    words.insert(words.end(), flags.begin(), flags.end());
    return OnlyRecord(words);
  }

  // Expects that pgn-extract finds no fault, and spells each move alike.
  std::string Export(const std::string& which) const {
    const std::string file = home() / "games.pgn";
    OnlyRecord({"replay", "export", which, "-o", file});
    std::string pgn = Contents(file);
    const Outcome read = Extract({"-s", "-C"});
    EXPECT_EQ(read.status, 0);
    EXPECT_THAT(read.err, IsEmpty()) << pgn;
    EXPECT_EQ(MovesIn(read.out), MovesIn(pgn));
    for (const absl::string_view line : absl::StrSplit(pgn, '\n')) {
      EXPECT_TRUE(line.size() < 80 || line[0] == '[') << line;
    }
    return pgn;
  }

  // Of the last export.
  Outcome Extract(Words flags) const {
    flags.insert(flags.begin(), cli::FindProgram("pgn-extract").value());
    flags.push_back(home() / "games.pgn");
    return Process(flags).Finish();
  }

  std::string Unwrapped(const Record& match) const {
    return std::regex_replace(Export(match["id"]), std::regex("\\s+"), " ");
  }
};

TEST_F(Pgn, GameHasItsTagsMovesScoresAndResult) {
  const std::string white = Fake(",Info=depth 12 score cp 31,Moves=") + kFoolsMate;
  const Record match =
      OnlyRecord({"match", "chess", white, Fake(",Moves=") + kFoolsMate, "--clock", "100+0.1"});
  const std::string time = "[0-9]+\\.[0-9]{3}s";
  EXPECT_THAT(Unwrapped(match),
              MatchesRegex(R"(\[Event "Odeon match"] \[Site "\?"] \[Date "2[0-9]{3}\...\..."] )"
                           R"(\[Round "-"] \[White "uci:[^"]*"] \[Black "uci:[^"]*"] )"
                           R"(\[Result "0-1"] \[MatchId ")" +
                           match["id"].get<std::string>() +
                           R"("] \[PlyCount "4"] \[Termination "normal"] )"
                           R"(\[TimeControl "100\+0\.1"] 1\. f3 \{\+0\.31/12 )" +
                           time + R"(} 1\.\.\. e5 \{)" + time + R"(} 2\. g4 \{)" + time +
                           R"(} 2\.\.\. Qh4# \{)" + time + "} 0-1 "));
}

TEST_F(Pgn, PgnExtractReadsRandomGamesAndStockfishs) {
  Records({"match", "chess", "random", "random", "--count", "200", "--seed", "1"});
  Records({"match", "chess", "uci:stockfish,nodes=200", "uci:stockfish,depth=2"});
  const std::string pgn = Export("--all");
  EXPECT_THAT(MovesIn(pgn), SizeIs(201));
  for (const char* rarity : {" O-O ", "=N", "=Q\\+", "#", " N[1-8]x?[a-h]", " R[a-h]x[a-h]"}) {
    EXPECT_THAT(pgn, ContainsRegex(rarity));
  }
}

TEST_F(Pgn, PositionThatWasSetUpIsGivenAndNumberedOn) {
  const Record match = PlayLine(
      "d4c3 b2c3", {"--set", "fen=4k3/8/8/8/2Pp4/8/1P6/4K3 b - c3 0 40", "--move-time", "90.5"});
  EXPECT_THAT(Unwrapped(match),
              AllOf(HasSubstr(R"([FEN "4k3/8/8/8/2Pp4/8/1P6/4K3 b - c3 0 40"] [MatchId )"),
                    HasSubstr(R"([SetUp "1"] [Termination )"),
                    HasSubstr(R"([TimeControl "1/90.5"] 40... dxc3 {)"), HasSubstr("41. bxc3")));
}

TEST_F(Pgn, MoveNamesAsLittleOfItsSquareAsTellsItApart) {
  const auto san = [&](const std::string& fen, const std::string& move) {
    return MovesIn(Export(PlayLine(move, {"--set", "fen=" + fen})["id"])).at(0).at(0);
  };
  const std::string queens = "1k6/8/8/8/4Q2Q/8/8/K6Q w - - 0 1";
  EXPECT_EQ(san(queens, "h4e1"), "Qh4e1");
  EXPECT_EQ(san(queens, "e4e1"), "Qee1");
  EXPECT_EQ(san(queens, "h1e1"), "Q1e1");
  EXPECT_EQ(san("4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 1", "g1e2"), "Ne2") << "the other is pinned";
  EXPECT_EQ(san("3k4/8/8/8/8/8/8/R3K3 w Q - 0 1", "e1c1"), "O-O-O+");
}

TEST_F(Pgn, EachWayToEndIsTold) {
  EXPECT_THAT(Unwrapped(PlayLine("e2e4 e2e4")),
              AllOf(HasSubstr(R"([Termination "rules infraction"])"),
                    EndsWith(R"({Black resigned: the engine gave the illegal move "e2e4"} 1-0 )")));
  EXPECT_THAT(Unwrapped(OnlyRecord({"match", "chess", Fake(",Fault=crash"), "first"})),
              AllOf(HasSubstr(R"([Termination "abandoned"])"), EndsWith("SIGKILL} 0-1 ")));
  EXPECT_THAT(
      Unwrapped(OnlyRecord({"match", "chess", Fake(",Fault=hang"), "random", "--clock", "1"})),
      AllOf(HasSubstr(R"([Termination "time forfeit"] [TimeControl "1"])"),
            EndsWith("{White ran out of time} 0-1 ")));
  EXPECT_THAT(Unwrapped(ParseLines(Run({"play", "chess", "--json"}, "resign\n").out).at(0)),
              EndsWith(R"([Termination "normal"] [TimeControl "-"] {White resigned} 0-1 )"));
  // The step limit is far off, and would take long with a sync for each step.
  const RunningServer server = Serve({"--sync", "process"});
  const Record endless = OnlyRecord({"match", "chess", "first", "first", "--set", "draws=off",
                                     "--set", "fen=k7/8/8/8/8/8/8/7K w - - 0 1"});
  EXPECT_THAT(Run({"replay", "export", endless["id"], "--format", "pgn"}).out,
              AllOf(HasSubstr(R"([Termination "adjudication"])"), EndsWith("1/2-1/2\n\n")));
}

TEST_F(Pgn, OpeningOwnClockAndAdjudicationAreToldAndTheEngineGetsEveryMove) {
  const RunningServer server = Serve();
  const v1::CreatedMatch match =
      harness::Client(server.grpc)
          .Create(
              "game: 'chess' opening: ['e2e4', 'c7c5'] adjudication {win_score: 3 win_moves: 1} "
              "clock {bank {seconds: 600}} seats {} seats {clock {move_time {seconds: 90}}}")[0];
  const auto seat = [&](int number, const std::string& parameters) {
    return Start({"bot", Fake(",Moves=e2e4 c7c5 g1f3 d7d6" + parameters), "--token",
                  match.seat_tokens(number)});
  };
  const auto white = seat(0, ",Info=score cp 300,Log=" + (home() / "log").string());
  EXPECT_EQ(seat(1, ",Info=score mate -9")->Finish().status, 0);
  EXPECT_EQ(white->Finish().status, 0);
  EXPECT_THAT(Contents(home() / "log"), HasSubstr("position startpos moves e2e4 c7c5\n"));
  const Record listed = OnlyRecord({"replay", "list", "--end", "adjudicated"});
  EXPECT_EQ(listed["end"], "adjudicated");
  EXPECT_THAT(Unwrapped(listed),
              AllOf(HasSubstr(R"([Result "1-0"] [BlackTimeControl "1/90"] [MatchId )"),
                    HasSubstr(R"([Termination "adjudication"] [WhiteTimeControl "600"] )"
                              R"(1. e4 {book} 1... c5 {book} 2. Nf3 {+3)"),
                    EndsWith("{Adjudicated: White was at least 3 ahead for 1 move} 1-0 ")));
  EXPECT_EQ(OnlyRecord({"replay", "show", match.id(), "--step", "2"})["played"][0]["opening"],
            true);
}

// Writes what would end a comment, begin a game and hide a line.
class Vandal final : public Controller {
 public:
  Answer Act(Turn& turn) override {
    std::string text = "} 1-0\n\n[Event \"x\"]\n{";
    for (int i = 0; i < 30; ++i) text += " %é";
    text += " " + std::string(1000, 'x') + " %";
    for (const char* key : {"score", "depth", "error"}) {
      turn.Annotate(key, text, Turn::Readers::kThisSeat);
    }
    return ++turns_ < 3 ? turn.moves().front() : turn.Resign();
  }

 private:
  int turns_ = 0;
};

TEST_F(Pgn, NobodysTextLeavesItsTagOrComment) {
  const RunningServer server = Serve();
  const auto make = [](const Seating&) { return std::make_unique<Vandal>(); };
  const std::vector<Entrant> vandals = {{"a\"]\n[Result \"1-0", make}, {"b\\", make}};
  ASSERT_TRUE(Client::Connect({.server = server.grpc})->Play({.game = "chess"}, vandals).ok());
  const std::string aborted = OnlyRecord({"live", "create", "chess"})["id"];
  OnlyRecord({"live", "abort", aborted, "--reason", "} 1. e4 1-0 {"});

  const std::string pgn = Export("--all");
  EXPECT_THAT(MovesIn(pgn), ElementsAre(SizeIs(4), IsEmpty()));
  EXPECT_THAT(pgn,
              AllOf(HasSubstr(R"([White "a\"]\\x0a[Result \"1-0"])"), HasSubstr(R"([Black "b\\"])"),
                    Not(HasSubstr("\n%")), HasSubstr(R"([Termination "unterminated"])"),
                    EndsWith("{Aborted by the admin: ) 1. e4 1-0 (} *\n\n")));
}

TEST(PgnTag, FitsTheLongestLineThatAReaderMustTake) {
  EXPECT_EQ(cli::PgnTag("White", std::string(300, 'a')),
            "[White \"" + std::string(241, 'a') + "...\"]\n");
  EXPECT_EQ(cli::PgnTag("White", std::string(128, '\\')),
            "[White \"" + std::string(240, '\\') + "...\"]\n");
}

TEST_F(Pgn, OnlyChessIsWritten) {
  const Record other = OnlyRecord({"match", "tic_tac_toe", "first", "first"});
  EXPECT_THAT(Export("--all"), IsEmpty());
  const Record match = PlayLine(kFoolsMate);
  OnlyRecord({"replay", "fork", match["id"], "--step", "2", "first", "first"});
  EXPECT_THAT(MovesIn(Export("--all")), SizeIs(2));
  const std::string fork = Export("--player=first");
  EXPECT_THAT(MovesIn(fork), SizeIs(1));
  EXPECT_THAT(fork, AllOf(HasSubstr("[ForkOf " + match["id"].dump() + "]"), HasSubstr("\n1. f3 ")));
  const auto refused = FailsWith(2, R"(PGN holds only chess, not "tic_tac_toe")");
  EXPECT_THAT(Run({"replay", "export", other["id"], "--format", "pgn"}), refused);
  EXPECT_THAT(Run({"replay", "export", "--game", "tic_tac_toe", "--format", "pgn"}), refused);
}

TEST_F(Pgn, PublishedGamesAreSpelledAsInTheirFiles) {
  RequireOutsideData();
  if (IsSkipped() || HasFatalFailure()) return;
  const Rows rows = ReadRows("boardgames/chess_games.tsv");
  ASSERT_THAT(rows, Not(IsEmpty()));
  for (const Row& row : rows) {
    const Words published = MovesIn(Contents(outside_data / "boardgames" / row.at("file")))
                                .at(std::stoi(row.at("game")) - 1);
    ASSERT_THAT(published, SizeIs(std::stoi(row.at("plies"))));
    const Record match =
        PlayLine(row.at("uci_moves"), {"--set=draws=off", "--set=fen=" + row.at("start_fen")});
    EXPECT_THAT(MovesIn(Export(match["id"])), ElementsAre(published)) << row.at("game");
  }
}

}  // namespace
}  // namespace odeon
