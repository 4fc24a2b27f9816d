#pragma once

#include <absl/status/status.h>

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "odeon/sdk/cpp/backoff.h"
#include "odeon/sdk/cpp/elastic_pool.h"
#include "odeon/sdk/cpp/play_stream.h"
#include "odeon/sdk/cpp/seating_plan.h"

namespace odeon::sdk {

// Plays any number of seats over one stream, which it replaces when it is lost, on threads of its
// own. Safe to share between threads. Destroying it waits for the controllers that are running.
class Session final : private ElasticPool::Work {
 public:
  // It borrows the connection.
  explicit Session(const Connection& connection);
  ~Session();

  void Take(std::vector<Claim> claims);

  // Waits for a departure, a failure or the deadline. Returns the departures since the last call.
  std::vector<Departure> AwaitDepartures(Instant deadline);

  // The matches whose seats have not come back after a reconnection, and so may have ended.
  std::vector<std::string> MissingMatches();
  void Conclude(const absl::flat_hash_map<std::string, v1::Ended>& ends);

  // Stops play for good. The first cause is the one that is kept.
  void Fail(absl::Status cause);
  absl::Status status();

 private:
  using Lock = ElasticPool::Lock;

  bool DoSome(Lock& lock) override;
  size_t OnTick() override;

  void Poll(Lock& lock);
  void Hear(const v1::PlayResponse& frame);
  void Hear(const v1::Notice& notice);
  void Tell(RemoteSeat& seat, const v1::Notice& notice);
  void Reconnect(Lock& lock, const absl::Status& cause);
  void RunNextSeat(Lock& lock);
  std::vector<ValueRun> Ask(uint64_t tag, const v1::Ask& ask);
  void SummonRelief();
  void Publish();
  void Check(absl::Status status);

  const Connection& connection_;
  std::mutex mutex_;
  absl::Status status_;
  std::unique_ptr<PlayStream> stream_;
  bool polling_ = false;
  bool polled_since_tick_ = false;
  bool poll_due_ = false;  // Poll even though seats are ready.

  Backoff backoff_;
  std::optional<Instant> up_since_;  // Of this stream.
  int exhaustions_ = 0;              // Of streams, since a match last ended.
  // A take on a lost stream may yet arrive, and snatch a seat from this one.
  bool takes_in_doubt_ = false;
  bool snatched_ = false;
  bool may_miss_matches_ = false;

  SeatingPlan plan_;
  ViewChange scratch_;

  std::deque<RemoteSeat*> ready_;
  size_t ready_since_tick_ = 0;  // How many of those were there at the last tick.
  size_t unpublished_runs_ = 0;

  std::condition_variable news_;

  ElasticPool pool_;  // Last, since its threads use all the rest.
};

}  // namespace odeon::sdk
