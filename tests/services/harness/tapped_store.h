#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "odeon/storage/store.h"
#include "services/harness/tapped_tournaments.h"
#include "services/harness/tapped_worlds.h"

namespace odeon::harness {

// A real store, whose commits a test can hold up, fail and measure, and whose logs it can falsify.
class TappedStore final : public Store {
 public:
  // While it lives, no commit reaches the store.
  class Hold {
   public:
    explicit Hold(TappedStore& store);
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold();

    // Returns once a commit is waiting.
    void AwaitCommit() const;

   private:
    TappedStore& store_;
  };

  struct Tally {
    int64_t commits = 0;
    size_t journal_bytes = 0;       // Ever written.
    size_t peak_journal_bytes = 0;  // Kept at one time.
    int64_t segments = 0;
  };

  explicit TappedStore(std::unique_ptr<Store> real) : real_(std::move(real)) {}

  Tally tally() const;
  void SetFailing(bool failing) { failing_ = failing; }
  // Calls it after each commit of matches or of a tournament's acts, before the next can begin.
  void AfterEachCommit(std::function<void()> then);
  // From now on ReadLog gives the match's whole log as `change` leaves it.
  void Falsify(const MatchId& id, std::function<void(std::string& log)> change);

  absl::Status Commit(std::span<const Writes* const> writes) override;
  absl::Status ReadLog(const MatchId& id, uint64_t from,
                       const std::function<bool(std::string_view part)>& visit) override;

  absl::Status Recover(const LiveVisitor& visit) override { return real_->Recover(visit); }
  absl::StatusOr<std::vector<RequestRecord>> UnexpiredRequests(int64_t now_unix_ms) override {
    return real_->UnexpiredRequests(now_unix_ms);
  }
  absl::StatusOr<std::vector<std::optional<MatchRecord>>> Find(
      std::span<const MatchId> ids) override {
    return real_->Find(ids);
  }
  absl::StatusOr<std::vector<MatchRecord>> List(const MatchFilter& filter, int limit) override {
    return real_->List(filter, limit);
  }
  absl::StatusOr<int> Delete(std::span<const MatchId> ids) override { return real_->Delete(ids); }
  absl::StatusOr<bool> Expire(const Retention& retention, int64_t now_unix_ms) override {
    return real_->Expire(retention, now_unix_ms);
  }
  absl::StatusOr<std::optional<Snapshot>> SnapshotBefore(const MatchId& id,
                                                         uint32_t step) override {
    return real_->SnapshotBefore(id, step);
  }
  absl::Status Backup(const std::function<bool(std::string_view)>& write) override {
    return real_->Backup(write);
  }
  absl::Status CheckRoom(int64_t bytes) override { return real_->CheckRoom(bytes); }
  absl::StatusOr<std::vector<PlayerRecord>> Players() override { return real_->Players(); }
  absl::Status SavePlayer(const PlayerRecord& player) override { return real_->SavePlayer(player); }
  TappedWorlds& worlds() override { return worlds_; }
  GameStore& games() override { return real_->games(); }
  TournamentStore& tournaments() override { return tournaments_; }
  const std::string& secret() const override { return real_->secret(); }

 private:
  void Count(const Writes& writes);
  absl::Status Write(const std::function<absl::Status()>& write);

  std::unique_ptr<Store> real_;
  TappedWorlds worlds_{real_->worlds()};
  TappedTournaments tournaments_{real_->tournaments(),
                                 [this](const auto& write) { return Write(write); }};
  std::mutex write_mutex_;
  std::function<void()> after_commit_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> failing_ = false;
  bool held_ = false;
  bool commit_waits_ = false;
  Tally tally_;
  // The sizes of the journal's rows, by shard and sequence.
  std::map<std::pair<uint8_t, uint64_t>, size_t> rows_;
  size_t row_bytes_ = 0;
  std::map<MatchId, std::function<void(std::string&)>> falsifications_;
};

}  // namespace odeon::harness
