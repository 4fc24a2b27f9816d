#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/status.h>

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "odeon/sdk/cpp/elastic_pool.h"
#include "odeon/sdk/cpp/play_stream.h"
#include "odeon/sdk/cpp/remote_seat.h"

namespace odeon::sdk {

// Plays any number of seats over one stream, on threads of its own. Safe to share between threads.
// Destroying it waits for the controllers that are running.
class Session final : private ElasticPool::Work {
 public:
  using Clock = std::chrono::steady_clock;

  // A seat whose match has ended and whose controller is gone.
  struct Departure {
    std::string match_id;
    uint64_t match_index = 0;
    std::string game;
  };

  // It borrows the connection.
  explicit Session(const Connection& connection);
  ~Session();

  void Take(std::vector<Claim> claims);

  // Waits for a departure, a failure or the deadline. Returns the departures since the last call.
  std::vector<Departure> AwaitDepartures(std::optional<Clock::time_point> deadline);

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
  void Seat(const v1::Notice& notice);
  void RunNextSeat(Lock& lock);
  void Dismiss(uint64_t tag);
  std::vector<ValueRun> Ask(uint64_t tag, const v1::Ask& ask);
  void SummonRelief();
  void Publish();
  void Check(absl::Status status);

  std::mutex mutex_;
  absl::Status status_;
  PlayStream stream_;
  bool polling_ = false;
  bool polled_since_tick_ = false;
  bool poll_due_ = false;  // Poll even though seats are ready.

  uint64_t last_tag_ = 0;
  absl::flat_hash_map<uint64_t, Claim> claims_;                       // By tag, until seated.
  absl::flat_hash_map<uint64_t, std::unique_ptr<Schema>> schemas_;    // By key.
  absl::flat_hash_map<uint64_t, std::unique_ptr<RemoteSeat>> seats_;  // By tag.
  absl::flat_hash_map<uint32_t, RemoteSeat*> by_handle_;              // Until `ended`.
  ViewChange scratch_;

  std::deque<RemoteSeat*> ready_;
  size_t ready_since_tick_ = 0;  // How many of those were there at the last tick.
  size_t unpublished_runs_ = 0;

  std::vector<Departure> departures_;
  std::condition_variable news_;

  ElasticPool pool_;  // Last, since its threads use all the rest.
};

}  // namespace odeon::sdk
