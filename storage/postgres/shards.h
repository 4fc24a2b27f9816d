#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "odeon/storage/postgres/database.h"
#include "odeon/storage/postgres/lease.h"

namespace odeon::postgres {

// Who holds what, as of one moment.
struct Census {
  struct Holding {
    int64_t epoch = 0;
    std::string holder;     // The node's address, or empty while it waits for one.
    bool orphaned = false;  // Any node may claim it.

    friend bool operator==(const Holding&, const Holding&) = default;
  };

  std::map<uint8_t, Holding> shards;  // The others hold nothing that needs a node.
  int64_t players_revision = 0;
  int64_t worlds_revision = 0;

  friend bool operator==(const Census&, const Census&) = default;
};

// What nodes settle between them, by the database's locks and on its clock. Safe on any thread;
// every call blocks. It borrows the database.
class Shards {
 public:
  Shards(Database& database, std::chrono::milliseconds lease_time)
      : database_(database), lease_millis_(lease_time.count()) {}

  absl::StatusOr<Census> Survey();

  // An orphan, or else an empty shard if `any`. Null if there is none.
  absl::StatusOr<std::shared_ptr<Lease>> Claim(const std::string& holder, bool any);
  // Marks those that are lost. One that has run out is still good until another node claims it.
  absl::Status Renew(std::span<const std::shared_ptr<Lease>> leases);
  // For a lease that nothing is written under any more.
  absl::Status Release(Lease& lease);
  // Whether it has a tournament to conduct, a request to remember, or a live match that is folded.
  absl::StatusOr<bool> HasDuties(uint8_t shard);

  // These two give the shard that has it, which becomes `own` if no other does.
  absl::StatusOr<uint8_t> PlaceTournament(const std::string& name, uint8_t own);
  absl::StatusOr<uint8_t> PlaceRequest(std::string_view key, int64_t life_millis, uint8_t own);

  absl::StatusOr<bool> IsDealLive(uint64_t deal);
  // What all nodes know each other by, which is the first that one of them has offered.
  absl::StatusOr<std::string> ShareIdentity(const std::string& offer);

 private:
  Database& database_;
  const int64_t lease_millis_;
};

}  // namespace odeon::postgres
