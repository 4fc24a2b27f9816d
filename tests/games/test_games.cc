#include "games/test_games.h"

#include "odeon/games/built_in.h"

namespace odeon {

void DeclareArtillery(GameBuilder& game);
void DeclareCaves(GameBuilder& game);
void DeclareCoffeeShop(GameBuilder& game);
void DeclareLander(GameBuilder& game);
void DeclareScramble(GameBuilder& game);
void DeclareSmuggler(GameBuilder& game);

namespace {

void DeclareEndless(GameBuilder& game) {
  game.StepLimit(game.Setting("steps", 20, Range{1, 1'000'000'000}, "The step limit."));
  const int win_at = game.Setting("win_at", 0, Range{0, 1'000'000'000}, "When seat 0 wins.");
  const auto players = game.Actors("player", Range{1, GameBuilder::kMaxSeats}, Range{-1, 1});
  const auto last_beat = game.Attribute(players, "beat", Range{0, 1}, kEveryone);
  const auto over = game.Attribute(kScene, "over", kFlag, kEveryone);

  game.Action("tick")
      .When([=](const State& s, Actor) { return !s.Get(over); })
      .Choose("beat", Range{0, 1})
      .Then([=](Impact& s, Actor me, int beat) { s.Set(last_beat, me, beat); })
      .AsDefault();
  game.AfterStep([=](Impact& s) {
    if (s.steps() + 1 != win_at) return;
    s.Set(over, true);
    s.Win(players.first());
  });
}

enum class Fault : uint8_t { kNone, kStart, kImpact, kConstraint, kAudience, kWorld };

void DeclareFaulty(GameBuilder& game) {
  const Fault fault = game.Setting(
      "fault", Names<Fault>{"none", "start", "impact", "constraint", "audience", "world"},
      "Where it throws.");
  const auto reach = [=](Fault place) {
    if (place == fault) throw RuleError("the rules are broken");
  };
  const auto players = game.Actors("player", {"first", "second"});
  const auto played = game.Attribute(kScene, "played", Range{0, 4}, [=](const State& s, Actor) {
    if (s.steps() == 1) reach(Fault::kAudience);
    return true;
  });
  const WorldSource rooms = game.Worlds(
      [=](const WorldOrder& /*order*/) {
        reach(Fault::kWorld);
        return World(1, 1, {0});
      },
      [](Impact& /*s*/) {});

  game.OnStart([=](Impact& /*s*/) { reach(Fault::kStart); });
  game.Action("play")
      .When([=](const State& s, Actor me) {
        if (s.Get(played) == 1) reach(Fault::kConstraint);
        return s.Get(played) < 4 && s.Get(played) % 2 == me.index();
      })
      .Then([=](Impact& s, Actor /*me*/) {
        s.Add(played, 1);
        if (s.Get(played) == 4) s.Win(players.first());
        if (s.Get(played) != 2) return;
        reach(Fault::kImpact);
        s.RequestWorld(rooms, 0);
      });
}

}  // namespace

Catalogue TestGames() {
  Catalogue games = BuiltInGames();
  games.Add({"artillery", 1, "Shell a hidden target.", DeclareArtillery});
  games.Add({"caves", 1, "Gather gems in the dark.", DeclareCaves});
  games.Add({"coffee_shop", 1, "Order and drink before the shop closes.", DeclareCoffeeShop});
  games.Add({"endless", 1, "Tick until the step limit.", DeclareEndless});
  games.Add({"faulty", 1, "Throws where it is told to.", DeclareFaulty});
  games.Add({"lander", 1, "Touch down gently.", DeclareLander});
  games.Add({"scramble", 1, "Two teams grab at three piles.", DeclareScramble});
  games.Add({"smuggler", 1, "Sneak along the coast, or search it.", DeclareSmuggler});
  return games;
}

}  // namespace odeon
