#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "odeon/storage/postgres/connection.h"

namespace odeon::postgres {

// One node's right to write for one shard, which lasts until another has a later epoch. Safe on any
// thread. What is given a connection throws Aborted once the lease is lost.
class Lease {
 public:
  Lease(uint8_t shard, int64_t epoch) : shard_(shard), epoch_(epoch) {}

  uint8_t shard() const { return shard_; }
  int64_t epoch() const { return epoch_; }
  bool lost() const { return lost_; }
  void Lose() { lost_ = true; }

  // Nobody can take the shard over until the transaction ends.
  void Hold(Connection& connection);
  // Runs `write` in a transaction that holds the shard, unless the last call has done so and only
  // its reply was lost. After a failure, the next call must write the same. For one thread.
  // `ending` has the deal of each match that it ends, which is still counted.
  void Commit(Connection& connection, const std::multiset<uint64_t>& ending,
              const std::function<void()>& write);
  // In place of a commit that has nothing to write.
  void Confirm(Connection& connection);

  // The next commit tells the other nodes that a deal is being played here, or no longer.
  void CountDeal(uint64_t deal, int change);
  // Once all have been counted that are live: they take the place of the last holder's.
  void ReplaceDeals();

 private:
  using Deals = std::map<uint64_t, bool>;
  enum class Stored : uint8_t { kLastHolders, kToBeReplaced, kOwn };

  void Demand(bool held);
  void WriteDeals(Connection& connection, const Deals& deals, bool replace) const;

  const uint8_t shard_;
  const int64_t epoch_;
  std::atomic<bool> lost_ = false;
  int64_t commits_ = 0;
  std::set<uint64_t> unwritten_;  // Of the commit that is under way, or has failed.
  std::mutex mutex_;
  std::map<uint64_t, int64_t> counts_;
  std::set<uint64_t> changed_;
  Stored stored_ = Stored::kLastHolders;
};

}  // namespace odeon::postgres
