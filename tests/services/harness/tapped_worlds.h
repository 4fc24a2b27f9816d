#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "odeon/storage/world_store.h"

namespace odeon::harness {

// A real store of worlds, whose reading of levels a test can hold up, count and falsify.
class TappedWorlds final : public WorldStore {
 public:
  // While it lives, reading the parts of one stored world waits.
  class Hold {
   public:
    Hold(TappedWorlds& worlds, const std::string& digest);
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold();

    // Returns once a read is waiting.
    void AwaitRead() const;

   private:
    TappedWorlds& worlds_;
  };

  using Change = std::function<void(int part, std::optional<std::string>& row)>;

  explicit TappedWorlds(WorldStore& real) : real_(real) {}

  // How many parts of levels have been read, and how many rows appended.
  int parts_read() const;
  int rows_appended() const;
  // From now on that world's rows are read as `change` leaves them.
  void Falsify(const std::string& digest, Change change);
  // Appending fails once this many more have succeeded.
  void FailAfter(std::optional<int> appends);

  absl::StatusOr<std::optional<std::string>> Row(int64_t id, int level, int part) override;
  absl::Status Append(int64_t id, std::span<const WorldRow> rows) override;

  absl::StatusOr<std::vector<WorldRecord>> Records() override { return real_.Records(); }
  absl::StatusOr<bool> WasPlayedIn(const std::string& digest) override {
    return real_.WasPlayedIn(digest);
  }
  absl::StatusOr<int64_t> Begin() override { return real_.Begin(); }
  absl::Status Save(const WorldRecord& record) override { return real_.Save(record); }
  absl::StatusOr<bool> Erase(int64_t id) override { return real_.Erase(id); }

 private:
  int64_t IdOf(const std::string& digest);

  WorldStore& real_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  int64_t held_ = 0;
  bool read_waits_ = false;
  int64_t falsified_ = 0;
  Change change_;
  std::optional<int> appends_left_;
  int parts_read_ = 0;
  int rows_appended_ = 0;
};

}  // namespace odeon::harness
