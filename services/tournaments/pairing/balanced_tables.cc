#include "odeon/services/tournaments/pairing/balanced_tables.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "odeon/worlds/random.h"

namespace odeon::pairing {
namespace {

// Each stage looks at about this many players at most, so large schedules are less even, not slow.
constexpr int64_t kWork = 40'000'000;
constexpr int64_t kSwapsForASeat = 400;

template <typename T>
void Shuffle(std::vector<T>& items, Random& random) {
  for (int i = std::ssize(items); i > 1; --i) std::swap(items[i - 1], items[random.Below(i)]);
}

// How many tables one player can be part of, or some number above `most`.
int64_t PossibleEach(int players, int seats, int most) {
  int64_t count = 1;
  for (int i = 1; i <= std::min(seats - 1, players - seats) && count <= most; ++i) {
    count = count * (players - i) / i;
  }
  return count;
}

int TablesEach(int players, int seats, int most) {
  if (const int64_t all = PossibleEach(players, seats, most); all <= most) return all;
  const int step = seats / std::gcd(players, seats);
  return std::max(step, most - most % step);
}

std::vector<Table> AllTables(int players, int seats) {
  std::vector<Table> tables;
  Table table(seats);
  std::iota(table.begin(), table.end(), 0);
  while (true) {
    tables.push_back(table);
    int seat = seats - 1;
    while (seat >= 0 && table[seat] == players - seats + seat) --seat;
    if (seat < 0) return tables;
    std::iota(table.begin() + seat, table.end(), table[seat] + 1);
  }
}

// Each meets its nearest in a ring, and for an odd number the one across it: nobody twice.
std::vector<Table> RingTables(int players, int each) {
  std::vector<Table> tables;
  for (int player = 0; player < players; ++player) {
    for (int step = 1; step <= each / 2; ++step) {
      tables.push_back({player, (player + step) % players});
    }
    if (each % 2 == 1 && player < players / 2) tables.push_back({player, player + players / 2});
  }
  return tables;
}

// Orders tables so that each next one has players who have sat least.
std::vector<Table> Spread(std::vector<Table> tables, int players, Random& random) {
  Shuffle(tables, random);
  const int64_t count = std::ssize(tables);
  const int64_t looks = std::max<int64_t>(1, kWork / (count * std::ssize(tables[0])));
  std::vector<int> sat(players);
  const auto load = [&](const Table& table) {
    int64_t sum = 0;
    for (const int player : table) sum += sat[player];
    return sum;
  };
  for (int64_t next = 0; next < count; ++next) {
    int64_t best = next;
    int64_t least = load(tables[next]);
    for (int64_t look = 1; look < std::min(looks, count - next); ++look) {
      const int64_t other = next + (looks < count - next ? random.Below(count - next) : look);
      if (const int64_t sum = load(tables[other]); sum < least) best = other, least = sum;
    }
    std::swap(tables[next], tables[best]);
    for (const int player : tables[next]) ++sat[player];
    // Otherwise the lower number would always sit just before the higher.
    Shuffle(tables[next], random);
  }
  return tables;
}

// Passes that each list every player once, laid end to end and cut into tables.
class Passes {
 public:
  Passes(int players, int seats, int each)
      : players_(players),
        seats_(seats),
        size_(int64_t{players} * each),
        looks_(std::min<int64_t>(players, kWork / (size_ * seats))) {
    if (looks_ > 0) met_.resize(players * players);
    Fill();
    if (looks_ > 0) Improve();
  }

  std::vector<Table> Tables() const {
    std::vector<Table> tables;
    for (auto at = slots_.begin(); at != slots_.end(); at += seats_) {
      tables.emplace_back(at, at + seats_);
    }
    return tables;
  }

 private:
  // As far as it is filled.
  std::span<const int> TableOf(int64_t slot) const {
    const int64_t begin = slot - slot % seats_;
    return std::span(slots_).subspan(begin, std::min<int64_t>(seats_, std::ssize(slots_) - begin));
  }

  int64_t Meetings(int player, std::span<const int> table) const {
    int64_t sum = 0;
    for (const int other : table) sum += met_[player * players_ + other];
    return sum;
  }

  void Count(int player, std::span<const int> table, int change) {
    for (const int other : table) {
      if (other == player) continue;
      met_[player * players_ + other] += change;
      met_[other * players_ + player] += change;
    }
  }

  void Fill() {
    slots_.reserve(size_);
    std::vector<int> waiting;
    std::vector<int> seated;  // At the table that spans two passes. They wait until it is full.
    for (int64_t slot = 0; slot < size_; ++slot) {
      const std::span<const int> table = TableOf(slot);
      if (slot % players_ == 0) {
        seated.assign(table.begin(), table.end());
        waiting.resize(players_);
        std::iota(waiting.begin(), waiting.end(), 0);
        for (const int player : seated) waiting[player] = -1;
        std::erase(waiting, -1);
      } else if (table.empty()) {
        waiting.insert(waiting.end(), seated.begin(), seated.end());
        seated.clear();
      }
      const int player = TakeStranger(waiting, table);
      if (looks_ > 0) Count(player, table, 1);
      slots_.push_back(player);
    }
  }

  int TakeStranger(std::vector<int>& waiting, std::span<const int> table) {
    const int size = std::ssize(waiting);
    int best = random_.Below(size);
    int64_t least = looks_ > 1 ? Meetings(waiting[best], table) : 0;
    for (int look = 1, at = best; look < std::min(looks_, size) && least > 0; ++look) {
      at = (at + 1) % size;
      if (const int64_t sum = Meetings(waiting[at], table); sum < least) best = at, least = sum;
    }
    const int player = std::exchange(waiting[best], waiting.back());
    waiting.pop_back();
    return player;
  }

  // Swaps players within a pass, unless the sum of the squares of the meetings would grow.
  void Improve() {
    const int64_t swaps = std::min(size_ * kSwapsForASeat, kWork / (8 * seats_));
    std::vector<int64_t> marks(players_, -1);
    for (int64_t i = 0; i < swaps; ++i) {
      const int64_t one = random_.Below(size_);
      const int64_t two = one - one % players_ + random_.Below(players_);
      const std::span<const int> first = TableOf(one);
      const std::span<const int> second = TableOf(two);
      for (const int player : first) marks[player] = i;
      if (marks[slots_[two]] == i || std::ranges::count(second, slots_[one]) > 0) continue;
      const int64_t growth =
          Growth(slots_[one], slots_[two], first) + Growth(slots_[two], slots_[one], second) -
          2 * std::ranges::count_if(second, [&](int player) { return marks[player] == i; });
      if (growth > 0) continue;
      Count(slots_[one], first, -1);
      Count(slots_[two], second, -1);
      std::swap(slots_[one], slots_[two]);
      Count(slots_[one], first, 1);
      Count(slots_[two], second, 1);
    }
  }

  // Half of what that sum grows by at this table. Each player who is at both tables of a swap adds
  // 2 to their total, though nothing changes for it.
  int64_t Growth(int leaving, int coming, std::span<const int> table) const {
    return Meetings(coming, table) - met_[coming * players_ + leaving] - Meetings(leaving, table) +
           seats_ - 1;
  }

  int players_;
  int seats_;
  int64_t size_;
  int looks_;  // At candidates for a seat. With 0, meetings are too many to count.
  Random random_{1};
  std::vector<int> slots_;
  std::vector<int> met_;
};

}  // namespace

int64_t CountBalancedTables(int players, int seats, int most_each) {
  return int64_t{players} * TablesEach(players, seats, most_each) / seats;
}

std::vector<Table> BalancedTables(int players, int seats, int most_each) {
  if (seats == 1 || seats == players) return AllTables(players, seats);
  const int each = TablesEach(players, seats, most_each);
  Random random(1);
  if (PossibleEach(players, seats, each) <= each) {
    return Spread(AllTables(players, seats), players, random);
  }
  if (seats == 2) return Spread(RingTables(players, each), players, random);
  return Passes(players, seats, each).Tables();
}

}  // namespace odeon::pairing
