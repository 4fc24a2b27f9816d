#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/table.h"
#include "games/test_games.h"
#include "odeon/engine/drawing.h"
#include "odeon/engine/game_tree.h"
#include "odeon/engine/move_text.h"
#include "odeon/games/chess/fen.h"
#include "outside_data.h"

namespace odeon {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::vector<std::string> Words(const std::string& text) {
  return absl::StrSplit(text, ' ', absl::SkipEmpty());
}

Table After(const std::string& moves, const Settings& settings = {}) {
  Table table(TestGame("chess", settings));
  table.PlayInTurn(Words(moves));
  return table;
}

std::string Fen(const Table& table) {
  return std::string(table.view(0).MetadataOf({}, "position"));
}

std::string Ending(const Table& table) {
  const Schema& schema = table.game().schema();
  return schema.ValueText(schema.FindAttribute(Schema::kSceneKind, "ending")->domain,
                          table.view(0).Get("scene", "ending").value());
}

std::string Times(int count, const std::string& moves) {
  std::string all;
  for (int i = 0; i < count; ++i) all += moves + " ";
  return all;
}

const std::string knights_out_and_back = "g1f3 g8f6 f3g1 f6g8";

using ChessTables = OutsideDataTest;

TEST_F(ChessTables, EveryPerftCountHolds) {
  const Rows rows = ReadRows("boardgames/chess_perft.tsv");
  ASSERT_EQ(rows.size(), 72);
  for (const auto& row : rows) {
    const auto game = TestGame("chess", {{"fen", row.at("fen")}, {"draws", "off"}});
    EXPECT_EQ(Perft(*game, std::stoi(row.at("depth"))), std::stoull(row.at("nodes")))
        << row.at("name") << " at depth " << row.at("depth");
  }
}

TEST_F(ChessTables, RealGamesReachTheirFinalPositions) {
  const Rows rows = ReadRows("boardgames/chess_games.tsv");
  ASSERT_EQ(rows.size(), 15);
  for (const auto& row : rows) {
    SCOPED_TRACE(row.at("file") + " " + row.at("game"));
    Table table = After("", {{"fen", row.at("start_fen")}, {"draws", "off"}});
    Table strict = After("", {{"fen", row.at("start_fen")}});
    std::map<std::vector<std::string>, int> times_seen;
    int times = 0;
    for (const std::string& move : Words(row.at("uci_moves"))) {
      table.PlayInTurn({move});
      if (!strict.over()) strict.PlayInTurn({move});
      const std::vector<std::string> fields = Words(Fen(table));
      times = ++times_seen[{fields.begin(), fields.begin() + 4}];
    }
    EXPECT_EQ(table.state().steps(), std::stoi(row.at("plies")));
    EXPECT_EQ(Fen(table), row.at("final_fen"));
    EXPECT_EQ(times >= 3 ? "threefold" : Ending(After("", {{"fen", Fen(table)}})),
              absl::StrReplaceAll(row.at("final_position_ends_by"), {{"-", "_"}}));
    EXPECT_EQ(Ending(strict) == "repetition" && strict.state().steps() < table.state().steps(),
              row.at("features").find("played-on-after-threefold") != std::string::npos);
  }
}

TEST(Chess, MateWinsAndStalemateDrawsUnderEveryRuleOfDraws) {
  for (const char* draws : {"auto", "fide", "off"}) {
    const Table mate = After("f2f3 e7e5 g2g4 d8h4", {{"draws", draws}});
    EXPECT_TRUE(mate.over());
    EXPECT_THAT(mate.returns(), ElementsAre(-1, 1));
    const Table stalemate = After("c5b6", {{"fen", "k7/8/8/2Q5/8/8/8/K7 w - -"}, {"draws", draws}});
    EXPECT_EQ(Ending(stalemate), "stalemate");
    EXPECT_THAT(stalemate.returns(), ElementsAre(0, 0));
  }
}

TEST(Chess, RepetitionDrawsAtTheThirdOrTheFifthTimeOrNever) {
  EXPECT_FALSE(After(knights_out_and_back + " g1f3 g8f6 f3g1").over());
  EXPECT_EQ(Ending(After(Times(2, knights_out_and_back))), "repetition");
  EXPECT_FALSE(
      After(Times(3, knights_out_and_back) + "g1f3 g8f6 f3g1", {{"draws", "fide"}}).over());
  EXPECT_EQ(Ending(After(Times(4, knights_out_and_back), {{"draws", "fide"}})), "repetition");
  EXPECT_FALSE(After(Times(60, knights_out_and_back), {{"draws", "off"}}).over());
}

TEST(Chess, APositionWithOtherRightsIsAnother) {
  const Settings castles = {{"fen", "4k3/8/8/8/8/8/8/4K2R w K -"}};
  EXPECT_FALSE(After(Times(2, "h1h2 e8e7 h2h1 e7e8"), castles).over());
  EXPECT_TRUE(After(Times(2, "h1h2 e8e7 h2h1 e7e8") + "h1h2", castles).over());
  const std::string shuffle = "e2e4 " + Times(2, "e8e7 e1d1 e7e8 d1e1");
  EXPECT_FALSE(After(shuffle, {{"fen", "4k3/8/8/8/3p4/8/4P3/4K3 w - -"}}).over());
  EXPECT_TRUE(After(shuffle, {{"fen", "4k3/8/8/8/p7/8/4P3/4K3 w - -"}}).over());
}

TEST(Chess, FiftyOrSeventyFiveQuietMovesDrawUnlessTheLastMates) {
  const std::string board = "k7/8/1K6/8/8/8/8/7R w - - ";
  EXPECT_FALSE(After("h1h2", {{"fen", board + "98 80"}}).over());
  EXPECT_EQ(Ending(After("h1h2", {{"fen", board + "99 80"}})), "no_progress");
  EXPECT_THAT(After("h1h8", {{"fen", board + "99 80"}}).returns(), ElementsAre(1, -1));
  EXPECT_FALSE(After("h1h2", {{"fen", board + "148 80"}, {"draws", "fide"}}).over());
  EXPECT_TRUE(After("h1h2", {{"fen", board + "149 80"}, {"draws", "fide"}}).over());
  EXPECT_FALSE(After("h1h2", {{"fen", board + "149 80"}, {"draws", "off"}}).over());
}

TEST(Chess, TooLittleMaterialDrawsUnlessDrawsAreOff) {
  const std::map<std::string, bool> drawn = {{"8", true},    {"N7", true},   {"B7", true},
                                             {"B1b5", true}, {"Bb6", false}, {"NN6", false},
                                             {"Nn6", false}, {"Nb6", false}, {"P7", false}};
  for (const auto& [rank, draws] : drawn) {
    const std::string fen = "7k/8/8/8/" + rank + "/8/8/6K1 w - -";
    EXPECT_EQ(After("", {{"fen", fen}}).over(), draws) << rank;
    EXPECT_EQ(After("", {{"fen", fen}, {"draws", "fide"}}).over(), draws) << rank;
    EXPECT_FALSE(After("", {{"fen", fen}, {"draws", "off"}}).over()) << rank;
  }
}

TEST(Chess, ASideThatCastlesLosesBothItsRights) {
  const Settings corners = {{"fen", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"}};
  EXPECT_EQ(Fen(After("e1g1", corners)), "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1 1");
  EXPECT_EQ(Fen(After("e1g1 e8c8", corners)), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
  EXPECT_EQ(Fen(After("a1a8", corners)), "R3k2r/8/8/8/8/8/8/4K2R b Kk - 0 1");
}

TEST(Chess, EachChoiceDependsOnThoseBeforeIt) {
  const Table table = After("", {{"fen", "1n5k/P7/8/8/8/8/8/K7 w - -"}});
  const auto options = [&](const std::map<std::string, std::string>& chosen) {
    const Schema& schema = table.game().schema();
    std::vector<std::string> texts;
    for (const ValueRun run :
         table.game().Options(table.state(), 0, 0, ParseChoices(schema, 0, chosen).value())) {
      for (int value = run.first; value <= run.last; ++value) {
        texts.push_back(schema.ValueText(schema.actions[0].choices[chosen.size()].domain, value));
      }
    }
    return texts;
  };
  EXPECT_THAT(options({}), ElementsAre("a7", "a1"));
  EXPECT_THAT(options({{"from", "a7"}}), ElementsAre("a8", "b8"));
  EXPECT_THAT(options({{"from", "a7"}, {"to", "b8"}}), ElementsAre("q", "r", "b", "n"));
  EXPECT_THAT(options({{"from", "a1"}, {"to", "b1"}}), ElementsAre("none"));
  EXPECT_THAT(table.Moves(0), AllOf(Contains("a7b8n"), Contains("a1b1"), Not(Contains("a7a8"))));
}

TEST(Chess, IsDrawnWithItsFilesAndRanksAndWithoutItsBookkeeping) {
  const std::string drawing = Draw(After("g1f3").view(0));
  EXPECT_THAT(drawing, StartsWith("  a b c d e f g h\n8 r n b q k b n r\n"));
  EXPECT_THAT(drawing, HasSubstr("3 . . . . . N . .\n"));
  EXPECT_THAT(drawing, Not(HasSubstr("quiet_move")));
}

TEST(Chess, ASaveOfNoPositionIsRefused) {
  const Table table = After("");
  const Schema& schema = table.game().schema();
  std::vector<int32_t> saved = table.game().Save(table.state());
  saved.at(schema.FindAttribute(*schema.FindKind("square"), "piece")->AddressOf(5)) = 0;
  EXPECT_EQ(table.game().Restore(saved, nullptr).status(),
            absl::DataLossError("this is no position of chess"));
}

TEST(Fen, IsReadAsPeopleWriteIt) {
  const std::string board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
  for (const std::string& text : {board + " w KQkq -", " " + board + "\tW  qkQK - 0 0\r\n",
                                  board + " w KQkq - 0", std::string("startpos")}) {
    EXPECT_EQ(chess::FenOf(chess::ParseFen(text).value()), chess::kStartFen) << text;
  }
}

TEST(Fen, NamesAnEnPassantSquareOnlyWhereTheCaptureIsLegal) {
  EXPECT_EQ(Fen(After("", {{"fen", "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1"}})),
            "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1");
  EXPECT_THAT(Fen(After("e2e4", {{"fen", "4k3/8/8/8/3p4/8/4P3/4K3 w - -"}})), HasSubstr(" e3 "));
  EXPECT_THAT(Fen(After("e2e4", {{"fen", "8/8/8/8/k2p3R/8/4P3/4K3 w - -"}})), HasSubstr("b - - "));
}

TEST(Fen, OneThatIsMalformedOrImpossibleNamesTheField) {
  const std::string kings = "4k3/8/8/8/8/8/8/4K3";
  const std::vector<std::array<std::string, 3>> cases = {
      {"", "piece placement", "is missing"},
      {"4k3/8/8/8/8/8/4K3 w - -", "piece placement", "8 ranks, not 7"},
      {"4k4/8/8/8/8/8/8/4K3 w - -", "piece placement", "rank 8 has 9 squares"},
      {"4k3/8/8/8/8/8/8/4K3pppp w - -", "piece placement", "rank 1 has 12 squares"},
      {"4k3/8/8/8/7/8/8/4K3 w - -", "piece placement", "rank 4 has 7 squares"},
      {"4k3/8/8/8/3x4/8/8/4K3 w - -", "piece placement", "\"x\", which is no piece"},
      {"8/8/8/8/8/8/8/4K3 w - -", "piece placement", "Black has 0 kings"},
      {"4k3/8/8/8/8/8/8/K3K3 w - -", "piece placement", "White has 2 kings"},
      {"P3k3/8/8/8/8/8/8/4K3 w - -", "piece placement", "a pawn stands on a8"},
      {"4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -", "piece placement", "9 pawns and promoted"},
      {kings, "side to move", "is missing"},
      {kings + " x - -", "side to move", "w or b"},
      {"4k3/8/8/8/8/8/4R3/4K3 w - -", "side to move", "Black is in check"},
      {"8/8/8/8/8/8/8/3kK3 b - -", "side to move", "White is in check"},
      {"4k3/8/3N1N2/8/8/8/4R3/4K3 b - -", "side to move", "more than two"},
      {kings + " w", "castling", "is missing"},
      {kings + " w X -", "castling", "some of KQkq"},
      {"4k3/8/8/8/8/8/8/4K2R w KK -", "castling", "each once"},
      {kings + " w q -", "castling", "Black's king on e8 and rook on a8"},
      {kings + " w -", "en passant", "is missing"},
      {kings + " w - e3", "en passant", "rank 6"},
      {kings + " w - z6", "en passant", "rank 6"},
      {kings + " w - e6", "en passant", "from e7 to e5"},
      {kings + " w - - -1 1", "halfmove clock", "whole number"},
      {kings + " w - - 0 one", "fullmove number", "whole number"},
      {kings + " w - - 0 1 x", "fullmove number", "\"x\" follows"}};
  for (const auto& [fen, field, cause] : cases) {
    const absl::Status status = TestGames().Build("chess", 0, {{"fen", fen}}).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << fen;
    EXPECT_THAT(std::string(status.message()),
                AllOf(StartsWith("chess: fen: "), HasSubstr(field + " field"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace odeon
