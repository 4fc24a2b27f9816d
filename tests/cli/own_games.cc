// A user's program: the whole command line, with more games and a generator.

#include <odeon/main.h>

#include <vector>

#include "games/broken_games.h"
#include "games/test_games.h"
#include "odeon/games/built_in.h"

namespace {

using odeon::Actor;
using odeon::Impact;
using odeon::Range;
using odeon::State;

void DeclareNim(odeon::GameBuilder& game) {
  const int stones = game.Setting("stones", 5, Range{1, 99}, "The size of the pile.");
  const auto players = game.Actors("player", {"A", "B"});
  const auto pile = game.Attribute(odeon::kScene, "pile", Range{0, stones}, odeon::kEveryone);
  const auto turn = game.Attribute(odeon::kScene, "turn", players, odeon::kEveryone);

  game.OnStart([=](Impact& s) {
    s.Set(pile, stones);
    s.Set(turn, players.first());
  });
  game.Action("take")
      .When([=](const State& s, Actor me) { return s.Get(turn) == me; })
      .Choose("stones", Range{1, 2},
              [=](const State& s, Actor, int taken) { return taken <= s.Get(pile); })
      .Then([=](Impact& s, Actor me, int taken) {
        s.Add(pile, -taken);
        s.Set(turn, players.After(me));
        if (s.Get(pile) == 0) s.Win(me);
      });
}

odeon::WorldMaker DeclareCorridor(odeon::SettingsReader& settings) {
  const int length = settings.Number("length", 3, Range{1, 99}, "In cells.");
  return [length](odeon::Random&, const odeon::Cancelled&) {
    return odeon::WorldParts{
        .width = length, .height = 1, .tiles = std::vector<odeon::Tile>(length, odeon::kFloor)};
  };
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<odeon::GameDefinition> games = {
      {.name = "nim", .version = 3, .summary = "Take the last stone.", .declare = DeclareNim},
      odeon::BrokenGame()};
  const odeon::Catalogue built_in = odeon::BuiltInGames();
  const odeon::Catalogue test_games = odeon::TestGames();
  for (const odeon::GameDefinition* game : test_games.Latest()) {
    if (!built_in.Find(game->name).ok()) games.push_back(*game);
  }
  return odeon::Main(argc, argv, games, {{"corridor", "One row of floor.", DeclareCorridor}});
}
