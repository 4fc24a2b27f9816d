#include "odeon/cli/openings/opening_book.h"

#include <absl/strings/str_join.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "odeon/cli/pgn/chess_move.h"
#include "odeon/games/built_in.h"
#include "odeon/games/chess/fen.h"
#include "odeon/games/chess/san.h"
#include "odeon/worlds/random.h"
#include "outside_data.h"
#include "temporary_folder.h"

namespace odeon::cli {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

const std::string after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";

class OpeningBook : public testing::Test {
 protected:
  // Each opening as any position and its moves, or else the error.
  Lines ReadFile(const std::string& path) const {
    const auto book = ReadOpeningBook(path, *games.Find(game).value(), settings, options);
    if (!book.ok()) return {std::string(book.status().message())};
    Lines lines;
    for (const BookOpening& opening : *book) {
      const auto fen = opening.settings.find("fen");
      lines.push_back((fen == opening.settings.end() ? "" : fen->second + ":") +
                      absl::StrJoin(opening.moves, " "));
    }
    return lines;
  }

  Lines Read(const std::string& text, const std::string& name = "book") const {
    std::ofstream(folder.path() / name) << text;
    return ReadFile(folder.path() / name);
  }

  const Catalogue games = BuiltInGames();
  const TemporaryFolder folder;
  std::string game = "chess";
  Settings settings;
  BookOptions options;
};

TEST_F(OpeningBook, AListOfMovesIsForAnyGame) {
  game = "connect_four";
  EXPECT_THAT(Read("# Centre first\n4 4 3\n\ndrop 1, DROP 2  # the edge\n1. 7 6\n"),
              ElementsAre("drop 4 drop 4 drop 3", "drop 1 drop 2", "drop 7 drop 6"));
  game = "othello";
  EXPECT_THAT(Read("F5 d6"), ElementsAre("f5 d6"));
}

TEST_F(OpeningBook, ChessMovesMayBeInAnyUsualNotation) {
  const Lines lines = Read(
      "\xef\xbb\xbf"
      "e2e4 e7e5 g1f3\r\n1. e4 e5 2. Nf3\r1.e2-e4 1...e7-e5 2.Ng1-f3!? *\nE4;E5;nf3;;\n,,,\n"
      "\"e4\"\t\"e5\"\t\"Nf3\"\nposition startpos moves e2e4 e7e5 g1f3\n1. e4 e5 2. Nf3 1-0");
  EXPECT_EQ(lines.size(), 7);
  EXPECT_THAT(lines, Each("e2e4 e7e5 g1f3"));
}

TEST_F(OpeningBook, PositionsAreFenOrEpdWithAnyMovesAfterThem) {
  EXPECT_THAT(Read(after_e4 + " 0 1\n" + after_e4 + " bm c5; id \"a; hmvc 9\"; hmvc 3; fmvn 7;\n" +
                   after_e4 + " c1 \"Sicilian\";\n" + after_e4 + " 0 1 c5 Nf3\nposition fen " +
                   after_e4 + " 0 1 moves c7c5\n" + std::string(chess::kStartFen)),
              ElementsAre(after_e4 + " 0 1:", after_e4 + " 3 7:", after_e4 + " 0 1:",
                          after_e4 + " 0 1:c7c5 g1f3", after_e4 + " 0 1:c7c5", ""));
}

TEST_F(OpeningBook, MovesBeginFromTheTournamentsPositionUnlessTheBookGivesOne) {
  settings["fen"] = after_e4 + " 0 1";
  EXPECT_THAT(Read("c5\nstartpos moves d4"),
              ElementsAre("c7c5", std::string(chess::kStartFen) + ":d2d4"));
}

TEST_F(OpeningBook, PgnIsKnownByItsNameOrItsFirstTag) {
  const std::string pgn = "[Event \"a\"]\n\n1. d4 {solid} d5 (1... f5) 2. c4 *\n\n[FEN \"" +
                          after_e4 + " 0 1\"]\n\n1... c5 *\n";
  const Lines expected = {"d2d4 d7d5 c2c4", after_e4 + " 0 1:c7c5"};
  EXPECT_EQ(Read("\n" + pgn), expected);
  EXPECT_EQ(Read("My book\n\n" + pgn, "book.PGN"), expected);
  options.plies = 1;
  EXPECT_THAT(Read(pgn), ElementsAre("d2d4", expected[1]));
}

TEST_F(OpeningBook, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"e4\n\ne4 e4", "book:3: move 2 of the opening, \"e4\": it is illegal here for Black"},
      {"d4 d5 Nf3 e6 Nd2", "book:1: move 5 of the opening, \"Nd2\": it could be Nbd2 or Nfd2"},
      {"Sicilian e4 c5", "book:1: move 1 of the opening, \"Sicilian\": it is no move"},
      {"f3 e5 g4 Qh4#", "book:1: move 4 of the opening, \"Qh4#\": it ends the game"},
      {"e4\n8/8/8/8/8/8/8/8 w - -", "book:2: the position: "},
      {"7k/5Q2/6K1/8/8/8/8/8 b - -", "book:1: the game is over in this position"},
      {"[Event \"a\"]\n\n1. e4 e5\n2. Ke3 *", "book:4: move 3 of the opening, \"Ke3\""},
      {"[Event \"a\"]\n\n1. e4 -- 2. d4 *", "book:3: move 2 of the opening, \"--\""},
      {"[Variant \"Atomic\"]\n1. e4 *", "book:1: this is a game of \"Atomic\""},
      {std::string("\xff\xfe"
                   "e\0"
                   "4\0",
                   6),
       "book:1: this is not plain text"},
      {std::string(70'000, 'a'), "book:1: the line is too long"},
      {"# Nothing yet\n", "book: there is no opening in it"}};
  for (const auto& [text, problem] : mistakes) {
    EXPECT_THAT(Read(text), ElementsAre(HasSubstr(problem)));
  }
  EXPECT_THAT(ReadFile(folder.path() / "none"), ElementsAre(HasSubstr("No such file")));
  game = "connect_four";
  EXPECT_THAT(Read("4\n4 8"), ElementsAre(HasSubstr("book:2: move 2 of the opening, \"8\"")));
  EXPECT_THAT(Read("4 4 4 4 4 4 4"), ElementsAre(HasSubstr("move 7 of the opening, \"4\": it is")));
  EXPECT_THAT(Read("[Event \"a\"]"), ElementsAre(HasSubstr("PGN holds only chess")));
}

TEST_F(OpeningBook, ASeedDrawsFromAllOfTheBookAndAGreaterCountOnlyAdds) {
  game = "connect_four";
  std::string book;
  for (int line = 0; line < 49; ++line) {
    book += std::to_string(1 + line / 7) + " " + std::to_string(1 + line % 7) + "\n";
  }
  options.count = 2;
  EXPECT_THAT(Read(book + "unread"), ElementsAre("drop 1 drop 1", "drop 1 drop 2"));
  std::set<std::string> drawn;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    options = {.count = 5, .seed = seed};
    const Lines few = Read(book);
    drawn.insert(few.begin(), few.end());
    options.count = 100;
    Lines all = Read(book);
    ASSERT_EQ(std::set(all.begin(), all.end()).size(), 49);
    all.resize(5);
    ASSERT_EQ(few, all);
  }
  EXPECT_EQ(drawn.size(), 49);
}

TEST_F(OpeningBook, OneThatIsTooLargeSaysHowManyFit) {
  settings["draws"] = "off";
  std::string line;
  for (int move = 0; move < 250; ++move) line += "Nf3 Nf6 Ng1 Ng8 ";
  EXPECT_THAT(Read(line + "e4"), ElementsAre(HasSubstr("book:1: the opening has over 1000 moves")));
  std::string book;
  for (int opening = 0; opening < 530; ++opening) book += line + "\n";
  EXPECT_THAT(Read(book), ElementsAre(HasSubstr("over 3 MiB; take at most 523,")));
  options.plies = 8;
  EXPECT_EQ(Read(book).size(), 530);
}

TEST_F(OpeningBook, OneOpeningIsReadAsALineIs) {
  const GameDefinition& chess = *games.Find("chess").value();
  EXPECT_THAT(ParseOpening("1. e4 c5", chess, {})->moves, ElementsAre("e2e4", "c7c5"));
  EXPECT_EQ(ParseOpening("e5", chess, {}).status().message(),
            "move 1 of the opening, \"e5\": it is illegal here for White");
}

TEST_F(OpeningBook, PublishedGamesHaveTheirPublishedMoves) {
  RequireOutsideData();
  if (IsSkipped() || HasFailure()) return;
  settings["draws"] = "off";
  const Rows rows = ReadRows("boardgames/chess_games.tsv");
  ASSERT_EQ(rows.size(), 15);
  for (const Row& row : rows) {
    // The last move may end the game, and no opening may.
    const std::string& moves = row.at("uci_moves");
    std::ifstream file(outside_data / "boardgames" / row.at("file"));
    const std::vector<std::string> games =
        absl::StrSplit(std::string(std::istreambuf_iterator(file), {}), "[Event ");
    options.plies = std::stoul(row.at("plies")) - 1;
    const std::string fen =
        row.at("start_fen") == chess::kStartFen ? "" : row.at("start_fen") + ":";
    EXPECT_THAT(Read("[Event " + games.at(std::stoi(row.at("game")))),
                ElementsAre(fen + moves.substr(0, moves.rfind(' '))));
  }
}

TEST(ChessMove, EveryLegalMoveOfRandomGamesIsReadBackInBothNotations) {
  Random random(1);
  for (int game = 0; game < 20; ++game) {
    chess::Position position = chess::ParseFen(chess::kStartFen).value();
    for (int step = 0; step < 200; ++step) {
      std::vector<chess::Ply> plies;
      for (const chess::Square from : position.placement.Of(position.turn)) {
        for (const chess::Square to : position.Targets(from)) {
          const bool promotes = chess::Promotes(position.placement.At(from), to);
          plies.push_back(
              {from, to, promotes ? chess::kPromotions[random.Below(4)] : chess::Role::kNone});
        }
      }
      if (plies.empty()) break;
      for (const chess::Ply ply : plies) {
        for (const std::string& text : {UciOf(ply), SanOf(position, ply)}) {
          const absl::StatusOr<chess::Ply> read = ParseChessMove(position, text);
          ASSERT_EQ(read.ok() ? UciOf(*read) : "", UciOf(ply)) << FenOf(position) << ": " << text;
        }
      }
      position.Play(plies[random.Below(plies.size())]);
    }
  }
}

TEST(ChessMove, LetterCaseTellsABishopFromAPawn) {
  const chess::Position position = chess::ParseFen("4k3/P7/8/8/8/2n5/1P1B4/4K2R w K - 0 1").value();
  for (const auto& [text, uci] : {std::pair{"bxc3", "b2c3"},
                                  {"Bxc3", "d2c3"},
                                  {"0-0", "e1g1"},
                                  {"o-o", "e1g1"},
                                  {"a8=n", "a7a8n"},
                                  {"A7A8Q", "a7a8q"}}) {
    EXPECT_EQ(UciOf(ParseChessMove(position, text).value()), uci);
  }
  EXPECT_THAT(ParseChessMove(position, "a8").status().ToString(), HasSubstr("it could be a8="));
  EXPECT_FALSE(ParseChessMove(position, "Bb3").ok());
}

}  // namespace
}  // namespace odeon::cli
