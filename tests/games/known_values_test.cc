// The built-in games against counts that were made elsewhere, and against their own past.

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <unordered_map>

#include "games/signature.h"
#include "games/table.h"
#include "odeon/engine/game_tree.h"
#include "odeon/engine/information_state.h"
#include "odeon/engine/move_text.h"
#include "odeon/games/built_in.h"
#include "outside_data.h"

namespace odeon {
namespace {

class KnownValues : public OutsideDataTest {
 protected:
  static std::string Fact(const std::string& game, const std::string& fact) {
    for (const Row& row : ReadRows("boardgames/small_games.tsv")) {
      if (row.at("game") == game && row.at("fact") == fact) return row.at("value");
    }
    throw std::out_of_range("no fact: " + fact);
  }

  static double MeanReturn(const std::string& game) {
    const std::vector<std::string> parts =
        absl::StrSplit(Fact(game, "first seat's mean return, uniform play"), '/');
    return std::stod(parts.at(0)) / std::stod(parts.at(1));
  }
};

std::string Paths(const std::string& game, int most_steps) {
  std::vector<uint64_t> paths;
  for (int depth = 1; depth <= most_steps; ++depth) paths.push_back(Perft(*TestGame(game), depth));
  return absl::StrJoin(paths, ",");
}

struct Census {
  int complete_games = 0;
  double first_seat_return = 0;
  std::set<uint64_t> positions;
};

void Count(const Game& game, const State& state, double probability, Census& census) {
  census.positions.insert(game.Digest(state));
  if (game.PhaseOf(state) == Phase::kFinished) {
    ++census.complete_games;
    census.first_seat_return += probability * game.Returns(state)[0];
  }
  ForEachStep(game, state, [&](const Branch& next) {
    Count(game, next.state, probability * next.probability, census);
  });
}

Census CensusOf(const Game& game) {
  Census census;
  ForEachStart(game, [&](const Branch& at) { Count(game, at.state, at.probability, census); });
  return census;
}

// Gathers the information states in which the viewer's seat has to act.
void Gather(const Game& game, const Branch& at, int seat, Viewer viewer, InformationState known,
            std::set<uint64_t>& keys) {
  for (const SeatMove& each : at.moves) {
    if (each.seat == seat) known.Play(each.move);
  }
  Observation observation;
  viewer.Look(at.state, at.happenings, observation);
  known.Observe(observation);
  if (game.CanAct(at.state, seat)) keys.insert(known.key());
  ForEachStep(game, at.state,
              [&](const Branch& next) { Gather(game, next, seat, viewer, known, keys); });
}

TEST_F(KnownValues, TicTacToe) {
  EXPECT_EQ(Paths("tic_tac_toe", 9), Fact("tic_tac_toe", "paths at depths 1-9"));
  const Census census = CensusOf(*TestGame("tic_tac_toe"));
  EXPECT_EQ(census.complete_games, std::stoi(Fact("tic_tac_toe", "complete games")));
  EXPECT_EQ(census.positions.size(), std::stoul(Fact("tic_tac_toe", "distinct positions")));
  EXPECT_NEAR(census.first_seat_return, MeanReturn("tic_tac_toe"), 1e-9);
}

TEST_F(KnownValues, ConnectFourPaths) {
  EXPECT_EQ(Paths("connect_four", 8), Fact("connect_four", "paths at depths 1-8"));
}

TEST_F(KnownValues, ConnectFourPositionsAndWins) {
  const Rows rows = ReadRows("boardgames/connect4_positions.tsv");
  ASSERT_EQ(rows.size(), 10);
  const auto game = TestGame("connect_four");
  std::unordered_map<uint64_t, State> next;
  const BranchVisitor keep = [&](const Branch& at) {
    next.try_emplace(game->Digest(at.state), at.state);
  };
  ForEachStart(*game, keep);
  for (const Row& row : rows) {
    const auto level = std::exchange(next, {});
    int won = 0;
    for (const auto& [digest, state] : level) {
      won += game->PhaseOf(state) == Phase::kFinished ? 1 : 0;
      if (&row != &rows.back()) ForEachStep(*game, state, keep);
    }
    EXPECT_EQ(level.size(), std::stoul(row.at("distinct_positions"))) << row.at("ply");
    EXPECT_EQ(won, std::stoi(row.at("of_which_won"))) << row.at("ply");
  }
}

TEST_F(KnownValues, BothPokers) {
  for (const std::string name : {"kuhn_poker", "leduc_poker"}) {
    SCOPED_TRACE(name);
    const auto game = TestGame(name);
    const Census census = CensusOf(*game);
    EXPECT_EQ(census.complete_games, std::stoi(Fact(name, "complete games, deals included")));
    EXPECT_NEAR(census.first_seat_return, MeanReturn(name), 1e-12);
    std::set<uint64_t> keys;
    for (const int seat : {0, 1}) {
      ForEachStart(
          *game, [&](const Branch& at) { Gather(*game, at, seat, Viewer(*game, seat), {}, keys); });
    }
    EXPECT_EQ(keys.size(), std::stoul(Fact(name, "information states")));
  }
}

TEST_F(KnownValues, OthelloPathsPassesAndEarlyEnds) {
  const Rows rows = ReadRows("boardgames/othello_perft.tsv");
  ASSERT_EQ(rows.size(), 10);
  const auto game = TestGame("othello");
  const int pass = ParseAction(game->schema(), "pass").value();
  // By the depth of the last ply.
  std::array<uint64_t, 11> passes{};
  std::array<uint64_t, 11> ended_before{};
  const BranchVisitor visit = [&](const Branch& at) {
    const int depth = at.state.steps() + 1;
    passes[depth] += game->IsAvailable(at.state, (depth + 1) % 2, pass) ? 1 : 0;
    ended_before[depth] += game->PhaseOf(at.state) == Phase::kFinished ? 1 : 0;
    if (depth < 10) ForEachStep(*game, at.state, visit);
  };
  ForEachStart(*game, visit);
  uint64_t ended = 0;
  for (const Row& row : rows) {
    const int depth = std::stoi(row.at("depth"));
    const uint64_t paths = Perft(*game, depth);
    ended += ended_before.at(depth);
    EXPECT_EQ(paths, std::stoull(row.at("paths_of_exactly_this_length"))) << depth;
    EXPECT_EQ(paths + ended, std::stoull(row.at("leaves_counting_finished_games"))) << depth;
    EXPECT_EQ(passes.at(depth), std::stoull(row.at("passes_on_last_ply"))) << depth;
  }
}

TEST(Goofspiel, EveryOrderOfPrizesAndOfBothHandsIsAGameAndNeitherSeatIsFavoured) {
  const Census census = CensusOf(*TestGame("goofspiel", {{"cards", "4"}}));
  EXPECT_EQ(census.complete_games, 24 * 24 * 24);
  EXPECT_NEAR(census.first_seat_return, 0, 1e-12);
}

// A signature that changes means that stored replays no longer verify. To change a game, add a
// version of it, and a line here.
TEST(Signatures, NoVersionOfABuiltInGameEverChanges) {
  const std::map<std::pair<std::string, int>, uint64_t> pinned = {
      {{"coffee_market", 1}, 2091691799367245542U}, {{"sokoban", 1}, 14661549903511328391U},
      {{"chess", 1}, 6239928474624098764U},         {{"connect_four", 1}, 2179015321134830228U},
      {{"goofspiel", 1}, 10595645665082674168U},    {{"kuhn_poker", 1}, 500271738765223854U},
      {{"leduc_poker", 1}, 5787321790815468283U},   {{"othello", 1}, 13148252562464110119U},
      {{"skirmish", 1}, 11707557017327182932U},     {{"tic_tac_toe", 1}, 17557729258199668937U},
      {{"asteroids", 1}, 7692231542470000211U},     {{"breakout", 1}, 13800329989184060092U},
      {{"invaders", 1}, 14169327639725380142U},     {{"kaboom", 1}, 1603232989531121022U},
      {{"maze_chase", 1}, 4415012878163208833U},    {{"orbital", 1}, 12683300987125783102U},
      {{"pong", 1}, 5215247363531742079U},
  };
  const Catalogue games = BuiltInGames();
  std::map<std::pair<std::string, int>, uint64_t> found;
  for (const GameDefinition* latest : games.Latest()) {
    for (int version = 1; version <= latest->version; ++version) {
      found[{latest->name, version}] = Signature(games.Build(latest->name, version, {}).value());
    }
  }
  EXPECT_EQ(found, pinned);
}

}  // namespace
}  // namespace odeon
