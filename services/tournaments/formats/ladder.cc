#include "odeon/services/tournaments/pairing/ladder.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "odeon/services/tournaments/formats/format.h"

namespace odeon::tournaments {
namespace {

class Ladder final : public Format {
 public:
  explicit Ladder(const Situation& situation)
      : situation_(situation), ladder_(situation.ledger.terms().seats()) {}

  Next Draw() override {
    const Ledger& ledger = situation_.ledger;
    const Terms& terms = ledger.terms();
    const int64_t each = terms.games_per_pairing();
    const int64_t left = (terms.most_games() - std::ssize(ledger.games())) / each;
    if (left <= 0) return {.done = true};
    // Tables are drawn no sooner than they can begin, when the ratings know most.
    const int64_t room = int64_t{terms.concurrency()} - ledger.CountOf(v1::GAME_STATUS_LIVE);
    const int64_t most = std::min(left, (room + each - 1) / each);
    if (most <= 0) return {};

    log::v1::Draw draw;
    draw.set_round(ledger.draws() + 1);
    for (const pairing::Table& table : ladder_.Seat(Climbers(), static_cast<int>(most))) {
      AddPairing(ledger, table, draw);
    }
    if (draw.sets().empty()) return {};
    return {std::move(draw)};
  }

  Extent Planned() const override {
    return {.games = situation_.ledger.terms().plan().max_games()};
  }

  std::vector<Merit> Merits(std::span<const v1::Placing> lines) const override {
    return MeritsBy(lines, [](const v1::Placing& line) -> Merit {
      return {line.has_elo() ? 1.0 : 0.0, line.elo()};
    });
  }

 private:
  std::vector<pairing::Climber> Climbers() const {
    const Terms& terms = situation_.ledger.terms();
    const std::vector<ratings::Rating>& ratings = situation_.ratings();
    std::vector<pairing::Climber> climbers;
    for (const Ledger::Entrant& entrant : situation_.ledger.entrants()) {
      const auto number = static_cast<int>(climbers.size());
      const uint32_t tables =
          (entrant.open_sets + terms.sets_per_pairing() - 1) / terms.sets_per_pairing();
      const uint32_t most = terms.ConcurrencyOf(entrant.plan);
      climbers.push_back({.elo = ratings[number].elo.value_or(0),
                          .present = entrant.active() && situation_.is_present(number),
                          .room = static_cast<int>(most - std::min(most, tables)),
                          // Else the server's bots would fill its disk.
                          .leads = entrant.plan.bot().empty() || terms.plan().max_games() != 0});
    }
    return climbers;
  }

  const Situation situation_;
  pairing::Ladder ladder_;
};

}  // namespace

std::unique_ptr<Format> MakeLadder(const Situation& situation) {
  return std::make_unique<Ladder>(situation);
}

}  // namespace odeon::tournaments
