#include "odeon/storage/postgres/shards.h"

#include <absl/strings/str_cat.h>
#include <absl/time/clock.h>

#include "odeon/storage/postgres/recovery.h"

namespace odeon::postgres {
namespace {

// Of the table `shards`, given the lease's milliseconds. Nobody could renew while the database was
// down, so holders get one period after its start.
constexpr const char* kOrphaned =
    "(busy AND (holder IS NULL OR now() > greatest(held_until, pg_postmaster_start_time() + $1 * "
    "interval '1 ms')))";

// Given a shard and the time.
constexpr const char* kDuties =
    "(EXISTS (SELECT FROM live_tails WHERE get_byte(match_id, 6) = $1) "
    "OR EXISTS (SELECT FROM tournaments WHERE shard = $1 AND finished = 0) "
    "OR EXISTS (SELECT FROM requests WHERE shard = $1 AND expires_unix_ms > $2))";

int64_t NowMillis() { return absl::ToUnixMillis(absl::Now()); }

}  // namespace

absl::StatusOr<Census> Shards::Survey() {
  return database_.With([&](Connection& connection) {
    Census census;
    Rows rows = connection.Run(
        absl::StrCat("SELECT players_revision, worlds_revision, shard, epoch, holder, ", kOrphaned,
                     " FROM store LEFT JOIN shards ON busy"),
        lease_millis_);
    while (rows.Next()) {
      census.players_revision = rows.Integer(0);
      census.worlds_revision = rows.Integer(1);
      if (!rows.Has(2)) continue;
      census.shards[rows.Integer(2)] = {rows.Integer(3), rows.Text(4), rows.Integer(5) != 0};
    }
    return census;
  });
}

absl::StatusOr<std::shared_ptr<Lease>> Shards::Claim(const std::string& holder, bool any) {
  return database_.With([&](Connection& connection) -> std::shared_ptr<Lease> {
    Rows row = connection.Run(
        absl::StrCat("UPDATE shards SET epoch = epoch + 1, commits = 0, holder = $2, busy = true, "
                     "held_until = now() + $1 * interval '1 ms' WHERE shard = (SELECT shard FROM "
                     "shards WHERE ",
                     kOrphaned,
                     " OR ($3 = 1 AND NOT busy) ORDER BY busy DESC, shard LIMIT 1 "
                     "FOR UPDATE SKIP LOCKED) RETURNING shard, epoch"),
        lease_millis_, holder, any);
    return row.Next() ? std::make_shared<Lease>(row.Integer(0), row.Integer(1)) : nullptr;
  });
}

absl::Status Shards::Renew(std::span<const std::shared_ptr<Lease>> leases) {
  return database_.With([&](Connection& connection) {
    // One at a time, so that no shard's commits wait for another's.
    for (const std::shared_ptr<Lease>& lease : leases) {
      const Rows renewed = connection.Run(
          "UPDATE shards SET held_until = now() + $3 * interval '1 ms' "
          "WHERE shard = $1 AND epoch = $2",
          lease->shard(), lease->epoch(), lease_millis_);
      if (renewed.count() == 0) lease->Lose();
    }
  });
}

absl::Status Shards::Release(Lease& lease) {
  return database_.With([&](Connection& connection) {
    // Waits for a commit that was given up, and may land all the same.
    lease.Hold(connection);
    // Only then do its tails tell whether it has live matches.
    FoldJournal(connection, &lease);
    connection.Run(
        absl::StrCat(
            "WITH freed AS (UPDATE shards SET epoch = epoch + 1, holder = NULL, busy = ", kDuties,
            " WHERE shard = $1 AND epoch = $3 RETURNING busy) DELETE FROM live_deals "
            "USING freed WHERE shard = $1 AND NOT busy"),
        lease.shard(), NowMillis(), lease.epoch());
  });
}

absl::StatusOr<bool> Shards::HasDuties(uint8_t shard) {
  return database_.With([&](Connection& connection) {
    return connection.Integer(absl::StrCat("SELECT ", kDuties), shard, NowMillis()) != 0;
  });
}

absl::StatusOr<uint8_t> Shards::PlaceTournament(const std::string& name, uint8_t own) {
  return database_.With([&](Connection& connection) -> uint8_t {
    const auto find = [&] {
      return connection.Run(
          "SELECT shard, busy FROM tournaments JOIN shards USING (shard) "
          "WHERE name = $1 AND name <> ''",
          name);
    };
    Rows row = find();
    if (!row.Next()) return own;
    if (row.Integer(1) != 0) return row.Integer(0);
    // The lock keeps its shard from being claimed, and the tournament opened there, meanwhile.
    connection.Run(
        "UPDATE tournaments SET shard = $2 WHERE name = $1 AND name <> '' AND shard = "
        "(SELECT shard FROM shards WHERE shard = $3 AND NOT busy FOR SHARE)",
        name, own, row.Integer(0));
    row = find();
    return row.Next() ? row.Integer(0) : own;
  });
}

absl::StatusOr<uint8_t> Shards::PlaceRequest(std::string_view key, int64_t life_millis,
                                             uint8_t own) {
  return database_.With([&](Connection& connection) -> uint8_t {
    // It need not wait for the disk, since the commit of its matches will.
    return connection.Integer(
        "WITH old AS (DELETE FROM request_shards WHERE key = ANY (ARRAY (SELECT key FROM "
        "request_shards WHERE expires_unix_ms < $3 AND key <> $1 ORDER BY expires_unix_ms LIMIT 2 "
        "FOR UPDATE SKIP LOCKED))) "
        "INSERT INTO request_shards AS r VALUES ($1, $2, $3 + $4) ON CONFLICT (key) DO UPDATE SET "
        "expires_unix_ms = $3 + $4, shard = CASE WHEN (SELECT busy FROM shards s WHERE s.shard = "
        "r.shard) THEN r.shard ELSE $2 END "
        "RETURNING shard, set_config('synchronous_commit', 'off', true)",
        key, own, NowMillis(), life_millis);
  });
}

absl::StatusOr<bool> Shards::IsDealLive(uint64_t deal) {
  return database_.With([&](Connection& connection) {
    return connection.Integer("SELECT 1 FROM live_deals WHERE deal = $1 LIMIT 1", deal) != 0;
  });
}

absl::StatusOr<std::string> Shards::ShareIdentity(const std::string& offer) {
  return database_.With([&](Connection& connection) {
    Rows row = connection.Run(
        "UPDATE store SET node_identity = coalesce(node_identity, $1) RETURNING node_identity",
        offer);
    return row.Next() ? row.Text(0) : "";
  });
}

}  // namespace odeon::postgres
