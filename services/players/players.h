#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "odeon/services/runner/limits.h"
#include "odeon/storage/store.h"
#include "odeon/v1/players.pb.h"

namespace odeon::hosting {

// A store's players, held in memory so that a token is checked without reading. Safe on any thread.
// Load, Create and Revoke block.
class Players {
 public:
  struct Holder {
    std::string name;
    std::stop_token revoked;
  };

  Players(Store& store, const Limits& limits) : store_(store), limits_(limits) {}

  // Call it first, and where nodes share the store, after each change by any of them.
  absl::Status Load();

  absl::Status Create(const v1::AddPlayerRequest& request, v1::AddPlayerResponse& response);
  absl::Status List(const v1::ListPlayersRequest& request, v1::ListPlayersResponse& response);
  absl::Status Revoke(const v1::RevokePlayerRequest& request, v1::RevokePlayerResponse& response);

  std::optional<Holder> HolderOf(std::string_view token) const;
  // NotFound, with the nearest names, or FailedPrecondition if the player is revoked.
  absl::Status CheckActive(const std::string& name) const;

 private:
  struct Entry {
    PlayerRecord record;
    std::stop_source revocation;
  };

  absl::StatusOr<PlayerRecord> Find(const std::string& name) const;
  absl::Status Save(const PlayerRecord& record, v1::Player& message);
  // Unless a reading has begun since there had been `loads`.
  void Keep(const PlayerRecord& record, uint64_t loads);

  Store& store_;
  const Limits& limits_;
  std::mutex change_mutex_;  // Held while the store is written, which checks must not wait for.
  mutable std::mutex mutex_;
  std::atomic<uint64_t> loads_ = 0;
  std::map<std::string, Entry> by_name_;
  absl::flat_hash_map<std::string, const Entry*> by_hash_;
};

}  // namespace odeon::hosting
