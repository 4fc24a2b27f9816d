#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "odeon/services/tournaments/ledger.h"
#include "odeon/services/tournaments/pairing/table.h"
#include "odeon/services/tournaments/ratings/bradley_terry.h"
#include "odeon/services/tournaments/tally.h"

namespace odeon::tournaments {

// What a format may go by. Formats borrow all of it.
struct Situation {
  const Ledger& ledger;
  const Tally& tally;
  std::function<bool(int entrant)> is_present;
  std::function<const std::vector<ratings::Rating>&()> ratings;  // They may lag.
};

// What orders the standings. More is better, and an earlier number counts for more.
using Merit = std::array<double, 3>;

// Decides who meets whom. It works from the ledger, so it goes on after a restart as it would have.
class Format {
 public:
  struct Next {
    std::optional<log::v1::Draw> draw;  // The caller applies it before it asks again.
    bool done = false;                  // No draw will follow, as things stand.
  };

  struct Extent {
    uint32_t rounds = 0;
    uint64_t games = 0;
  };

  virtual ~Format() = default;

  // For a tournament that has started.
  virtual Next Draw() = 0;
  // Of the whole tournament, as far as can be told now. Either is 0 where it is open.
  virtual Extent Planned() const = 0;
  // Of each entrant, whose line lacks only its rank.
  virtual std::vector<Merit> Merits(std::span<const v1::Placing> lines) const = 0;
};

std::unique_ptr<Format> FormatFor(const Situation& situation);

// The formats, for FormatFor.
std::unique_ptr<Format> MakeCycles(const Situation& situation);
std::unique_ptr<Format> MakeSwiss(const Situation& situation);
std::unique_ptr<Format> MakeKnockout(const Situation& situation);
std::unique_ptr<Format> MakeLadder(const Situation& situation);

// These add to the draw that the ledger is to take next. The sets of one pairing must take openings
// that follow one another, so that it repeats none before it has had them all.
void AddSet(const Ledger& ledger, const pairing::Table& table, uint32_t games, uint32_t opening,
            log::v1::Draw& draw);
void AddPairing(const Ledger& ledger, const pairing::Table& table, log::v1::Draw& draw);

template <class Function>
std::vector<Merit> MeritsBy(std::span<const v1::Placing> lines, Function merit_of) {
  std::vector<Merit> merits;
  merits.reserve(lines.size());
  for (const v1::Placing& line : lines) merits.push_back(merit_of(line));
  return merits;
}

}  // namespace odeon::tournaments
