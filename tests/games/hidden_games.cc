// The test games that are about what a seat must not learn. test_games.h describes them.

#include <odeon/game.h>

#include <array>
#include <utility>
#include <vector>

namespace odeon {
namespace {

struct Gem : Entity {};

enum class Way : uint8_t { kLeft, kRight, kUp, kDown };

constexpr Tile kRock = 1;

Place Beyond(Place from, Way way) {
  constexpr std::array<Place, 4> kSteps = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  const Place step = kSteps.at(static_cast<size_t>(way));
  return {from.x + step.x, from.y + step.y};
}

// Five by four cells or, for odd numbers, six by four, with one rock in the second row.
World MakeCave(const WorldOrder& order) {
  const int32_t number = order.number();
  const int width = 5 + number % 2;
  std::vector<Tile> tiles(static_cast<size_t>(width) * 4);
  tiles[width + 1 + number % 3] = kRock;
  return {width, 4, std::move(tiles)};
}

// Where the entities of one kind are.
template <class T>
struct Position {
  Attribute<T, Range> x;
  Attribute<T, Range> y;

  Place Of(const State& s, T entity) const { return {s.Get(x, entity), s.Get(y, entity)}; }
  void Put(Impact& s, T entity, Place at) const {
    s.Set(x, entity, at.x);
    s.Set(y, entity, at.y);
  }
};

template <class K, class Who>
Position<typename K::Value> DeclarePosition(GameBuilder& game, const K& kind, Who audience) {
  return {game.Attribute(kind, "x", Range{0, 5}, audience),
          game.Attribute(kind, "y", Range{0, 3}, audience)};
}

}  // namespace

void DeclareCaves(GameBuilder& game) {
  const int caves = game.Setting("caves", 2, Range{1, 10}, "How many worlds.");
  const int turns = game.Setting("turns", 6, Range{1, 200}, "Steps in each.");
  const auto explorers = game.Actors("explorer", {"upper", "lower"}, Range{0, caves * turns});
  const auto gems = game.Pool<Gem>("gem", 48);
  const Stream veins = game.Stream("veins");
  const auto cave = game.Attribute(kScene, "cave", Range{0, caves}, kEveryone);
  const auto turns_left = game.Attribute(kScene, "turns_left", Range{0, turns}, kEveryone);
  const auto explorer_at = DeclarePosition(game, explorers, kOwner);
  const auto gem_at = DeclarePosition(game, gems, kEveryone);
  const auto dropped = game.Attribute(explorers, "dropped", gems, kOwner);
  const auto took = game.Event("took", Field{"gem", gems});

  const auto lit = [=](const State& s, Actor me) { return Area::Around(explorer_at.Of(s, me), 1); };
  const auto in_sight = [=](const State& s, Actor me, Gem gem) {
    return lit(s, me).Contains(gem_at.Of(s, gem));
  };
  game.TerrainFog([=](const State& s, Actor viewer, const auto& see) { see(lit(s, viewer)); });
  game.Fog(gems, [=](const State& s, Actor viewer, const auto& see) {
    for (const Gem gem : s.All(gems)) {
      if (in_sight(s, viewer, gem)) see(gem);
    }
  });

  const WorldSource source = game.Worlds(MakeCave, [=](Impact& s) {
    const Area area = s.bounds();
    explorer_at.Put(s, explorers[0], {0, 0});
    explorer_at.Put(s, explorers[1], {area.right - 1, area.bottom - 1});
    for (const Gem gem : s.All(gems)) s.Destroy(gems, gem);
    for (int count = 0; count < 3; ++count) {
      const int cell = s.Draw(veins, area.right * area.bottom);
      gem_at.Put(s, s.Create(gems), {cell % area.right, cell / area.right});
    }
    s.Add(cave, 1);
    s.Set(turns_left, turns);
  });
  game.OnStart([=](Impact& s) { s.RequestWorld(source, 0); });
  game.Sampler([=](Sample& s) {
    for (const Actor explorer : explorers) {
      if (!s.IsHidden(explorer_at.x, explorer)) continue;
      const int x = s.Draw(veins, s.bounds().right);
      explorer_at.Put(s, explorer, {x, s.Draw(veins, s.bounds().bottom)});
    }
  });

  const auto in_play = [=](const State& s, Actor) { return s.Get(turns_left) > 0; };
  game.Action("walk")
      .When(in_play)
      .Choose("way", Names<Way>{"left", "right", "up", "down"},
              [=](const State& s, Actor me, Way way) {
                const Place to = Beyond(explorer_at.Of(s, me), way);
                return s.bounds().Contains(to) && s.world().At(to) != kRock;
              })
      .Then([=](Impact& s, Actor me, Way way) {
        explorer_at.Put(s, me, Beyond(explorer_at.Of(s, me), way));
      });
  game.Action("take")
      .When(in_play)
      .Choose("gem", gems, in_sight)
      .Then([=](Impact& s, Actor me, Gem gem) {
        s.Emit(took, Only(me), gem);
        s.Destroy(gems, gem);
        s.Reward(me, 1);
      })
      .Priority(1);
  game.Action("drop").When(in_play).Then([=](Impact& s, Actor me) {
    const Gem gem = s.Create(gems);
    gem_at.Put(s, gem, explorer_at.Of(s, me));
    s.Set(dropped, me, gem);
    s.Annotate(gems, gem, "look", "dusty", kEveryone);
  });
  game.Action("wait").When(in_play).Then().AsDefault();

  game.AfterStep([=](Impact& s) {
    s.Add(turns_left, -1);
    if (s.Get(turns_left) == 0 && s.Get(cave) < caves) s.RequestWorld(source, s.Get(cave));
  });
}

void DeclareSmuggler(GameBuilder& game) {
  const int rounds = game.Setting("rounds", 3, Range{1, 100}, "How many searches.");
  const auto players = game.Actors("player", {"smuggler", "guard"});
  const Actor smuggler = players[0];
  const Actor guard = players[1];
  const Range coves{1, 5};
  const auto turn = game.Attribute(kScene, "turn", players, kEveryone);
  const auto searches = game.Attribute(kScene, "searches", Range{0, rounds}, kEveryone);
  const auto cove = game.Attribute(kScene, "cove", coves, Only(smuggler));
  const auto sneaks = game.Attribute(kScene, "sneaks", Range{0, 3}, Only(smuggler));
  const auto searched = game.Event("searched", Field{"cove", coves});
  const auto is_turn_of = [=](Actor player) {
    return [=](const State& s, Actor me) { return me == player && s.Get(turn) == me; };
  };

  game.OnStart([=](Impact& s) {
    s.Set(turn, smuggler);
    s.Set(cove, 3);
  });
  game.Action("sneak")
      .When(is_turn_of(smuggler))
      .Choose("way", Names<Way>{"left", "right"},
              [=](const State& s, Actor, Way way) {
                const int end = way == Way::kLeft ? coves.min : coves.max;
                return s.Get(sneaks) < 3 && s.Get(cove) != end;
              })
      .Then([=](Impact& s, Actor, Way way) {
        s.Add(cove, way == Way::kLeft ? -1 : 1);
        s.Add(sneaks, 1);
      });
  game.Action("hide").When(is_turn_of(smuggler)).Then([=](Impact& s, Actor) {
    s.Set(sneaks, 0);
    s.Set(turn, guard);
  });
  game.Action("search")
      .When(is_turn_of(guard))
      .Choose("cove", coves)
      .Then([=](Impact& s, Actor, int at) {
        s.Emit(searched, kEveryone, at);
        s.Add(searches, 1);
        const bool found = at == s.Get(cove);
        const bool over = found || s.Get(searches) == rounds;
        s.Set(turn, over ? Actor{} : smuggler);
        if (over) s.Win(found ? guard : smuggler);
      });
}

}  // namespace odeon
