#include "services/harness/tapped_worlds.h"

#include <stdexcept>
#include <utility>

#include "services/harness/channel.h"

namespace odeon::harness {

TappedWorlds::Hold::Hold(TappedWorlds& worlds, const std::string& digest) : worlds_(worlds) {
  const std::scoped_lock lock(worlds_.mutex_);
  worlds_.held_ = worlds_.IdOf(digest);
  worlds_.read_waits_ = false;
}

TappedWorlds::Hold::~Hold() {
  const std::scoped_lock lock(worlds_.mutex_);
  worlds_.held_ = 0;
  worlds_.changed_.notify_all();
}

void TappedWorlds::Hold::AwaitRead() const {
  std::unique_lock lock(worlds_.mutex_);
  if (!worlds_.changed_.wait_for(lock, kPatience, [&] { return worlds_.read_waits_; })) {
    throw std::runtime_error("the server does not read the world");
  }
}

int64_t TappedWorlds::IdOf(const std::string& digest) {
  const std::vector<WorldRecord> records = real_.Records().value();
  for (const WorldRecord& record : records) {
    if (record.digest == digest) return record.id;
  }
  throw std::invalid_argument("the store has no world " + digest);
}

int TappedWorlds::parts_read() const {
  const std::scoped_lock lock(mutex_);
  return parts_read_;
}

int TappedWorlds::rows_appended() const {
  const std::scoped_lock lock(mutex_);
  return rows_appended_;
}

void TappedWorlds::Falsify(const std::string& digest, Change change) {
  const std::scoped_lock lock(mutex_);
  falsified_ = IdOf(digest);
  change_ = std::move(change);
}

void TappedWorlds::FailAfter(std::optional<int> appends) {
  const std::scoped_lock lock(mutex_);
  appends_left_ = appends;
}

absl::StatusOr<std::optional<std::string>> TappedWorlds::Row(int64_t id, int level, int part) {
  std::unique_lock lock(mutex_);
  if (part > 0) {
    ++parts_read_;
    read_waits_ = read_waits_ || id == held_;
    changed_.notify_all();
    changed_.wait(lock, [&] { return id != held_; });
  }
  absl::StatusOr<std::optional<std::string>> row = real_.Row(id, level, part);
  if (row.ok() && id == falsified_) change_(part, *row);
  return row;
}

absl::Status TappedWorlds::Append(int64_t id, std::span<const WorldRow> rows) {
  const std::scoped_lock lock(mutex_);
  if (appends_left_ && (*appends_left_)-- <= 0) return absl::UnavailableError("the disk fails");
  rows_appended_ += static_cast<int>(rows.size());
  return real_.Append(id, rows);
}

}  // namespace odeon::harness
