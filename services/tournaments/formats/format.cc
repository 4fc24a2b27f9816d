#include "odeon/services/tournaments/formats/format.h"

#include <utility>

namespace odeon::tournaments {

std::unique_ptr<Format> FormatFor(const Situation& situation) {
  switch (situation.ledger.terms().format()) {
    case v1::FORMAT_SWISS:
      return MakeSwiss(situation);
    case v1::FORMAT_KNOCKOUT:
      return MakeKnockout(situation);
    case v1::FORMAT_LADDER:
      return MakeLadder(situation);
    default:
      return MakeCycles(situation);
  }
}

void AddSet(const Ledger& ledger, const pairing::Table& table, uint32_t games, uint32_t opening,
            log::v1::Draw& draw) {
  const auto number = static_cast<uint32_t>(ledger.sets().size() + draw.sets_size());
  log::v1::Set& set = *draw.add_sets();
  set.set_games(games);
  set.set_opening(opening);
  set.mutable_entrants()->Add(table.begin(), table.end());
  if (ledger.terms().seats() <= 2) return;
  // Moving on by one seat keeps the neighbours, so those are drawn.
  FastChance lots(ledger.terms().SeedFor("seating", number));
  for (int seat = set.entrants_size() - 1; seat > 0; --seat) {
    set.mutable_entrants()->SwapElements(seat, static_cast<int>(lots.Below(seat + 1)));
  }
}

void AddPairing(const Ledger& ledger, const pairing::Table& table, log::v1::Draw& draw) {
  const Terms& terms = ledger.terms();
  const auto first = static_cast<uint32_t>(ledger.sets().size() + draw.sets_size());
  for (uint32_t set = 0; set < terms.sets_per_pairing(); ++set) {
    AddSet(ledger, table, terms.GamesInSet(set), first + set, draw);
  }
}

}  // namespace odeon::tournaments
