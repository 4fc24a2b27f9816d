#pragma once

#include "odeon/storage/postgres/connection.h"
#include "odeon/storage/postgres/lease.h"
#include "odeon/storage/store.h"

namespace odeon::postgres {

// The two halves of Store::Recover, for the lease's shard, or without one for all. Each makes its
// own transactions, and holds none while it thinks.
void FoldJournal(Connection& connection, Lease* lease);
void VisitLive(Connection& connection, const Lease* lease, const Store::LiveVisitor& visit);

}  // namespace odeon::postgres
