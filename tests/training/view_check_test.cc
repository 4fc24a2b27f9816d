#include "odeon/services/training/view_check.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "games/test_games.h"
#include "odeon/engine/belief.h"
#include "odeon/engine/drawing.h"
#include "odeon/engine/playout.h"
#include "odeon/engine/viewer.h"

namespace odeon::training {
namespace {

using testing::HasSubstr;

std::shared_ptr<const Game> GameOf(const std::string& name) {
  return BuildGame(**TestGames().Find(name), {}).value();
}

// Seat 0's, after some steps.
std::vector<Cell> SeenCells(const Game& game, int steps, uint64_t seed = 0) {
  FastChance chance(seed);
  State state;
  game.Start(state, chance);
  RandomPlayer player(game, chance.Split());
  Viewer viewer(game, 0);
  viewer.UpdateSightings(state);
  for (int step = 0; step < steps && player.Step(state); ++step) viewer.UpdateSightings(state);
  std::vector<Cell> cells;
  viewer.AddCells(state, cells);
  return cells;
}

void Put(std::vector<Cell>& cells, Cell cell) {
  const auto at = std::ranges::lower_bound(cells, cell.address, {}, &Cell::address);
  if (at != cells.end() && at->address == cell.address) {
    *at = cell;
  } else {
    cells.insert(at, cell);
  }
}

std::string FaultOf(const Game& game, const std::vector<Cell>& cells) {
  return std::string(CheckedView(game, cells).status().message());
}

TEST(ViewCheck, NamesWhatIsWrong) {
  const std::shared_ptr<const Game> game = GameOf("skirmish");
  const Schema& schema = game->schema();
  const std::vector<Cell> seen = SeenCells(*game, 3);
  const auto with = [&](const std::vector<Cell>& changes) {
    std::vector<Cell> cells = seen;
    for (const Cell cell : changes) Put(cells, cell);
    return FaultOf(*game, cells);
  };
  const int items = *schema.FindKind("item");
  const int last = schema.kinds[items].count;
  EXPECT_EQ(with({}), "");
  EXPECT_THAT(FaultOf(*game, {seen[1], seen[0]}), HasSubstr("must rise"));
  EXPECT_THAT(FaultOf(*game, {seen.begin() + 1, seen.end()}), HasSubstr("world_width is missing"));
  EXPECT_THAT(with({{State::kSteps, 1}}), HasSubstr("no value has the address 0"));
  EXPECT_THAT(with({{UINT32_MAX, 0}}), HasSubstr("no value has the address 4294967295"));
  EXPECT_THAT(with({{State::kWorldWidth, -1}}), HasSubstr("is -1, outside its range"));
  EXPECT_THAT(with({{State::kWorldWidth, 1 << 20}, {State::kWorldHeight, 1 << 20}}),
              HasSubstr("no world is"));
  EXPECT_THAT(with({{State::kRight, 100'000}}), HasSubstr("bounds"));
  EXPECT_THAT(with({{schema.terrain_address, 9}}), HasSubstr("is no tile"));
  EXPECT_THAT(with({{schema.FindAttribute(items, "x")->AddressOf(last), 0}}),
              HasSubstr("without an id"));
}

// Changes a few cells, mostly to values that are in range.
void Spoil(const Schema& schema, std::vector<Cell>& cells, FastChance& chance) {
  for (uint32_t left = 1 + chance.Below(4); left > 0 && !cells.empty(); --left) {
    const AttributeSchema& attribute = schema.attributes[chance.Below(schema.attributes.size())];
    const auto first = std::ranges::lower_bound(cells, attribute.address, {}, &Cell::address);
    const auto end = std::ranges::lower_bound(
        cells, attribute.AddressOf(schema.kinds[attribute.kind].count + 1), {}, &Cell::address);
    const uint32_t way = chance.Below(12);
    if (way == 0) {
      cells.erase(cells.begin() + chance.Below(cells.size()));
    } else if (way == 1) {
      Put(cells, {chance.Below(schema.terrain_address + 500), static_cast<int>(chance.Below(5))});
    } else if (first != end) {
      const DomainSchema& domain = attribute.domain;
      const int64_t low = std::max<int64_t>(domain.min, INT32_MIN);
      const int64_t high = std::min<int64_t>(domain.max, INT32_MAX);
      const int64_t any = low + chance.Below(std::min<int64_t>(high - low + 1, UINT32_MAX));
      const int64_t value = way == 2 ? high + 1 : way < 5 ? low : way < 7 ? high : any;
      first[chance.Below(end - first)].value = static_cast<int32_t>(value);
    }
  }
}

// False if the rules refuse the state, which is their right.
bool CanBePlayed(const Game& game, const View& view, FastChance& chance) {
  const Belief belief(game, view, 0);
  try {
    State state;
    belief.Draw(state, chance);
    RandomPlayer player(game, chance.Split());
    for (int step = 0; step < 8; ++step) {
      Draw(FreshView(game, state, step % game.schema().seats()));
      if (!player.Step(state)) break;
    }
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

class SpoiltViews : public testing::TestWithParam<std::string> {};

TEST_P(SpoiltViews, AreRefusedOrArePlayedWithoutHarm) {
  const char* const wanted = std::getenv("ODEON_SPOILT_VIEWS");
  const int rounds = wanted == nullptr ? 200 : std::stoi(wanted);
  const std::shared_ptr<const Game> game = GameOf(GetParam());
  FastChance chance(1);
  int refused = 0;
  int played = 0;
  for (int round = 0; round < rounds; ++round) {
    std::vector<Cell> cells = SeenCells(*game, 1 + round % 40, round);
    ASSERT_EQ(FaultOf(*game, cells), "");
    Spoil(game->schema(), cells, chance);
    const absl::StatusOr<View> view = CheckedView(*game, cells);
    if (!view.ok()) ++refused;
    // A vast world is sound, and only slow.
    if (view.ok() && TilesOf(*view) < 100'000 && CanBePlayed(*game, *view, chance)) ++played;
  }
  EXPECT_GT(refused, 0);
  EXPECT_GT(played, 0);
}

INSTANTIATE_TEST_SUITE_P(EveryGame, SpoiltViews,
                         testing::Values("asteroids", "breakout", "caves", "chess", "coffee_market",
                                         "coffee_shop", "connect_four", "goofspiel", "invaders",
                                         "kaboom", "kuhn_poker", "lander", "leduc_poker",
                                         "maze_chase", "orbital", "othello", "pong", "skirmish",
                                         "sokoban", "tic_tac_toe"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace odeon::training
