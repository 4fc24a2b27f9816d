// Round robins, gauntlets and sequential tests, whose schedules do not depend on results. Each
// repeats a cycle in which every table plays one set.

#include <algorithm>
#include <numeric>
#include <utility>

#include "odeon/services/tournaments/formats/format.h"
#include "odeon/services/tournaments/pairing/balanced_tables.h"
#include "odeon/services/tournaments/pairing/berger.h"

namespace odeon::tournaments {
namespace {

using pairing::Table;

class Cycles final : public Format {
 public:
  explicit Cycles(const Situation& situation) : ledger_(situation.ledger) {}

  Next Draw() override {
    const uint32_t draws = ledger_.draws();
    if (entrants() < terms().seats() || draws >= Rounds()) return {.done = true};
    const bool test = terms().plan().has_sprt();
    if (test && std::ranges::any_of(ledger_.entrants(), &Ledger::Entrant::has_left)) {
      return {.done = true};
    }
    log::v1::Draw draw;
    draw.set_round(draws + 1);
    const uint32_t cycle = draws / RoundsInCycle();
    const int round = static_cast<int>(draws % RoundsInCycle());
    const uint32_t games = terms().solo() ? entrants() : test ? 2 : terms().GamesInSet(cycle);
    const std::vector<Table> tables =
        by_berger() ? pairing::BergerRound(entrants(), round) : Tables();
    uint32_t place = round * tables.size();  // In the cycle.
    for (const Table& table : tables) {
      AddSet(ledger_, table, games, place++ * terms().sets_per_pairing() + cycle, draw);
    }
    return {std::move(draw)};
  }

  Extent Planned() const override {
    if (terms().plan().has_sprt()) return {.games = terms().plan().max_games()};
    if (entrants() < terms().seats()) return {};
    const uint64_t players = entrants();
    const uint64_t tables = terms().solo() ? players
                            : by_berger()  ? players * (players - 1) / 2
                                           : Tables().size();
    return {Rounds(), tables * terms().games_per_pairing()};
  }

  std::vector<Merit> Merits(std::span<const v1::Placing> lines) const override {
    return MeritsBy(lines, [&](const v1::Placing& line) -> Merit {
      if (gauntlet()) return {line.points() / std::max(line.games(), 1U)};
      return {line.points(), terms().by_score() ? 0 : line.sonneborn_berger()};
    });
  }

 private:
  const Terms& terms() const { return ledger_.terms(); }
  int entrants() const { return static_cast<int>(ledger_.entrants().size()); }
  bool gauntlet() const { return terms().format() == v1::FORMAT_GAUNTLET; }
  bool by_berger() const { return terms().seats() == 2 && !gauntlet(); }
  uint32_t RoundsInCycle() const { return by_berger() ? pairing::BergerRounds(entrants()) : 1; }

  uint32_t Rounds() const {
    if (terms().plan().has_sprt()) return terms().most_games() / 2;
    const uint64_t rounds = uint64_t{RoundsInCycle()} * terms().sets_per_pairing();
    return std::min<uint64_t>(rounds, Terms::kMostGames);
  }

  // Of one cycle, where that is one round.
  const std::vector<Table>& Tables() const {
    if (std::exchange(tables_for_, entrants()) != entrants()) tables_ = Arrange();
    return tables_;
  }

  std::vector<Table> Arrange() const {
    const int seats = terms().seats();
    if (terms().solo()) {
      Table all(entrants());
      std::iota(all.begin(), all.end(), 0);
      return {all};
    }
    const int most = terms().most_tables_each();
    if (!gauntlet()) return pairing::BalancedTables(entrants(), seats, most);
    std::vector<Table> tables = pairing::BalancedTables(entrants() - 1, seats - 1, most);
    for (int index = 0; index < std::ssize(tables); ++index) {
      Table& table = tables[index];
      for (int& entrant : table) ++entrant;
      // It matters where a pairing has an odd number of games.
      table.insert(table.begin() + index % seats, 0);
    }
    return tables;
  }

  const Ledger& ledger_;
  mutable int tables_for_ = -1;
  mutable std::vector<Table> tables_;
};

}  // namespace

std::unique_ptr<Format> MakeCycles(const Situation& situation) {
  return std::make_unique<Cycles>(situation);
}

}  // namespace odeon::tournaments
