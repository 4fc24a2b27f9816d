#pragma once

#include <cstdint>
#include <vector>

#include "odeon/services/tournaments/ledger.h"
#include "odeon/services/tournaments/ratings/cross_table.h"
#include "odeon/services/tournaments/ratings/evidence.h"
#include "odeon/services/tournaments/scoring.h"

namespace odeon::tournaments {

// The sums of a ledger's games, which are kept as those settle. Nothing that reads them depends on
// the number of games. It borrows the ledger.
class Tally {
 public:
  struct Line {
    int64_t parts = 0;  // Of points.
    uint32_t wins = 0;
    uint32_t draws = 0;
    uint32_t losses = 0;
    uint32_t forfeits = 0;

    uint32_t games() const { return wins + draws + losses; }
  };

  // A sequential test takes sets in the order of the schedule, since short games end first.
  struct Test {
    std::vector<uint64_t> counts;
    uint32_t sets = 0;  // That it has taken. It takes none once it is decided.
    double llr = 0;
    ratings::Decision decision = ratings::Decision::kContinue;
  };

  // Counts all that is settled.
  explicit Tally(const Ledger& ledger);

  void Follow(const Ledger::News& news);

  const Line& LineOf(int entrant) const { return lines_[entrant]; }
  // With those of byes.
  std::vector<double> Points() const;
  int64_t parts_of_point() const { return parts_; }
  const ratings::CrossTable& cross_table() const { return cross_table_; }
  const ratings::Evidence& evidence() const { return evidence_; }
  // Changes when the evidence does.
  uint64_t version() const { return version_; }
  const Test& test() const { return test_; }

 private:
  void Recount();
  void Count(const Contest& contest);
  void Close(const Ledger::Set& set);
  void AdvanceTest();

  const Ledger& ledger_;
  int64_t parts_ = 1;
  std::vector<Line> lines_;
  ratings::CrossTable cross_table_;
  ratings::Evidence evidence_;
  uint64_t version_ = 0;
  Test test_;
};

}  // namespace odeon::tournaments
