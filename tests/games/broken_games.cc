#include "games/broken_games.h"

#include <memory>
#include <vector>

namespace odeon {
namespace {

struct Card : Entity {};

enum class Mistake : uint8_t {
  kNone,
  kDeclaration,
  kDeterminism,
  kRestoring,
  kLegality,
  kValidator,
  kDeadEnds,
  kNoStart,
  kTermination,
  kReturns,
  kRules,
  kViews,
  kSecrecy,
  kSecrecyOfOptions,
  kSpelling,
  kSampling,
  kSampler,
};

// What no rule should read.
int Ticks() {
  static thread_local int ticks = 0;
  return ++ticks;
}

using enum Mistake;

struct Keys {
  // Trouble starts only once there is a line of play to report.
  bool Is(const State& s, Mistake mistake) const { return flaw == mistake && s.Get(total) >= 3; }
  bool HoldsAce(const State& s, Actor player) const { return s.Get(card, player) == deck[3]; }

  Mistake flaw;
  Kind<Actor> players;
  Deck<Card> deck;
  Attribute<Scene, Kind<Actor>> turn;
  Attribute<Scene, Range> total;
  Attribute<Scene, Range> noise;
  Attribute<Actor, Deck<Card>> card;
  Attribute<Scene, Range> last;
  int* asked;  // What no rule should keep.
};

std::vector<int> Amounts(const Keys& keys, const State& s, Actor me) {
  if (keys.Is(s, kDeadEnds) && ++*keys.asked % 2 == 0) return {};
  std::vector<int> amounts = {1};
  if (keys.Is(s, kLegality)) amounts.push_back(1);
  if (!keys.Is(s, kRestoring) || s.Get(keys.last) == 0) amounts.push_back(2);
  if (keys.Is(s, kValidator) && ++*keys.asked > 2) return amounts;
  if (!keys.Is(s, kSecrecyOfOptions) || !keys.HoldsAce(s, keys.players.After(me))) {
    amounts.push_back(3);
  }
  return amounts;
}

void Add(const Keys& keys, Impact& s, Actor me, int amount) {
  if (keys.Is(s, kDeterminism)) s.Set(keys.noise, Ticks() % 2);
  if (keys.Is(s, kSampling) && s.Undealt(keys.deck) > 0) s.Deal(keys.deck);
  if (keys.Is(s, kReturns)) s.Reward(me, 2);
  if (!keys.Is(s, kTermination)) s.Add(keys.total, amount);
  s.Set(keys.last, amount);
  s.Set(keys.turn, s.Get(keys.total) < 8 ? keys.players.After(me) : Actor{});
  if (!s.Get(keys.turn)) s.Win(me);
}

void Declare(GameBuilder& game) {
  const Mistake flaw = game.Setting(
      "flaw",
      Names<Mistake>{"none", "declaration", "determinism", "restoring", "legality", "validator",
                     "dead_ends", "no_start", "termination", "returns", "rules", "views", "secrecy",
                     "secrecy_of_options", "spelling", "sampling", "sampler"},
      "The mistake that it makes.");
  const auto players = game.Actors("player", {"first", "second"});
  const auto deck = game.Deck<Card>("card", {"J", "Q", "K", "A"});
  const auto asked = std::make_shared<int>(0);
  const Keys keys{
      flaw,
      players,
      deck,
      game.Attribute(kScene, "turn", players, kEveryone),
      game.Attribute(kScene, "total", Range{0, flaw == kRules ? 5 : 12}, kEveryone),
      game.Attribute(kScene, flaw == kDeclaration ? "total" : "noise", Range{0, 1}, kEveryone),
      game.Attribute(players, "card", deck, kOwner),
      game.Index(kScene, "last", Range{0, 3}),
      asked.get()};
  if (flaw == kViews || flaw == kSecrecy) {
    game.Attribute(players, "smile", kFlag, [=](const State& s, Actor, Actor player) {
      return keys.Is(s, kViews) ? ++*keys.asked <= 8
                                : keys.Is(s, kSecrecy) && keys.HoldsAce(s, player);
    });
  }
  if (flaw == kSampler) game.Sampler([=](Sample& s) { s.Set(keys.total, 0); });

  game.OnStart([keys, owner = asked](Impact& s) {
    for (const Actor player : keys.players) s.Set(keys.card, player, s.Deal(keys.deck));
    if (keys.flaw != kNoStart) s.Set(keys.turn, keys.players.first());
  });

  const auto my_turn = [=](const State& s, Actor me) { return s.Get(keys.turn) == me; };
  game.Action("add")
      .When(my_turn)
      .ChooseAmong("amount", Range{1, 3},
                   [=](const State& s, Actor me, const auto& offer) {
                     for (const int amount : Amounts(keys, s, me)) offer(amount);
                   })
      .Then([=](Impact& s, Actor me, int amount) { Add(keys, s, me, amount); })
      .Spelled("+{amount}");
  if (flaw == kSpelling) {
    game.Action("nudge")
        .When([=](const State& s, Actor me) { return my_turn(s, me) && keys.Is(s, kSpelling); })
        .Then()
        .Spelled("+1");
  }
}

}  // namespace

GameDefinition BrokenGame() {
  return {"broken", 1, "Makes the mistake that it is told to.", Declare};
}

}  // namespace odeon
