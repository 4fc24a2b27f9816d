#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <chrono>
#include <cstdint>
#include <deque>
#include <memory>

#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/game_cache.h"
#include "odeon/services/runner/match.h"

namespace odeon::hosting {

class HostedMatch;

// What one worker knows of one Play stream.
class Session {
 public:
  struct HeldSeat {
    HostedMatch* match = nullptr;
    int seat = 0;
  };

  // Kept for a while after its match has ended, for commands that were already on their way.
  struct PastSeat {
    uint32_t handle = 0;
    Answered answered;
    std::shared_ptr<const HostedGame> game;
    bool brief = false;
    Instant ended_at;
  };

  // A handle is `worker` modulo `workers`, which is how commands find their worker.
  Session(std::shared_ptr<Peer> peer, uint32_t worker, uint32_t workers)
      : outlet_(std::move(peer)), worker_(worker), workers_(workers) {}

  Outlet& outlet() { return outlet_; }
  const absl::flat_hash_map<uint32_t, HeldSeat>& seats() const { return seats_; }

  // It counts this stream's seats alone, so it tells nothing of others'.
  uint32_t NewHandle();
  void Hold(uint32_t handle, HeldSeat seat) { seats_.emplace(handle, seat); }
  void Drop(uint32_t handle) { seats_.erase(handle); }
  void Retire(PastSeat seat);
  const PastSeat* FindPast(uint32_t handle) const;

  // True unless the schema has been sent, as it is from now on taken to be.
  bool NeedsSchema(uint64_t key);

 private:
  static constexpr size_t kMaxPastSeats = 1024;
  static constexpr std::chrono::minutes kPastSeatLife{1};
  static constexpr size_t kMaxSchemas = 1024;

  Outlet outlet_;
  uint32_t worker_;
  uint32_t workers_;
  uint32_t handles_ = 0;
  absl::flat_hash_map<uint32_t, HeldSeat> seats_;
  std::deque<PastSeat> past_;
  absl::flat_hash_set<uint64_t> schemas_;
};

}  // namespace odeon::hosting
