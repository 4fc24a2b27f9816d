#include "tricks.h"

namespace {

using odeon::Actor, odeon::Impact, odeon::Range, odeon::State;
using odeon::kEveryone, odeon::kFlag, odeon::kScene;

struct Card : odeon::Entity {
  int suit() const { return index() / 4; }
};
// A place in a hand. It keeps its card, which is turned over when it is played.
struct Slot : odeon::Entity {};

void Declare(odeon::GameBuilder& game) {
  const int hand = game.Setting("hand", 5, Range{1, 6}, "Cards dealt to each player.");
  const auto players = game.Actors("player", {"north", "south"});
  const auto deck = game.Deck<Card>(
      "card", {"JC", "QC", "KC", "AC", "JH", "QH", "KH", "AH", "JS", "QS", "KS", "AS"});
  const auto slots = game.Beings<Slot>("slot", 2 * hand);

  const auto turn = game.Attribute(kScene, "turn", players, kEveryone);
  const auto lead = game.Attribute(kScene, "lead", deck, kEveryone);
  const auto tricks = game.Attribute(players, "tricks", Range{0, hand}, kEveryone);
  const auto holder = game.Attribute(slots, "holder", players, kEveryone);
  const auto played = game.Attribute(slots, "played", kFlag, kEveryone);
  const auto face =
      game.Attribute(slots, "face", deck, [=](const State& s, Actor viewer, Slot slot) {
        return s.Get(holder, slot) == viewer || s.Get(played, slot);
      });

  game.OnStart([=](Impact& s) {
    for (const Slot slot : slots) {
      s.Set(holder, slot, players[slot.index() / hand]);
      s.Set(face, slot, s.Deal(deck));
    }
    s.Set(turn, players.first());
  });

  // The slot of an unplayed card of mine that passes the test, or null.
  const auto find = [=](const State& s, Actor me, auto test) {
    for (const Slot slot : slots) {
      if (s.Get(holder, slot) == me && !s.Get(played, slot) && test(s.Get(face, slot))) return slot;
    }
    return Slot{};
  };
  const auto slot_of = [=](const State& s, Actor me, Card card) {
    return find(s, me, [=](Card each) { return each == card; });
  };
  const auto may_play = [=](const State& s, Actor me, Card card) {
    const Card led = s.Get(lead);
    const auto follows = [=](Card each) { return led && each.suit() == led.suit(); };
    return slot_of(s, me, card) && (follows(card) || !find(s, me, follows));
  };

  const auto take_trick = [=](Impact& s, Actor taker) {
    s.Add(tricks, taker, 1);
    s.Set(lead, Card{});
    s.Set(turn, taker);
    const Actor other = players.After(taker);
    const int margin = s.Get(tricks, taker) - s.Get(tricks, other);
    const bool last = s.Get(tricks, taker) + s.Get(tricks, other) == hand;
    if (last && margin != 0) s.Win(margin > 0 ? taker : other);
  };

  game.Action("play")
      .When([=](const State& s, Actor me) { return s.Get(turn) == me; })
      .Choose("card", deck, may_play)
      .Then([=](Impact& s, Actor me, Card card) {
        s.Set(played, slot_of(s, me, card), true);
        if (const Card led = s.Get(lead)) {
          const bool beats = card.suit() == led.suit() && card.index() > led.index();
          take_trick(s, beats ? me : players.After(me));
        } else {
          s.Set(lead, card);
          s.Set(turn, players.After(me));
        }
      });

  game.Heuristic("the lead in tricks", [=](const State& s, Actor me) {
    return static_cast<double>(s.Get(tricks, me) - s.Get(tricks, players.After(me))) / hand;
  });
}

}  // namespace

odeon::GameDefinition Tricks() {
  return {.name = "tricks",
          .version = 1,
          .summary = "Follow suit if you can. Whoever takes the most tricks wins.",
          .declare = Declare};
}
