#include <gmock/gmock.h>
#include <odeon/testing.h>

#include <deque>
#include <set>

#include "games/table.h"
#include "odeon/engine/drawing.h"
#include "odeon/games/built_in.h"
#include "worlds/outside_worlds.h"

namespace odeon {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr const char* kCollection =
    "######\n#@$ .#\n######\n\n"
    "#####\n#@ *#\n#####\n\n"
    " ######\n##+$$ #\n# *   #\n#   . #\n#######\n";

GivenWorld Collection() {
  return GivenWorld::Of(ReadWorldFile("three.xsb", [](const auto&) { return kCollection; }));
}

Table EnteredLevel(const Settings& settings, std::optional<GivenWorld> world = {}) {
  Table table(BuiltInGames().Build("sokoban", 1, settings, std::move(world)).value());
  table.Step({});
  return table;
}

void Play(Table& table, std::string_view moves) {
  for (const char move : moves) table.Play({{0, {move}}});
}

std::string Position(const Table& table) {
  return std::string(table.view(0).MetadataOf({}, "position"));
}

TEST(Sokoban, ABlockedMoveIsIllegal) {
  Table table = EnteredLevel({{"level", "3"}}, Collection());
  EXPECT_THAT(table.Moves(0), ElementsAre("d"));
  Play(table, "D");
  EXPECT_THAT(table.Moves(0), ElementsAre("l", "u", "r"));
}

TEST(Sokoban, IsDrawnAndWrittenAsXsb) {
  Table table = EnteredLevel({{"level", "3"}}, Collection());
  EXPECT_EQ(Position(table), " ######\n##+$$ #\n# *   #\n#   . #\n#######");
  EXPECT_THAT(Draw(table.view(0)), HasSubstr(Position(table)));
  Play(table, "dr");
  EXPECT_EQ(Position(table), " ######\n##.$$ #\n# .@  #\n# $ . #\n#######");
  EXPECT_THAT(Draw(table.view(0)), HasSubstr(Position(table)));
}

TEST(Sokoban, RequestsEachNextLevel) {
  Table table = EnteredLevel({{"levels", "3"}}, Collection());
  Play(table, "rR");
  EXPECT_THAT(table.Events(0), ElementsAre("solved level=1"));
  ASSERT_EQ(table.phase(), Phase::kAwaitingWorld);
  table.Step({});
  EXPECT_THAT(table.returns(), ElementsAre(1));
  Play(table, "r");
  ASSERT_EQ(table.phase(), Phase::kAwaitingWorld);
  table.Step({});
  EXPECT_THAT(table.returns(), ElementsAre(2));
  EXPECT_THAT(Position(table), HasSubstr("##+$$ #"));
  EXPECT_THAT(table.Moves(0), ElementsAre("d"));
}

TEST(Sokoban, ALastLevelThatBeginsSolvedCountsAtOnce) {
  const Table table = EnteredLevel({{"level", "2"}}, Collection());
  EXPECT_EQ(table.phase(), Phase::kFinished);
  EXPECT_THAT(table.returns(), ElementsAre(1));
}

TEST(Sokoban, AnEarlierLevelThatBeginsSolvedTakesAnyMoveEvenWhereAllAreBlocked) {
  const auto text = [](const auto&) { return "####\n#@*#\n####\n\n#####\n#@$.#\n#####\n"; };
  Table table = EnteredLevel({{"levels", "2"}}, GivenWorld::Of(ReadWorldFile("two.xsb", text)));
  EXPECT_THAT(table.Moves(0), ElementsAre("l", "u", "r", "d"));
  Play(table, "r");
  EXPECT_EQ(Position(table), "####\n#@*#\n####");
  table.Step({});
  Play(table, "r");
  EXPECT_THAT(table.returns(), ElementsAre(2));
}

TEST(Sokoban, IsTruncatedAtItsStepLimitUnlessThatStepSolvesIt) {
  for (const char* moves : {"rl", "rr"}) {
    Table table = EnteredLevel({{"step_limit", "2"}}, Collection());
    Play(table, moves);
    EXPECT_EQ(table.phase(), moves[1] == 'r' ? Phase::kFinished : Phase::kTruncated);
  }
}

TEST(Sokoban, ALevelBeyondTheCollectionIsRefusedWithItsSize) {
  for (const Settings& settings : {Settings{{"level", "4"}}, {{"level", "2"}, {"levels", "3"}}}) {
    const absl::Status status = BuiltInGames().Build("sokoban", 1, settings, Collection()).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status));
    EXPECT_THAT(std::string(status.message()), HasSubstr("has 3 levels, so there is no level 4"));
  }
}

Table EnteredCorridor(const std::vector<std::pair<const char*, int>>& objects, int width = 5) {
  WorldParts parts{.width = width, .height = 1, .tiles = std::vector<Tile>(width)};
  for (const auto& [type, x] : objects) parts.objects.push_back({.type = type, .at = {x, 0}});
  return EnteredLevel({}, GivenWorld::Of({std::make_shared<const World>(parts)}));
}

TEST(Sokoban, ReadsTypesInAnyCaseAndTakesTheEdgeForAWall) {
  Table table = EnteredCorridor({{"Player", 0}, {"BOX", 3}, {"goal", 1}, {"lamp", 9}});
  EXPECT_THAT(table.Moves(0), ElementsAre("r"));
  Play(table, "rrr");
  EXPECT_THAT(table.Moves(0), ElementsAre("l"));
}

TEST(Sokoban, SaysWhyALevelIsNoSokoban) {
  const std::map<std::string, std::vector<std::pair<const char*, int>>> causes = {
      {"\"player\", and has 0", {}},
      {"\"player\", and has 2", {{"player", 0}, {"player", 1}}},
      {"no object of the type \"box\"", {{"player", 0}}},
      {"as many goals as boxes", {{"player", 0}, {"box", 1}}},
      {"the box at 7,0 is not on the floor", {{"player", 0}, {"box", 7}}},
      {"1,0 has more than one box", {{"player", 0}, {"box", 1}, {"box", 1}}},
      {"stands on a box", {{"player", 0}, {"box", 0}, {"goal", 1}}}};
  for (const auto& [cause, objects] : causes) {
    EXPECT_THAT([&] { EnteredCorridor(objects); }, ThrowsMessage<WorldError>(HasSubstr(cause)));
  }
  const auto enter = [](int width) {
    EnteredCorridor({{"player", 0}, {"box", 1}, {"goal", 2}}, width);
  };
  EXPECT_NO_THROW(enter(65'536));
  EXPECT_THAT([&] { enter(65'537); }, ThrowsMessage<WorldError>(HasSubstr("at most 65536 cells")));
}

// By a search of every position, nearest first. Nothing if there is no solution.
std::optional<int> FewestMoves(const Table& table) {
  const Game& game = table.game();
  FastChance chance(0);
  std::set<std::vector<int32_t>> seen;
  std::vector<Move> moves;
  for (std::deque<State> open = {table.state()}; !open.empty(); open.pop_front()) {
    if (game.Returns(open.front())[0] == 1) return open.front().steps();
    game.LegalMoves(open.front(), 0, moves);
    for (const Move move : moves) {
      State next = open.front();
      SeatMove only{0, move};
      game.Step(next, {&only, 1}, chance);
      std::vector<int32_t> position = game.Save(next);
      position[State::kSteps] = 0;
      if (seen.insert(std::move(position)).second) open.push_back(std::move(next));
    }
  }
  return std::nullopt;
}

TEST(Sokoban, TheLevelsThatItMakesDifferAndCanBeSolved) {
  std::set<std::string> positions;
  for (const int level : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 1'000'000'000}) {
    const Table table = EnteredLevel({{"level", std::to_string(level)}});
    EXPECT_TRUE(positions.insert(Position(table)).second);
    EXPECT_GT(FewestMoves(table).value_or(0), 0) << Position(table);
  }
}

TEST(Sokoban, ConformsOverSeveralLevels) {
  const GameDefinition game = *BuiltInGames().Find("sokoban").value();
  EXPECT_TRUE(Conforms(game, {{"levels", "3"}, {"step_limit", "60"}},
                       {.games = 20, .world = Collection()}));
  EXPECT_TRUE(Conforms(game, {{"level", "10"}, {"levels", "2"}}, {.games = 2}));
}

using KnownSokoban = OutsideDataTest;

TEST_F(KnownSokoban, EachShortestSolutionEndsItsLevelOnItsLastMove) {
  const Rows rows = ReadRows("sokoban/shortest_solutions.tsv");
  ASSERT_EQ(rows.size(), 21);
  for (const Row& row : rows) {
    SCOPED_TRACE(row.at("file") + " " + row.at("level"));
    Table table = EnteredLevel({{"level", row.at("level")}},
                               GivenWorld::Of(OutsideLevels("sokoban/" + row.at("file"))));
    Play(table, row.at("lurd"));
    EXPECT_EQ(table.phase(), Phase::kFinished);
    EXPECT_THAT(table.returns(), ElementsAre(1));
  }
}

TEST_F(KnownSokoban, TheRulesAllowNoShorterSolution) {
  const GivenWorld microban = GivenWorld::Of(OutsideLevels("sokoban/Microban.txt"));
  const Rows rows = ReadRows("sokoban/shortest_solutions.tsv");
  for (const Row& row : std::span(rows).first(4)) {
    EXPECT_EQ(FewestMoves(EnteredLevel({{"level", row.at("level")}}, microban)),
              std::stoi(row.at("fewest_moves")));
  }
}

}  // namespace
}  // namespace odeon
