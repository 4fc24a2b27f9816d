#include "services/harness/tapped_store.h"

#include <algorithm>
#include <stdexcept>

#include "services/harness/channel.h"

namespace odeon::harness {

TappedStore::Hold::Hold(TappedStore& store) : store_(store) {
  const std::scoped_lock lock(store_.mutex_);
  store_.held_ = true;
}

TappedStore::Hold::~Hold() {
  const std::scoped_lock lock(store_.mutex_);
  store_.held_ = false;
  store_.changed_.notify_all();
}

void TappedStore::Hold::AwaitCommit() const {
  std::unique_lock lock(store_.mutex_);
  if (!store_.changed_.wait_for(lock, kPatience, [&] { return store_.commit_waits_; })) {
    throw std::runtime_error("the server commits nothing");
  }
}

TappedStore::Tally TappedStore::tally() const {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

void TappedStore::Falsify(const MatchId& id, std::function<void(std::string&)> change) {
  const std::scoped_lock lock(mutex_);
  falsifications_[id] = std::move(change);
}

absl::Status TappedStore::Commit(std::span<const Writes* const> writes) {
  if (failing_) return absl::UnavailableError("the disk fails");
  std::unique_lock lock(mutex_);
  commit_waits_ = true;
  changed_.notify_all();
  changed_.wait(lock, [&] { return !held_; });
  commit_waits_ = false;
  ++tally_.commits;
  for (const Writes* each : writes) Count(*each);
  lock.unlock();
  return Write([&] { return real_->Commit(writes); });
}

void TappedStore::AfterEachCommit(std::function<void()> then) {
  const std::scoped_lock lock(write_mutex_);
  after_commit_ = std::move(then);
}

absl::Status TappedStore::Write(const std::function<absl::Status()>& write) {
  if (failing_) return absl::UnavailableError("the disk fails");
  const std::scoped_lock lock(write_mutex_);
  absl::Status status = write();
  if (after_commit_) after_commit_();
  return status;
}

void TappedStore::Count(const Writes& writes) {
  rows_[{writes.shard, writes.sequence}] += writes.journal.size();
  row_bytes_ += writes.journal.size();
  const auto kept = rows_.lower_bound({writes.shard, writes.keep_journal_from});
  for (auto row = rows_.lower_bound({writes.shard, 0}); row != kept; row = rows_.erase(row)) {
    row_bytes_ -= row->second;
  }
  tally_.journal_bytes += writes.journal.size();
  tally_.peak_journal_bytes = std::max(tally_.peak_journal_bytes, row_bytes_);
  tally_.segments += std::ssize(writes.segments);
}

absl::Status TappedStore::ReadLog(const MatchId& id, uint64_t from,
                                  const std::function<bool(std::string_view)>& visit) {
  std::unique_lock lock(mutex_);
  const auto found = falsifications_.find(id);
  const auto change = found == falsifications_.end() ? nullptr : found->second;
  lock.unlock();
  if (!change) return real_->ReadLog(id, from, visit);

  std::string log;
  absl::Status status = real_->ReadLog(id, 0, [&](std::string_view part) {
    log += part;
    return true;
  });
  change(log);
  if (status.ok()) visit(log.substr(std::min(from, log.size())));
  return status;
}

}  // namespace odeon::harness
