// What people type: names, settings and moves.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/table.h"
#include "games/test_games.h"
#include "odeon/engine/move_text.h"
#include "odeon/engine/nearest.h"

namespace odeon {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

template <class T>
std::string Refusal(const absl::StatusOr<T>& result,
                    absl::StatusCode code = absl::StatusCode::kInvalidArgument) {
  EXPECT_EQ(result.status().code(), code);
  return std::string(result.status().message());
}

TEST(Nearest, ForgivesSlipsStartsAndSingleWords) {
  const std::vector<std::string> known = {"connect_four", "goofspiel", "kuhn_poker", "tic_tac_toe"};
  for (const char* typed : {"conect_four", "connetc_four", "CONNECT4", "conect4", "four"}) {
    EXPECT_THAT(Nearest(typed, known), ElementsAre("connect_four")) << typed;
  }
  EXPECT_THAT(Nearest("tictactoe", known), ElementsAre("tic_tac_toe"));
  EXPECT_THAT(Nearest("cup.toml", std::vector<std::string>{"cu", "cup"}), ElementsAre("cup"));
  for (const char* typed : {"", "x", "backgammon"}) EXPECT_THAT(Nearest(typed, known), IsEmpty());
}

TEST(Nearest, ListsWhatIsKnownWhenNothingIsNear) {
  const std::vector<std::string> known = {"left", "right"};
  EXPECT_EQ(UnknownName("way", "down", known), R"(unknown way "down"; choose from left, right)");
  EXPECT_EQ(UnknownName("way", "down", {}), R"(unknown way "down"; there are none)");
}

TEST(Quoted, KeepsTextAndEscapesAllElse) {
  EXPECT_EQ(Quoted("café ♞ 🎲"), "\"café ♞ 🎲\"");
  EXPECT_EQ(Quoted("a\n\"\x1b[2J"), R"("a\n\"\x1b[2J")");
  EXPECT_EQ(Quoted("\xff\xc2\x9b\xed\xa0\x80\xe2\x99"), R"("\xff\xc2\x9b\xed\xa0\x80\xe2\x99")");
}

TEST(Quoted, CutsLongTextBetweenCharacters) {
  const std::string start = std::string(63, 'a') + "é";
  EXPECT_EQ(Quoted(start + std::string(100'000, 'b')), '"' + start + "...\"");
}

TEST(Catalogue, NamesTheNearestGameAndTheLatestVersion) {
  const Catalogue games = TestGames();
  EXPECT_EQ(Refusal(games.Find("gofspiel"), absl::StatusCode::kNotFound),
            R"(unknown game "gofspiel"; did you mean "goofspiel"?)");
  EXPECT_EQ(Refusal(games.Find("goofspiel", 7), absl::StatusCode::kNotFound),
            "goofspiel has no version 7; the latest is 1");
}

TEST(Catalogue, KeepsOldVersionsBesideTheLatest) {
  Catalogue games;
  games.Add({"go", 2});
  games.Add({"go", 1});
  EXPECT_EQ(games.Find("go").value()->version, 2);
  EXPECT_EQ(games.Find("go", 1).value()->version, 1);
  EXPECT_EQ(games.Latest().size(), 1);
  EXPECT_THROW(games.Add({"go", 1}), RuleError);
}

std::string SettingRefusal(const std::string& game, const Settings& settings) {
  return Refusal(TestGames().Build(game, Catalogue::kLatest, settings));
}

TEST(Settings, AWrongOneIsRefusedWithWhatWouldBeRight) {
  for (const std::string value : {"0", "53", "", "many", "1.5", "99999999999"}) {
    EXPECT_EQ(SettingRefusal("goofspiel", {{"cards", value}}),
              "goofspiel: cards must be 1 to 52, not \"" + value + '"');
  }
  EXPECT_EQ(SettingRefusal("goofspiel", {{"crads", "3"}}),
            R"(goofspiel: unknown setting "crads"; did you mean "cards"?)");
  EXPECT_EQ(SettingRefusal("lander", {{"body", "sun"}}),
            R"(lander: body must be one of moon, mars, not "sun")");
  EXPECT_THAT(SettingRefusal("lander", {{"craft", std::string(1025, 'x')}}),
              HasSubstr("craft must be text of at most 1024 bytes"));
}

TEST(Settings, EqualValuesGetOneSpellingAndDefaultsAreLeftOut) {
  EXPECT_EQ(TestGame("goofspiel", {{"cards", "05"}, {"seats", "2"}})->schema().ChangedSettings(),
            (Settings{{"cards", "5"}}));
  EXPECT_EQ(TestGame("lander", {{"body", "MARS"}})->schema().ChangedSettings(),
            (Settings{{"body", "mars"}}));
}

std::string Respelled(const std::string& name, const std::string& text) {
  const auto game = TestGame(name);
  const absl::StatusOr<Move> move = ParseMove(game->schema(), text);
  return move.ok() ? MoveText(game->schema(), *move) : Refusal(move);
}

TEST(MoveText, ForgivesCaseSpacesAndTheNameOfTheOnlyAction) {
  EXPECT_EQ(Respelled("coffee_shop", "  ORDER\tLatte 2\r\n"), "order latte 2");
  EXPECT_EQ(Respelled("tic_tac_toe", "5"), "mark_square 5");
  EXPECT_EQ(Respelled("lander", "burn 0.3"), "B0.25");
}

TEST(MoveText, ANotationIsReadInAnyCaseBesideTheLongForm) {
  EXPECT_EQ(Respelled("chess", " E7E8Q\n"), "e7e8q");
  EXPECT_EQ(Respelled("chess", "move e2 e4 none"), "e2e4");
  EXPECT_EQ(Respelled("othello", "place D3"), "d3");
  EXPECT_EQ(Respelled("othello", "Pass"), "pass");
  EXPECT_EQ(Respelled("lander", "b1.5"), "B1.5");
  for (const char* text : {"e2e9", "e2", "e2e4k", "e2e4none", "Nf3"}) {
    EXPECT_EQ(Respelled("chess", text), R"(the move must have the form "<from><to><promotion>")");
  }
  EXPECT_EQ(Respelled("lander", "B9"), R"(the move must have the form "B<thrust>" or "X")");
}

TEST(MoveText, NamesWhatIsWrong) {
  const std::map<std::string, std::string> refusals = {
      {" ", "the move is empty"},
      {std::string(2000, 'x'), "the move is too long"},
      {"oder latte 1", R"(unknown action "oder"; did you mean "order"?)"},
      {"order late 1", R"(unknown drink "late"; did you mean "latte"?)"},
      {"order latte", R"(the move must have the form "order <drink> <size>")"},
      {"browse 1", R"(the move must have the form "browse")"},
      {"drink 0", R"(cup must be a number from 1 to 3, not "0")"}};
  for (const auto& [text, refusal] : refusals) EXPECT_EQ(Respelled("coffee_shop", text), refusal);
  for (const std::string column : {"8", "-1", "1.5", "nan", "inf", "4294967297", "four"}) {
    EXPECT_EQ(Respelled("connect_four", column),
              "column must be a number from 1 to 7, not \"" + column + '"');
  }
}

TEST(MoveText, ChoicesByNameMayStopEarlyButNotSkip) {
  const auto game = TestGame("coffee_shop");
  const Schema& schema = game->schema();
  EXPECT_THAT(ParseChoices(schema, 0, {{"drink", "latte"}}).value(), ElementsAre(1));
  EXPECT_THAT(Refusal(ParseChoices(schema, 0, {{"size", "1"}})), HasSubstr("must have the form"));
  EXPECT_THAT(Refusal(ParseChoices(schema, 0, {{"sise", "1"}})),
              HasSubstr("did you mean \"size\""));
  EXPECT_FALSE(ParseChoices(schema, 0, {{"drink", "latte"}, {"DRINK", "latte"}}).ok());
  EXPECT_THAT(Refusal(ParseMove(schema, "order", {{"drink", "latte"}})),
              HasSubstr("must have the form"));
}

}  // namespace
}  // namespace odeon
