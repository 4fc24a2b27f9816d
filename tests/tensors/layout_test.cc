#include "odeon/services/training/tensors/layout.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "games/table.h"
#include "games/test_games.h"
#include "odeon/services/training/tensors/picks.h"
#include "tensors/tensor.h"

namespace odeon::tensors {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

v1::Layout LayoutFor(const std::string& game, const Settings& settings = {}, uint32_t window = 0) {
  return LayoutOf(*TestGame(game, settings), window).value();
}

std::vector<std::string> NamesIn(const v1::Layout& layout) {
  std::vector<std::string> names;
  for (const v1::Block& block : layout.blocks()) names.push_back(block.name());
  return names;
}

std::string Refusal(const Game& game, uint32_t window) {
  const absl::Status status = LayoutOf(game, window).status();
  EXPECT_TRUE(absl::IsInvalidArgument(status));
  return std::string(status.message());
}

TEST(Layout, BlocksCoverEveryGamesTensorWithFlagsFirst) {
  const Catalogue games = TestGames();
  for (const GameDefinition* game : games.Latest()) {
    SCOPED_TRACE(game->name);
    const v1::Layout layout = LayoutFor(game->name);
    std::set<std::string> names;
    uint32_t offset = 0;
    for (const v1::Block& block : layout.blocks()) {
      EXPECT_TRUE(names.insert(block.name()).second) << block.name();
      EXPECT_EQ(block.offset(), offset);
      EXPECT_EQ(block.coding() < v1::CODING_LINEAR, offset < layout.flags()) << block.name();
      offset += block.classes() * block.length() * block.places();
    }
    EXPECT_EQ(offset, layout.flags() + layout.numbers());
  }
}

TEST(Layout, ConnectFourIsFlagsAlone) {
  const v1::Layout layout = LayoutFor("connect_four");
  EXPECT_THAT(NamesIn(layout),
              ElementsAre("seat", "scene.turn", "scene.winner", "player.return", "square.disc"));
  EXPECT_EQ(layout.flags(), 2 + 3 + 3 + 3 + 3 * 42);
  EXPECT_EQ(layout.numbers(), 0);
  EXPECT_EQ(layout.actions(), 7);
  EXPECT_FALSE(layout.has_map() || layout.has_decline() || layout.picks() > 0);
}

TEST(Layout, LeavesOutSecretsAndBookkeeping) {
  EXPECT_THAT(NamesIn(LayoutFor("artillery")), Not(Contains("scene.target")));
  EXPECT_THAT(NamesIn(LayoutFor("chess")), Not(Contains(HasSubstr("quiet_move"))));
  EXPECT_THAT(NamesIn(LayoutFor("maze_chase")),
              Not(Contains(ContainsRegex("\\.(id|born|memory|cycle|world_width|bounds_top)$"))));
}

TEST(Layout, ChoosesACodingByTheSizeOfTheDomain) {
  const auto game = GameOf([](GameBuilder& builder) {
    builder.Actors("player", {"one"});
    builder.Attribute(kScene, "few", Range{1, 64}, kEveryone);
    builder.Attribute(kScene, "more", Range{0, 64}, kEveryone);
    builder.Attribute(kScene, "many", Range{-1025, 0}, kEveryone);
    builder.Attribute(kScene, "real", Range{0, 1024 * 16, 4}, kEveryone);
    builder.Attribute(kScene, "all", WideRange{}, kEveryone);
  });
  const v1::Layout layout = LayoutOf(*game).value();
  EXPECT_EQ(BlockOf(layout, "scene.few").coding(), v1::CODING_ONE_HOT);
  EXPECT_EQ(BlockOf(layout, "scene.more").coding(), v1::CODING_LINEAR);
  EXPECT_EQ(BlockOf(layout, "scene.many").coding(), v1::CODING_LOG);
  EXPECT_EQ(BlockOf(layout, "scene.real").coding(), v1::CODING_LINEAR);
  EXPECT_EQ(BlockOf(layout, "scene.all").coding(), v1::CODING_LOG);
}

TEST(Layout, FewArcadeObjectsKeepRowsAndManyAreOnlyOnTheMap) {
  const v1::Layout layout = LayoutFor("breakout");
  EXPECT_THAT(NamesIn(layout),
              IsSupersetOf({"map.ball", "ball", "ball.x", "ball.vy", "map.brick"}));
  EXPECT_THAT(NamesIn(layout), Not(Contains("brick.x")));
  EXPECT_EQ(layout.map().cell(), 8);
  EXPECT_EQ(layout.map().width(), 27);
  EXPECT_EQ(layout.map().height(), 30);
  EXPECT_EQ(LayoutFor("maze_chase").map().width(), 19);
}

TEST(Layout, BeingsThatAMoveNamesKeepRows) {
  EXPECT_THAT(NamesIn(LayoutFor("caves")), IsSupersetOf({"map.gem", "gem", "gem.x"}));
}

TEST(Layout, HasAWindowUnderFogOnLargeMapsAndOnRequest) {
  const auto field = [](int side) {
    return GameOf([=](GameBuilder& builder) {
      const auto players = builder.Actors("player", {"one"});
      builder.Attribute(players, "x", Range{0, side - 1}, kEveryone);
      builder.Attribute(players, "y", Range{0, 3}, kEveryone);
    });
  };
  EXPECT_EQ(LayoutFor("skirmish").map().width(), 15);
  EXPECT_EQ(LayoutOf(*field(32))->map().width(), 32);
  EXPECT_EQ(LayoutOf(*field(33))->map().width(), 15);
  EXPECT_FALSE(LayoutFor("sokoban").map().has_body());
  EXPECT_EQ(LayoutFor("sokoban", {}, 5).map().height(), 5);
}

TEST(Layout, SaysWhatIsWrongWithAWindow) {
  EXPECT_THAT(Refusal(*TestGame("skirmish"), 4), HasSubstr("the window is 4, and must be odd"));
  EXPECT_THAT(Refusal(*TestGame("skirmish"), 129), HasSubstr("at most 127"));
  EXPECT_THAT(Refusal(*TestGame("pong"), 5), HasSubstr("pong can have no window"));
}

TEST(Layout, RefusesATensorThatIsTooLarge) {
  const auto game = GameOf([](GameBuilder& builder) {
    builder.Actors("player", {"one"});
    builder.Array(kScene, "dust", 100'000, Range{0, 63}, kEveryone);
  });
  EXPECT_THAT(Refusal(*game, 0), HasSubstr("with scene.dust, a tensor of probe would have more"));
}

TEST(Layout, DecliningIsTheActionAfterTheLast) {
  const uint64_t moves = TestGame("coffee_shop")->schema().move_count();
  EXPECT_EQ(LayoutFor("coffee_shop").decline(), moves);
  EXPECT_EQ(LayoutFor("coffee_shop").actions(), moves + 1);
}

TEST(Layout, TooManyMovesAreMadeByPicks) {
  EXPECT_EQ(LayoutFor("artillery").picks(), 3);
  EXPECT_EQ(LayoutFor("artillery").actions(), 300);
}

TEST(Picks, ALargeChoiceTakesSeveralDigits) {
  const ActionSchema action{.choices = {{"one", {.min = 5, .max = 5}},
                                        {"full", {.min = 1, .max = 1024}},
                                        {"over", {.min = -1024, .max = 1024}}}};
  EXPECT_THAT(DigitsOf(action),
              ElementsAre(Digit{0, 1, 1}, Digit{1, 1, 1024}, Digit{2, 1024, 3}, Digit{2, 1, 1024}));
}

}  // namespace
}  // namespace odeon::tensors
