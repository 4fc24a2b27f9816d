#include <odeon/game.h>

namespace odeon {
namespace {

constexpr int kMaxRaises = 2;  // In a round.
constexpr int kMaxStake = 13;

struct Card : Entity {
  int rank() const { return index() / 2; }
};

// A pair beats every single card.
int Strength(Card card, Card board) { return card.rank() == board.rank() ? 3 : card.rank(); }

void Declare(GameBuilder& game) {
  const auto players = game.Actors("player", {"first", "second"}, Range{-kMaxStake, kMaxStake});
  const auto deck = game.Deck<Card>("card", {"Js", "Jh", "Qs", "Qh", "Ks", "Kh"});
  const auto turn = game.Attribute(kScene, "turn", players, kEveryone);
  const auto board = game.Attribute(kScene, "board", deck, kEveryone);
  const auto raises = game.Attribute(kScene, "raises", Range{0, kMaxRaises}, kEveryone);
  const auto showdown = game.Attribute(kScene, "showdown", kFlag, kEveryone);
  const auto stake = game.Attribute(players, "stake", Range{1, kMaxStake}, kEveryone);
  const auto card =
      game.Attribute(players, "card", deck, [=](const State& s, Actor viewer, Actor holder) {
        return viewer == holder || s.Get(showdown);
      });
  const auto folded = game.Event("folded", Field{"player", players});
  const auto called = game.Event("called", Field{"player", players});
  const auto raised = game.Event("raised", Field{"player", players});

  const auto my_turn = [=](const State& s, Actor me) { return s.Get(turn) == me; };
  const auto to_match = [=](const State& s, Actor me) { return s.Get(stake, players.After(me)); };
  const auto pay = [=](Impact& s, Actor loser) {
    s.Reward(loser, -s.Get(stake, loser));
    s.Reward(players.After(loser), s.Get(stake, loser));
  };
  const auto end_round = [=](Impact& s) {
    if (!s.Get(board)) {
      s.Set(board, s.Deal(deck));
      s.Set(raises, 0);
      s.Set(turn, players.first());
      return;
    }
    s.Set(showdown, true);
    s.Set(turn, Actor{});
    const int lead = Strength(s.Get(card, players[0]), s.Get(board)) -
                     Strength(s.Get(card, players[1]), s.Get(board));
    if (lead != 0) pay(s, players[lead > 0 ? 1 : 0]);
  };

  game.OnStart([=](Impact& s) {
    for (const Actor player : players) s.Set(card, player, s.Deal(deck));
    s.Set(turn, players.first());
  });

  game.Action("fold")
      .When([=](const State& s, Actor me) { return my_turn(s, me) && s.Get(raises) > 0; })
      .Then([=](Impact& s, Actor me) {
        s.Emit(folded, kEveryone, me);
        s.Set(turn, Actor{});
        pay(s, me);
      });

  // Calls a raise, or checks.
  game.Action("call")
      .When(my_turn)
      .Then([=](Impact& s, Actor me) {
        s.Emit(called, kEveryone, me);
        s.Set(stake, me, to_match(s, me));
        s.Set(turn, players.After(me));
        if (s.Get(raises) > 0 || me != players.first()) end_round(s);
      })
      .AsDefault();

  game.Action("raise")
      .When([=](const State& s, Actor me) { return my_turn(s, me) && s.Get(raises) < kMaxRaises; })
      .Then([=](Impact& s, Actor me) {
        s.Emit(raised, kEveryone, me);
        s.Set(stake, me, to_match(s, me) + (s.Get(board) ? 4 : 2));
        s.Add(raises, 1);
        s.Set(turn, players.After(me));
      });
}

}  // namespace

GameDefinition LeducPoker() {
  return {
      .name = "leduc_poker",
      .version = 1,
      .summary = "Bet on your own card, and again once one is shared. A pair or the higher wins.",
      .declare = Declare};
}

}  // namespace odeon
