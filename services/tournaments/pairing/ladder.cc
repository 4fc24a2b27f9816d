#include "odeon/services/tournaments/pairing/ladder.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

namespace odeon::pairing {
namespace {

// A table counts half for one who does not lead, so that it can serve a quick climber and a slow
// one.
constexpr int kLeadersTable = 2;
constexpr int kFollowersTable = 1;
// How far a share may be from the level.
constexpr int kSlack = 4 * kLeadersTable;

}  // namespace

Ladder::Ladder(int seats) : seats_(seats), neighbours_(2 * seats + 2) {}

std::vector<Table> Ladder::Seat(std::span<const Climber> climbers, int most) {
  ++calls_;
  Update(climbers);
  std::vector<Table> tables;
  while (std::ssize(tables) < most) {
    const size_t before = tables.size();
    RaiseLevel();
    SeatEachOnce(tables, most);
    if (tables.size() == before) break;
  }
  return tables;
}

void Ladder::Update(std::span<const Climber> climbers) {
  records_.resize(std::max(records_.size(), climbers.size()));
  leaders_ = 0;
  for (int number = 0; number < std::ssize(records_); ++number) {
    const Climber climber = number < std::ssize(climbers) ? climbers[number] : Climber();
    Record& record = records_[number];
    if (climber.present && !record.present) {
      record.share = std::max(record.share, level_);
      rungs_.push_back(number);
    }
    record.elo = climber.elo;
    record.present = climber.present;
    record.leads = climber.leads;
    record.room = climber.room;
    if (climber.present && climber.leads) ++leaders_;
  }
  std::erase_if(rungs_, [&](int number) { return !records_[number].present; });
  const auto rating = [&](int number) { return std::pair(records_[number].elo, number); };
  if (!std::ranges::is_sorted(rungs_, {}, rating)) std::ranges::sort(rungs_, {}, rating);
}

void Ladder::RaiseLevel() {
  if (leaders_ == 0) return;
  std::vector<int64_t> shares;
  shares.reserve(leaders_);
  for (const int number : rungs_) {
    if (records_[number].leads) shares.push_back(records_[number].share);
  }
  // Enough for a table are then at or below the level, so the bound never stops them all.
  const auto middle = shares.begin() + std::min(leaders_ - 1, std::max(leaders_ / 2, seats_ - 1));
  std::ranges::nth_element(shares, middle);
  level_ = std::max(level_, *middle);
  for (const int number : rungs_) {
    int64_t& share = records_[number].share;
    share = std::clamp(share, level_ - kSlack, level_ + kSlack + kLeadersTable);
  }
}

bool Ladder::Free(int climber) const {
  const Record& record = records_[climber];
  const bool needed = !record.leads && leaders_ < seats_;
  return record.room > 0 && (needed || record.share < level_ + kSlack);
}

void Ladder::SeatEachOnce(std::vector<Table>& tables, int most) {
  using Turn = std::tuple<int64_t, int64_t, int>;
  std::vector<Turn> turns;
  int free = 0;
  for (int place = 0; place < std::ssize(rungs_); ++place) {
    if (!Free(rungs_[place])) continue;
    ++free;
    const Record& record = records_[rungs_[place]];
    if (record.leads) turns.emplace_back(record.share, record.seated, place);
  }
  std::priority_queue queue(std::greater<>(), std::move(turns));
  for (; !queue.empty() && free >= seats_ && std::ssize(tables) < most; queue.pop()) {
    const auto [share, seated, place] = queue.top();
    // Another has chosen it meanwhile.
    if (records_[rungs_[place]].share != share) continue;
    std::vector<int> neighbours = Nearest(place, neighbours_, /*free=*/false);
    if (Waits(rungs_[place], neighbours)) continue;
    const Table& table = tables.emplace_back(TableFor(place, std::move(neighbours)));
    Note(table);
    free -= std::ranges::count_if(table, [&](int climber) { return !Free(climber); });
  }
}

// The nearest in rating first.
std::vector<int> Ladder::Nearest(int place, int count, bool free) const {
  const auto elo = [&](int at) { return records_[rungs_[at]].elo; };
  const int size = std::ssize(rungs_);
  std::vector<int> nearest;
  for (int below = place - 1, above = place + 1;
       std::ssize(nearest) < count && (below >= 0 || above < size);) {
    const bool down =
        above == size || (below >= 0 && std::pair(elo(place) - elo(below), place - below) <
                                            std::pair(elo(above) - elo(place), above - place));
    const int other = rungs_[down ? below-- : above++];
    if (!free || Free(other)) nearest.push_back(other);
  }
  return nearest;
}

// Those who end a table together are often the only ones free, and would meet for ever unless they
// waited for a neighbour. They wait only for a table that began after theirs: one that began before
// has shown itself slower, and its climbers will wait for them.
bool Ladder::Waits(int climber, std::span<const int> neighbours) const {
  const Record& record = records_[climber];
  if (seats_ == 1 || record.seated == 0) return false;
  const auto latest = std::span(record.met).first(seats_ - 1);
  bool awaited = false;
  for (const int number : neighbours) {
    const Record& other = records_[number];
    if (!other.leads) continue;
    if (Free(number) && std::ranges::count(latest, number) == 0) return false;
    awaited |=
        other.room <= 0 && other.brisk && other.seated > record.seated && other.seated < calls_;
  }
  return awaited;
}

Table Ladder::TableFor(int place, std::vector<int> neighbours) const {
  std::erase_if(neighbours, [&](int number) { return !Free(number); });
  if (std::ssize(neighbours) < seats_ - 1) neighbours = Nearest(place, seats_ - 1, /*free=*/true);
  // Strangers come first, and then those whom it met longest ago.
  Table table = {rungs_[place]};
  std::vector<int> known;
  for (const int number : records_[table[0]].met) {
    if (std::erase(neighbours, number) > 0) known.push_back(number);
  }
  table.insert(table.end(), neighbours.begin(), neighbours.end());
  table.insert(table.end(), known.rbegin(), known.rend());
  table.resize(seats_);
  return table;
}

void Ladder::Note(const Table& table) {
  const bool brisk = std::ranges::none_of(table, [&](int climber) {
    return records_[climber].leads && records_[climber].share <= level_ - kSlack / 2;
  });
  for (const int climber : table) {
    Record& record = records_[climber];
    --record.room;
    record.share += record.leads ? kLeadersTable : kFollowersTable;
    record.seated = calls_;
    record.brisk = brisk;
    Table others = table;
    std::erase(others, climber);
    record.met.insert(record.met.begin(), others.begin(), others.end());
    if (std::ssize(record.met) > 2 * neighbours_) record.met.resize(2 * neighbours_);
  }
}

}  // namespace odeon::pairing
