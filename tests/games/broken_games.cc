#include "games/broken_games.h"

#include <memory>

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

void Declare(GameBuilder& game) {
  using enum Mistake;
  const Mistake flaw = game.Setting(
      "flaw",
      Names<Mistake>{"none", "declaration", "determinism", "restoring", "legality", "validator",
                     "dead_ends", "no_start", "termination", "returns", "rules", "views", "secrecy",
                     "secrecy_of_options", "spelling", "sampling", "sampler"},
      "The mistake that it makes.");
  const auto players = game.Actors("player", {"first", "second"});
  const auto deck = game.Deck<Card>("card", {"J", "Q", "K", "A"});
  const auto turn = game.Attribute(kScene, "turn", players, kEveryone);
  const auto total = game.Attribute(kScene, "total", Range{0, flaw == kRules ? 5 : 12}, kEveryone);
  const auto noise =
      game.Attribute(kScene, flaw == kDeclaration ? "total" : "noise", Range{0, 1}, kEveryone);
  const auto card = game.Attribute(players, "card", deck, kOwner);
  const auto last = game.Index(kScene, "last", Range{0, 3});
  // Trouble starts only once there is a line of play to report.
  const auto is = [=](const State& s, Mistake mistake) {
    return flaw == mistake && s.Get(total) >= 3;
  };
  const auto holds_ace = [=](const State& s, Actor player) {
    return s.Get(card, player) == deck[3];
  };
  // What no rule should keep.
  const auto asked = std::make_shared<int>(0);
  if (flaw == kViews || flaw == kSecrecy) {
    game.Attribute(players, "smile", kFlag, [=](const State& s, Actor, Actor player) {
      return is(s, kViews) ? ++*asked <= 8 : is(s, kSecrecy) && holds_ace(s, player);
    });
  }
  if (flaw == kSampler) game.Sampler([=](Sample& s) { s.Set(total, 0); });

  game.OnStart([=](Impact& s) {
    for (const Actor player : players) s.Set(card, player, s.Deal(deck));
    if (flaw != kNoStart) s.Set(turn, players.first());
  });

  game.Action("add")
      .When([=](const State& s, Actor me) { return s.Get(turn) == me; })
      .ChooseAmong("amount", Range{1, 3},
                   [=](const State& s, Actor me, const auto& offer) {
                     if (is(s, kDeadEnds) && ++*asked % 2 == 0) return;
                     offer(1);
                     if (is(s, kLegality)) offer(1);
                     if (!is(s, kRestoring) || s.Get(last) == 0) offer(2);
                     if (is(s, kValidator) && ++*asked > 2) return;
                     if (!is(s, kSecrecyOfOptions) || !holds_ace(s, players.After(me))) offer(3);
                   })
      .Then([=](Impact& s, Actor me, int amount) {
        if (is(s, kDeterminism)) s.Set(noise, Ticks() % 2);
        if (is(s, kSampling) && s.Undealt(deck) > 0) s.Deal(deck);
        if (is(s, kReturns)) s.Reward(me, 2);
        if (!is(s, kTermination)) s.Add(total, amount);
        s.Set(last, amount);
        s.Set(turn, s.Get(total) < 8 ? players.After(me) : Actor{});
        if (!s.Get(turn)) s.Win(me);
      })
      .Spelled("+{amount}");
  if (flaw == kSpelling) {
    game.Action("nudge")
        .When([=](const State& s, Actor me) { return s.Get(turn) == me && is(s, kSpelling); })
        .Then()
        .Spelled("+1");
  }
}

}  // namespace

GameDefinition BrokenGame() {
  return {"broken", 1, "Makes the mistake that it is told to.", Declare};
}

}  // namespace odeon
