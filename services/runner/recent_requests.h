#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>

#include "odeon/services/runner/caller.h"
#include "odeon/storage/store.h"
#include "odeon/v1/game_runner.pb.h"

namespace odeon::hosting {

// A digest of a whole request, its id included, and of the player who made it.
using RequestKey = std::array<uint8_t, 16>;

// Nothing if the request has no id.
std::optional<RequestKey> KeyOf(const v1::CreateMatchesRequest& request, const Caller& caller);

// The first match that each recent request created.
class RecentRequests {
 public:
  struct Request {
    RequestKey key{};
    MatchId first;
    int64_t expires_unix_ms = 0;

    RequestRecord ToRecord() const;
    static std::optional<Request> From(const RequestRecord& record);
  };

  static constexpr int64_t kLifeMillis = 600'000;

  std::optional<MatchId> Find(const RequestKey& key, int64_t now_unix_ms);
  void Add(const Request& request);

 private:
  static constexpr size_t kMaxRequests = 200'000;

  void DropOldest();

  absl::flat_hash_map<RequestKey, MatchId> first_;
  std::deque<std::pair<int64_t, RequestKey>> by_expiry_;
};

}  // namespace odeon::hosting
