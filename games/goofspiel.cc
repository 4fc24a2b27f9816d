#include <odeon/game.h>

#include <algorithm>
#include <string>
#include <vector>

namespace odeon {
namespace {

struct Prize : Entity {
  int worth() const { return index() + 1; }
};

std::vector<std::string> Numbers(int count) {
  std::vector<std::string> names;
  for (int number = 1; number <= count; ++number) names.push_back(std::to_string(number));
  return names;
}

// The highest value that an attribute has among the players, and how many have it.
struct Lead {
  int value = 0;
  int holders = 0;
  Actor holder;
};

Lead LeadIn(const State& s, const Kind<Actor>& players, const Attribute<Actor, Range>& attribute) {
  Lead lead;
  for (const Actor player : players) {
    const int value = s.Get(attribute, player);
    if (value > lead.value) lead = {value, 0, player};
    if (value == lead.value) ++lead.holders;
  }
  return lead;
}

void Declare(GameBuilder& game) {
  const int cards = game.Setting("cards", 13, Range{1, 52}, "Cards in each hand, and prizes.");
  const auto players = game.Actors("player", /*seats=*/Range{2, 10}, /*returns=*/Range{-1, 1});
  const auto prizes = game.Deck<Prize>("prize", Numbers(cards));
  const auto prize = game.Attribute(kScene, "prize", prizes, kEveryone);
  const auto to_come = game.Array(kScene, "prizes_to_come", cards, kFlag, kEveryone);
  const auto hand = game.Array(players, "hand", cards, kFlag, kEveryone);
  const auto bid = game.Attribute(players, "last_bid", Range{0, cards}, kEveryone);
  const auto points =
      game.Attribute(players, "points", Range{0, cards * (cards + 1) / 2}, kEveryone);
  const auto won = game.Event("won", Field{"player", players}, Field{"prize", prizes});
  const auto tied = game.Event("tied", Field{"prize", prizes});
  game.Annotate(kScene, "cards", "hand prizes_to_come");
  game.Annotate(players, "card_choice", "card");

  const auto turn_up_a_prize = [=](Impact& s) {
    s.Set(prize, s.Deal(prizes));
    s.Set(to_come, s.Get(prize).index(), false);
  };
  // Those with the most points win, unless that is everyone.
  const auto finish = [=](Impact& s) {
    s.Set(prize, Prize{});
    const Lead lead = LeadIn(s, players, points);
    if (lead.holders == players.count) return;
    for (const Actor player : players) {
      s.Reward(player, s.Get(points, player) == lead.value ? 1 : -1);
    }
  };

  game.OnStart([=](Impact& s) {
    for (int card = 0; card < cards; ++card) {
      s.Set(to_come, card, true);
      for (const Actor player : players) s.Set(hand, player, card, true);
    }
    turn_up_a_prize(s);
  });
  // No attribute holds the prizes that have gone.
  game.Sampler([=](Sample& s) {
    for (const Prize each : prizes) {
      if (!s.Get(to_come, each.index())) s.Withdraw(prizes, each);
    }
  });

  const auto bidding =
      game.Action("bid")
          .When([=](const State& s, Actor) { return static_cast<bool>(s.Get(prize)); })
          .Choose("card", Range{1, cards},
                  [=](const State& s, Actor me, int card) { return s.Get(hand, me, card - 1); })
          .Then([=](Impact& s, Actor me, int card) { s.Set(hand, me, card - 1, false); })
          .AsDefault();
  // A seat that has left the match bids nothing.
  const auto show_bids = [=](Impact& s) {
    for (const Actor player : players) s.Set(bid, player, 0);
    for (const auto& [seat, move] : s.moves()) {
      if (const auto choices = bidding.ChoicesOf(move))
        s.Set(bid, players[seat], std::get<0>(*choices));
    }
  };

  game.AfterStep([=](Impact& s) {
    show_bids(s);
    if (const Lead lead = LeadIn(s, players, bid); lead.holders == 1) {
      s.Add(points, lead.holder, s.Get(prize).worth());
      s.Emit(won, kEveryone, lead.holder, s.Get(prize));
    } else {
      s.Emit(tied, kEveryone, s.Get(prize));
    }
    if (s.Undealt(prizes) > 0) {
      turn_up_a_prize(s);
    } else {
      finish(s);
    }
  });
}

}  // namespace

GameDefinition Goofspiel() {
  return {.name = "goofspiel",
          .version = 1,
          .summary = "All bid a card at once for each prize; a tie loses it. Most points win.",
          .declare = Declare};
}

}  // namespace odeon
