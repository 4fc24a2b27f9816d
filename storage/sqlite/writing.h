#pragma once

#include "odeon/storage/sqlite/connection.h"
#include "odeon/storage/store.h"

// What the writing connection does, inside the caller's transaction. Like Connection, these throw.

namespace odeon::sqlite {

void Apply(Connection& connection, std::span<const Writes* const> writes);

// Moves what the journal holds of live matches into their tails, and empties it.
void FoldJournal(Connection& connection);

// Calls `visit` as Store::Recover does. The journal must be empty.
void VisitLive(Connection& connection, const Store::LiveVisitor& visit);

}  // namespace odeon::sqlite
