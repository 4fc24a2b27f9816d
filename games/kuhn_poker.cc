#include <odeon/game.h>

namespace odeon {
namespace {

struct Card : Entity {};

void Declare(GameBuilder& game) {
  const auto players = game.Actors("player", {"first", "second"}, Range{-2, 2});
  const auto deck = game.Deck<Card>("card", {"J", "Q", "K"});
  const auto turn = game.Attribute(kScene, "turn", players, kEveryone);
  const auto showdown = game.Attribute(kScene, "showdown", kFlag, kEveryone);
  const auto stake = game.Attribute(players, "stake", Range{1, 2}, kEveryone);
  const auto card =
      game.Attribute(players, "card", deck, [=](const State& s, Actor viewer, Actor holder) {
        return viewer == holder || s.Get(showdown);
      });
  const auto passed = game.Event("passed", Field{"player", players});
  const auto bet = game.Event("bet", Field{"player", players});

  const auto my_turn = [=](const State& s, Actor me) { return s.Get(turn) == me; };
  const auto facing_a_bet = [=](const State& s, Actor me) {
    return s.Get(stake, players.After(me)) > s.Get(stake, me);
  };
  const auto settle = [=](Impact& s, Actor loser) {
    s.Reward(loser, -s.Get(stake, loser));
    s.Reward(players.After(loser), s.Get(stake, loser));
    s.Set(turn, Actor{});
  };
  const auto show_cards = [=](Impact& s) {
    s.Set(showdown, true);
    const bool first_is_lower = s.Get(card, players[0]).index() < s.Get(card, players[1]).index();
    settle(s, players[first_is_lower ? 0 : 1]);
  };

  game.OnStart([=](Impact& s) {
    for (const Actor player : players) s.Set(card, player, s.Deal(deck));
    s.Set(turn, players.first());
  });

  // Checks, or folds to a bet.
  game.Action("pass")
      .When(my_turn)
      .Then([=](Impact& s, Actor me) {
        s.Emit(passed, kEveryone, me);
        if (facing_a_bet(s, me)) {
          settle(s, me);
        } else if (me == players.first()) {
          s.Set(turn, players.After(me));
        } else {
          show_cards(s);
        }
      })
      .AsDefault();

  // Bets, or calls a bet.
  game.Action("bet").When(my_turn).Then([=](Impact& s, Actor me) {
    s.Emit(bet, kEveryone, me);
    const bool calls = facing_a_bet(s, me);
    s.Add(stake, me, 1);
    if (calls) {
      show_cards(s);
    } else {
      s.Set(turn, players.After(me));
    }
  });
}

}  // namespace

GameDefinition KuhnPoker() {
  return {.name = "kuhn_poker",
          .version = 1,
          .summary = "Each antes a chip and gets one of J, Q and K. Pass, or bet one more chip.",
          .declare = Declare};
}

}  // namespace odeon
