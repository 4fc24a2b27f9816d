#include "odeon/storage/postgres/lease.h"

#include <absl/strings/str_cat.h>

#include <utility>

namespace odeon::postgres {

void Lease::Demand(bool held) {
  if (held) return;
  Lose();
  throw Failure(absl::AbortedError(absl::StrCat("shard ", shard_, " has passed to another node")));
}

void Lease::Hold(Connection& connection) {
  Demand(connection.Integer("SELECT 1 FROM shards WHERE shard = $1 AND epoch = $2 FOR UPDATE",
                            shard_, epoch_) != 0);
}

void Lease::Commit(Connection& connection, const std::multiset<uint64_t>& ending,
                   const std::function<void()>& write) {
  std::unique_lock lock(mutex_);
  const Stored stored = stored_;
  if (stored != Stored::kLastHolders) {
    unwritten_.merge(std::exchange(changed_, {}));
    unwritten_.insert(ending.begin(), ending.end());
  }
  Deals deals;
  for (const uint64_t deal : unwritten_) {
    const auto count = counts_.find(deal);
    deals[deal] = count != counts_.end() && std::cmp_greater(count->second, ending.count(deal));
  }
  lock.unlock();

  connection.RunScript("BEGIN");
  const bool is_new =
      connection
          .Run("UPDATE shards SET commits = $3 WHERE shard = $1 AND epoch = $2 AND commits < $3",
               shard_, epoch_, commits_ + 1)
          .count() != 0;
  is_new ? write() : Hold(connection);
  WriteDeals(connection, deals, stored == Stored::kToBeReplaced);
  connection.RunScript("COMMIT");
  ++commits_;
  unwritten_.clear();

  lock.lock();
  if (stored == Stored::kToBeReplaced) stored_ = Stored::kOwn;
}

void Lease::Confirm(Connection& connection) {
  std::unique_lock lock(mutex_);
  const bool has_news = stored_ == Stored::kToBeReplaced || !unwritten_.empty() ||
                        (stored_ == Stored::kOwn && !changed_.empty());
  lock.unlock();
  if (has_news) return Commit(connection, {}, [] {});
  Demand(connection.Integer("SELECT epoch FROM shards WHERE shard = $1", shard_) == epoch_);
}

void Lease::WriteDeals(Connection& connection, const Deals& deals, bool replace) const {
  if (replace) connection.Run("DELETE FROM live_deals WHERE shard = $1", shard_);
  Batch begun;
  Batch over;
  for (const auto& [deal, live] : deals) (live ? begun : over).Add(deal);
  connection.RunOn(begun, "INSERT INTO live_deals SELECT unnest($1), $2 ON CONFLICT DO NOTHING",
                   shard_);
  connection.RunOn(over, "DELETE FROM live_deals WHERE deal = ANY ($1) AND shard = $2", shard_);
}

void Lease::CountDeal(uint64_t deal, int change) {
  const std::scoped_lock lock(mutex_);
  counts_[deal] += change;
  if (counts_[deal] == 0) counts_.erase(deal);
  changed_.insert(deal);
}

void Lease::ReplaceDeals() {
  const std::scoped_lock lock(mutex_);
  stored_ = Stored::kToBeReplaced;
}

}  // namespace odeon::postgres
