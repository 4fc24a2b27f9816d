#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "odeon/services/tournaments/pairing/table.h"

namespace odeon::pairing {

struct Climber {
  double elo = 0;  // Finite.
  bool present = false;
  int room = 0;       // How many more tables it can be given now.
  bool leads = true;  // A table needs one who does.
};

// Seats those who are present by rating, and keeps each one's share of the tables bounded.
class Ladder {
 public:
  explicit Ladder(int seats);

  // At most `most` new tables. Climbers keep their numbers from call to call, and more may come.
  // Some may be kept waiting for one who has no room, so call it again whenever a climber changes.
  std::vector<Table> Seat(std::span<const Climber> climbers, int most);

 private:
  struct Record {
    double elo = 0;
    bool present = false;
    bool leads = false;
    int room = 0;
    int64_t share = 0;     // What it has been given. It stays near `level_`.
    int64_t seated = 0;    // The call that gave it its latest table, from 1.
    bool brisk = false;    // Nobody at that table had fallen behind.
    std::vector<int> met;  // Its latest opponents, the last one first.
  };

  void Update(std::span<const Climber> climbers);
  void RaiseLevel();
  bool Free(int climber) const;
  void SeatEachOnce(std::vector<Table>& tables, int most);
  std::vector<int> Nearest(int place, int count, bool free) const;
  bool Waits(int climber, std::span<const int> neighbours) const;
  Table TableFor(int place, std::vector<int> neighbours) const;
  void Note(const Table& table);

  int seats_;
  int neighbours_;
  int64_t calls_ = 0;
  int64_t level_ = 0;  // The share of the middle one of those who lead. It never falls.
  int leaders_ = 0;    // Who are present.
  std::vector<Record> records_;
  std::vector<int> rungs_;  // Those who are present, by rating.
};

}  // namespace odeon::pairing
