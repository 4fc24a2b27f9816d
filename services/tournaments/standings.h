#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "odeon/services/runner/instant.h"
#include "odeon/services/tournaments/formats/format.h"
#include "odeon/services/tournaments/presence.h"

namespace odeon::tournaments {

// A ledger's sums, ratings and format, and how clients are shown them. It borrows both arguments.
class Standings {
 public:
  Standings(const Ledger& ledger, const Presence& presence);
  Standings(const Standings&) = delete;
  Standings& operator=(const Standings&) = delete;

  void Follow(const Ledger::News& news) { tally_.Follow(news); }
  const Tally& tally() const { return tally_; }
  Format& format() { return *format_; }

  // Without standings.
  v1::Tournament Outline() const;
  v1::Tournament Whole();
  // Until the end, ratings get a tenth of the time, and may so be behind the points.
  bool ratings_lag() const { return rated_version_ != tally_.version(); }

  v1::CrossRow RowOf(int entrant) const;
  v1::TournamentGame GameOf(uint32_t number) const;

 private:
  const std::vector<ratings::Rating>& Ratings();
  std::vector<v1::Placing> Lines();

  const Ledger& ledger_;
  const Presence& presence_;
  Tally tally_;
  std::unique_ptr<Format> format_;
  std::vector<ratings::Rating> ratings_;
  uint64_t rated_version_ = 0;
  hosting::Instant next_rating_;
};

}  // namespace odeon::tournaments
