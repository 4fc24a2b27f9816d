#include <algorithm>
#include <bit>
#include <utility>

#include "odeon/services/tournaments/formats/format.h"
#include "odeon/services/tournaments/pairing/bracket.h"

namespace odeon::tournaments {
namespace {

// Two neighbours in the bracket. The first has the better seeding.
struct Tie {
  int first = 0;
  std::optional<int> second;  // Nothing for a bye.
  int64_t lead = 0;           // The first's, in parts of points.
  uint32_t sets = 0;
  uint32_t opening = 0;  // Of its latest set.
};

class Knockout final : public Format {
 public:
  explicit Knockout(const Situation& situation)
      : ledger_(situation.ledger), tally_(situation.tally) {}

  Next Draw() override {
    if (ledger_.unsettled() > 0) return {};
    if (ledger_.field().size() < 2) return {.done = true};
    log::v1::Draw draw;
    draw.set_round(ledger_.drawn_rounds());
    std::vector<Tie> ties = FirstTies();
    if (ledger_.draws() > 0) {
      ties = LatestTies();
      for (const Tie& tie : ties) {
        if (NeedsMore(tie)) AddSet(ledger_, {tie.first, *tie.second}, 2, tie.opening + 1, draw);
      }
      if (!draw.sets().empty()) return {std::move(draw)};
      if (ties.size() == 1) return {.done = true};
      ties = TiesAfter(ties);
    }
    draw.set_round(ledger_.drawn_rounds() + 1);
    for (const Tie& tie : ties) {
      if (tie.second) AddPairing(ledger_, {tie.first, *tie.second}, draw);
    }
    return {std::move(draw)};
  }

  Extent Planned() const override {
    const size_t field = ledger_.started() ? ledger_.field().size() : ledger_.entrants().size();
    if (field < 2) return {};
    const auto rounds = static_cast<uint32_t>(std::bit_width(field - 1));
    const uint64_t to_come =
        ledger_.draws() == 0 ? field - 1 : (uint64_t{1} << (rounds - ledger_.drawn_rounds())) - 1;
    return {rounds, ledger_.games().size() + to_come * terms().games_per_pairing()};
  }

  // By the round that each has reached.
  std::vector<Merit> Merits(std::span<const v1::Placing> lines) const override {
    std::vector<Merit> merits(lines.size());
    if (ledger_.draws() == 0) return merits;
    const uint32_t round = ledger_.drawn_rounds();
    for (const Ledger::Set& set : ledger_.sets()) {
      for (const int entrant : ledger_.MembersOf(set)) merits[entrant][0] = set.round;
    }
    const bool played_out = ledger_.finished() && !ledger_.stopped();
    for (const Tie& tie : LatestTies()) {
      if (!tie.second || played_out) merits[WinnerOf(tie)][0] = round + 1;
    }
    return merits;
  }

 private:
  const Terms& terms() const { return ledger_.terms(); }

  static Tie TieOf(int one, int other) { return {std::min(one, other), std::max(one, other)}; }

  std::vector<Tie> FirstTies() const {
    const std::vector<int>& field = ledger_.field();
    const std::vector<std::optional<int>> places = pairing::Bracket(static_cast<int>(field.size()));
    std::vector<Tie> ties;
    for (size_t place = 0; place < places.size(); place += 2) {
      const std::optional<int> one = places[place];
      const std::optional<int> other = places[place + 1];
      ties.push_back(one && other ? TieOf(field[*one], field[*other])
                                  : Tie{field[one ? *one : *other]});
    }
    return ties;
  }

  // They are read from the schedule, so that nothing that changes an earlier result moves them.
  std::vector<Tie> LatestTies() const {
    const uint32_t round = ledger_.drawn_rounds();
    std::vector<Tie> ties = round == 1 ? FirstTies() : std::vector<Tie>();
    for (auto set = std::ranges::lower_bound(ledger_.sets(), round, {}, &Ledger::Set::round);
         set != ledger_.sets().end(); ++set) {
      const std::span<const int> members = ledger_.MembersOf(*set);
      auto tie = std::ranges::find(ties, members[0], &Tie::first);
      if (tie == ties.end()) tie = ties.insert(tie, TieOf(members[0], members[1]));
      ++tie->sets;
      tie->opening = set->opening;
      for (const Contest& contest : ContestsOf(ledger_, *set)) {
        for (size_t seat = 0; seat < contest.size(); ++seat) {
          const int64_t parts = PointsOf(terms(), contest, seat, tally_.parts_of_point());
          tie->lead += contest[seat].entrant == tie->first ? parts : -parts;
        }
      }
    }
    return ties;
  }

  std::vector<Tie> TiesAfter(const std::vector<Tie>& ties) const {
    std::vector<Tie> next;
    for (size_t index = 0; index + 1 < ties.size(); index += 2) {
      next.push_back(TieOf(WinnerOf(ties[index]), WinnerOf(ties[index + 1])));
    }
    return next;
  }

  bool HasLeft(int entrant) const { return ledger_.entrants()[entrant].has_left(); }

  bool NeedsMore(const Tie& tie) const {
    return tie.second && tie.lead == 0 && !HasLeft(tie.first) && !HasLeft(*tie.second) &&
           tie.sets < terms().sets_per_pairing() + terms().extra_pairs();
  }

  int WinnerOf(const Tie& tie) const {
    if (!tie.second) return tie.first;
    bool first_wins = true;
    if (tie.lead != 0) {
      first_wins = tie.lead > 0;
    } else if (HasLeft(tie.first) != HasLeft(*tie.second)) {
      first_wins = HasLeft(*tie.second);
    } else if (terms().plan().tie_break() == v1::TIE_BREAK_LOT) {
      first_wins = terms().SeedFor("lot", tie.first, *tie.second)[0] % 2 == 0;
    }
    return first_wins ? tie.first : *tie.second;
  }

  const Ledger& ledger_;
  const Tally& tally_;
};

}  // namespace

std::unique_ptr<Format> MakeKnockout(const Situation& situation) {
  return std::make_unique<Knockout>(situation);
}

}  // namespace odeon::tournaments
