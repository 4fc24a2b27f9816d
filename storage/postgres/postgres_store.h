#pragma once

#include <memory>

#include "odeon/storage/postgres/database.h"
#include "odeon/storage/postgres/lease.h"
#include "odeon/storage/store.h"

namespace odeon::postgres {

// With a lease, live matches, requests and unfinished tournaments are those of its shard alone.
// Writing any of them is Aborted once the lease is lost, and a commit that is repeated after a
// failure is applied once. Readers of ended matches see all shards.
std::unique_ptr<Store> StoreOn(std::shared_ptr<Database> database,
                               std::shared_ptr<Lease> lease = nullptr);

// Its parts. They borrow what they are given, and the lease may be null.
std::unique_ptr<WorldStore> WorldsOn(Database& database);
std::unique_ptr<GameStore> GamesOn(Database& database);
std::unique_ptr<TournamentStore> TournamentsOn(Database& database, Lease* lease);

}  // namespace odeon::postgres
