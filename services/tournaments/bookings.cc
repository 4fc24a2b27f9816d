#include "odeon/services/tournaments/bookings.h"

#include "odeon/services/runner/fixture.h"

namespace odeon::tournaments {
namespace {

Seed SharedSeedOf(const Ledger& ledger, uint32_t set) {
  return ledger.terms().SeedFor("deal", set, ledger.sets()[set].edition);
}

// Every match of a game has a seed of its own, since an earlier one's replay shows it.
Seed OwnSeedOf(const Ledger& ledger, uint32_t number) {
  const Ledger::Game& game = ledger.games()[number];
  return ledger.terms().SeedFor("game", number,
                                uint64_t{game.edition} * Ledger::kAttempts + game.attempt);
}

}  // namespace

std::vector<hosting::Booking> BookingsFor(const Ledger& ledger, int64_t tournament_id,
                                          std::span<const uint32_t> games) {
  const Terms& terms = ledger.terms();
  const auto& openings = terms.plan().openings();
  std::vector<hosting::Booking> bookings(games.size(), {.request = terms.Request()});
  for (size_t index = 0; index < games.size(); ++index) {
    const uint32_t number = games[index];
    const Ledger::Game& game = ledger.games()[number];
    const Ledger::Set& set = ledger.sets()[game.set];
    hosting::Booking& booking = bookings[index];
    for (int seat = 0; seat < terms.seats(); ++seat) {
      AddSeat(ledger.entrants()[ledger.EntrantAt(number, seat)].plan, booking.request);
    }
    if (!openings.empty()) {
      BeginWith(openings[static_cast<int>(set.opening % openings.size())], booking.request);
    }
    booking.engagement.set_tournament(terms.plan().name());
    booking.engagement.set_tournament_id(tournament_id);
    booking.engagement.set_round(set.round);
    booking.engagement.set_game(number);
    booking.engagement.set_edition(game.edition);
    booking.engagement.set_attempt(game.attempt);
    booking.shares_deal = terms.shares_deals();
    booking.seed = booking.shares_deal ? SharedSeedOf(ledger, game.set) : OwnSeedOf(ledger, number);
  }
  return bookings;
}

DealGuard::~DealGuard() {
  for (const auto& [set, deal] : held_) deals_.Remove(deal);
}

void DealGuard::Follow(const Ledger::News& news) {
  if (!ledger_.terms().shares_deals() || !ledger_.terms().founding().has_chance()) return;
  for (; unseen_ < ledger_.sets().size(); ++unseen_) Review(unseen_);
  for (const uint32_t game : news.requeued) Review(ledger_.games()[game].set);
  for (const uint32_t set : news.closed) Review(set);
}

void DealGuard::Review(uint32_t set) {
  const auto earlier = held_.extract(set);
  if (ledger_.sets()[set].unsettled > 0) {
    const uint64_t deal =
        hosting::DealKey(SharedSeedOf(ledger_, set), ledger_.terms().plan().game(), /*creator=*/"");
    deals_.Add(deal);
    held_[set] = deal;
  }
  if (earlier) deals_.Remove(earlier.mapped());
}

}  // namespace odeon::tournaments
