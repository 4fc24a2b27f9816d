#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "odeon/services/tournaments/ledger.h"

namespace odeon::tournaments {

// Finds the earliest waiting games whose entrants all have room. A game that cannot begin is parked
// with an entrant who lacks it, and not looked at again before that one has some. It borrows the
// ledger.
class Dispatcher {
 public:
  explicit Dispatcher(Ledger& ledger) : ledger_(ledger) {}

  void Follow(const Ledger::News& news);
  // Hosted entrants have no room without a host.
  void SetHosting(bool hosting);

  // Marks games as live until `most_live` are, and gives them.
  std::vector<uint32_t> Begin(uint32_t most_live);

 private:
  template <class Item>
  using Earliest = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

  static constexpr int kNobody = -1;

  bool HasRoom(int entrant) const;
  void Stir(int entrant);
  // False where the game was parked, or waits no more.
  bool TryToBegin(uint32_t game);

  Ledger& ledger_;
  bool hosting_ = false;
  uint32_t unseen_ = 0;  // The first game that it has never looked at.
  // Games to look at, each with the entrant at the head of whose line it is, or kNobody.
  Earliest<std::pair<uint32_t, int>> due_;
  std::vector<Earliest<uint32_t>> parked_;
  std::vector<bool> stirred_;  // By entrant: its line's head is due.
};

}  // namespace odeon::tournaments
