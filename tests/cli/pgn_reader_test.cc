#include "odeon/cli/pgn/pgn_reader.h"

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "odeon/worlds/random.h"
#include "outside_data.h"

namespace odeon::cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Each game as its line, tags, moves and marker; and then any error.
std::vector<std::string> Read(const std::string& text,
                              PgnReader::Moves moves = PgnReader::Moves::kKeep) {
  std::istringstream input(text);
  PgnReader reader(input, "a.pgn", moves);
  std::vector<std::string> games;
  for (PgnRecord game;;) {
    const absl::StatusOr<bool> more = reader.Next(game);
    if (!more.ok()) games.emplace_back(more.status().message());
    if (!more.value_or(false)) return games;
    std::string& line = games.emplace_back(std::to_string(game.line) + ":");
    for (const auto& [name, value] : game.tags) line.append(" ").append(name) += "=" + value;
    for (const PgnRecord::Move& move : game.moves) line += " " + move.text;
    line += " | " + game.result;
  }
}

constexpr const char* kTwoGames = R"pgn([White "Ann"]
[Result "1-0"]

1. e4 {best (by test)} e5!? (1... c5 {a ) brace} (1... e6)) 2.Nf3 $14 ; 0-1
% 2... h6
2...Nc6 1-0

[White "Bob"]

1. d4 1/2-1/2
)pgn";

TEST(PgnReader, GivesTagsAndTheMainLine) {
  EXPECT_THAT(Read(kTwoGames), ElementsAre("1: White=Ann Result=1-0 e4 e5 Nf3 Nc6 | 1-0",
                                           "8: White=Bob d4 | 1/2-1/2"));
  EXPECT_THAT(Read(kTwoGames, PgnReader::Moves::kSkip),
              ElementsAre("1: White=Ann Result=1-0 | 1-0", "8: White=Bob | 1/2-1/2"));
}

TEST(PgnReader, LineEndingsAByteOrderMarkAndTheBuffersEdgeChangeNothing) {
  for (const char* ending : {"\n", "\r\n", "\r"}) {
    const std::string text = absl::StrReplaceAll(kTwoGames, {{"\n", ending}});
    EXPECT_EQ(Read("\xef\xbb\xbf" + text), Read(kTwoGames));
    for (size_t cut = 0; cut < text.size(); ++cut) {
      ASSERT_EQ(Read(std::string(65'536 - cut, ' ') + text), Read(kTwoGames)) << cut;
    }
  }
}

TEST(PgnReader, ReadsWhatPeopleAndProgramsWrite) {
  EXPECT_THAT(Read(R"([White "Ann \"A\" \\"] [Black "Bob "B" Lee"])"
                   "\n"
                   R"([Site "C:\games\"] )"
                   "\r\n*"),
              ElementsAre(R"(1: White=Ann "A" \ Black=Bob "B" Lee Site=C:\games\ | *)"));
  EXPECT_THAT(Read("Our club's games\n\n[White \"Ann\"]\n1. e4 1… e5 ½-½\nThe end\n"),
              ElementsAre("3: White=Ann e4 e5 | 1/2-1/2"));
  EXPECT_THAT(Read("[White \"Ann\"]\n1. e4\n[White \"Bob\"]\n[White \"Cat\"]\n"),
              ElementsAre("1: White=Ann e4 | ", "3: White=Bob | ", "4: White=Cat | "));
  EXPECT_THAT(Read("1. e4 e5\n1. d4 0-0*\n\xef\xbb\xbf[White \"Ann\"] *"),
              ElementsAre("1: e4 e5 | ", "2: d4 0-0 | *", "3: White=Ann | *"));
  EXPECT_THAT(Read(""), ElementsAre());
}

TEST(PgnReader, AnySpaceMayPartATagsTokensAndNoneNeedFollowAGlyph) {
  EXPECT_THAT(Read("[\nWhite\n\"Ann\" \n\n]\n[Black\v\"Bob\"\v]\n1 . e4$1e5$14 2.Nf3 *"),
              ElementsAre("1: White=Ann Black=Bob e4 e5 Nf3 | *"));
  EXPECT_THAT(Read("[White \"Ann\"\n[Black \"Bob\"]"),
              ElementsAre(HasSubstr("a.pgn:1: a tag must have")));
}

TEST(PgnReader, AnErrorNamesItsLineAndNoGameIsSwallowed) {
  const std::string next = "\n\n[Event \"b\"]\n1. d4 {fine} (1. e4) *\n";
  EXPECT_THAT(Read("[Event \"a\"]\n1. e4 {oops *" + next),
              ElementsAre("a.pgn:2: the comment that begins here has no closing }"));
  EXPECT_THAT(Read("[Event \"a\"]\n1. e4 (1. d4 *" + next),
              ElementsAre("a.pgn:2: the variation that begins here has no closing )"));
  EXPECT_THAT(Read("*\n[White Ann]"), ElementsAre("1: | *", HasSubstr("a.pgn:2: a tag must have")));
  EXPECT_THAT(Read(std::string("\xff\xfe[\0W\0", 6)), ElementsAre(HasSubstr("save it as UTF-8")));
}

TEST(PgnReader, RefusesAGameOverALimit) {
  EXPECT_THAT(Read("[White \"" + std::string(20'000, 'a') + "\"]"),
              ElementsAre("a.pgn:1: the tag is over 16384 bytes"));
  std::string tags;
  for (size_t tag = 0; tag <= PgnReader::kMaxTags; ++tag) tags += "[Note \"\"]\n";
  EXPECT_THAT(Read(tags), ElementsAre("a.pgn:1: the game has over 1000 tags"));
  std::string moves;
  for (size_t move = 0; move <= PgnReader::kMaxMoves; ++move) moves += "e4 ";
  EXPECT_THAT(Read(moves), ElementsAre("a.pgn:1: the game has over 100000 moves"));
}

TEST(PgnReader, ADamagedFileGivesNoMoreGamesThanItsDamageExplains) {
  Random random(1);
  const std::string_view marks("[]{}()\"\\;%$*.1 \n\r\0", 18);
  for (int round = 0; round < 3000; ++round) {
    std::string text = kTwoGames;
    for (int change = 0; change < 3; ++change) {
      text[random.Below(text.size())] = marks[random.Below(marks.size())];
    }
    EXPECT_LE(Read(text).size(), 10) << text;
  }
}

using PublishedPgn = OutsideDataTest;

TEST_F(PublishedPgn, HasItsPlayersResultsAndLengths) {
  std::map<std::string, Rows> files;
  for (const Row& row : ReadRows("boardgames/chess_games.tsv")) {
    files[row.at("file")].push_back(row);
  }
  ASSERT_EQ(files.size(), 2);
  for (const auto& [name, rows] : files) {
    std::ifstream file(outside_data / "boardgames" / name);
    PgnReader reader(file, name);
    PgnRecord game;
    for (const Row& row : rows) {
      ASSERT_TRUE(reader.Next(game).value());
      EXPECT_THAT(game.Find("white"), testing::Pointee(row.at("white")));
      EXPECT_THAT(game.Find("Black"), testing::Pointee(row.at("black")));
      EXPECT_EQ(game.result, row.at("result"));
      EXPECT_EQ(game.moves.size(), std::stoul(row.at("plies")));
    }
    EXPECT_FALSE(reader.Next(game).value());
  }
}

}  // namespace
}  // namespace odeon::cli
