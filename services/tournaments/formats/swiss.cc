#include "odeon/services/tournaments/pairing/swiss.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "odeon/services/tournaments/formats/format.h"

namespace odeon::tournaments {
namespace {

class Swiss final : public Format {
 public:
  explicit Swiss(const Situation& situation) : ledger_(situation.ledger), tally_(situation.tally) {}

  Next Draw() override {
    if (ledger_.unsettled() > 0) return {};
    const std::vector<int> active = Active();
    if (ledger_.draws() >= Rounds() || active.size() < 2) return {.done = true};

    const auto after = static_cast<int>(Rounds() - ledger_.draws() - 1);
    const pairing::SwissRound round = pairing::PairSwiss(Histories(active), after);
    log::v1::Draw draw;
    draw.set_round(ledger_.draws() + 1);
    if (round.bye) draw.set_bye(active[*round.bye]);
    for (const pairing::Table& table : round.tables) {
      AddPairing(ledger_, {active[table[0]], active[table[1]]}, draw);
    }
    return {std::move(draw)};
  }

  Extent Planned() const override {
    const uint64_t tables = (ledger_.started() ? Active().size() : ledger_.entrants().size()) / 2;
    const uint64_t to_come = Rounds() - std::min(Rounds(), ledger_.draws());
    return {Rounds(),
            ledger_.games().size() + to_come * tables * ledger_.terms().games_per_pairing()};
  }

  std::vector<Merit> Merits(std::span<const v1::Placing> lines) const override {
    return MeritsBy(lines, [](const v1::Placing& line) -> Merit {
      return {line.points(), line.buchholz(), line.sonneborn_berger()};
    });
  }

 private:
  uint32_t Rounds() const {
    if (const uint32_t given = ledger_.terms().plan().rounds(); given != 0) return given;
    const size_t field = ledger_.started() ? ledger_.field().size() : ledger_.entrants().size();
    return std::bit_width(std::max<size_t>(field, 2) - 1);
  }

  std::vector<int> Active() const {
    std::vector<int> active;
    for (int entrant = 0; entrant < std::ssize(ledger_.entrants()); ++entrant) {
      if (ledger_.entrants()[entrant].active()) active.push_back(entrant);
    }
    return active;
  }

  // Of the active entrants, who are numbered among themselves.
  std::vector<pairing::SwissPlayer> Histories(const std::vector<int>& active) const {
    const std::vector<double> points = tally_.Points();
    std::vector<pairing::SwissPlayer> players(active.size());
    std::vector<int> numbers(points.size(), -1);
    for (int each = 0; each < std::ssize(active); ++each) {
      numbers[active[each]] = each;
      players[each].points = points[active[each]];
      players[each].free_rounds = static_cast<int>(ledger_.draws());
    }
    std::vector<uint32_t> last_round(active.size());
    for (const Ledger::Set& set : ledger_.sets()) {
      const std::span<const int> members = ledger_.MembersOf(set);
      for (const int seat : {0, 1}) {
        const int own = numbers[members[seat]];
        if (own < 0) continue;
        pairing::SwissPlayer& player = players[own];
        const bool single = set.games == 1;
        if (single) player.first_seat_lead += seat == 0 ? 1 : -1;
        player.was_first = single == (seat == 0);
        if (std::exchange(last_round[own], set.round) == set.round) continue;
        --player.free_rounds;
        if (const int other = numbers[members[1 - seat]]; other >= 0) {
          player.opponents.push_back(other);
        }
      }
    }
    return players;
  }

  const Ledger& ledger_;
  const Tally& tally_;
};

}  // namespace

std::unique_ptr<Format> MakeSwiss(const Situation& situation) {
  return std::make_unique<Swiss>(situation);
}

}  // namespace odeon::tournaments
