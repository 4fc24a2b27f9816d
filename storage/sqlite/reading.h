#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "odeon/storage/sqlite/connection.h"
#include "odeon/storage/store.h"

// What reading connections do, as Store describes it. Like Connection, these throw.

namespace odeon::sqlite {

std::vector<std::optional<MatchRecord>> FindRecords(Connection& connection,
                                                    std::span<const MatchId> ids);
std::vector<MatchRecord> ListRecords(Connection& connection, const MatchFilter& filter, int limit);
std::vector<RequestRecord> ListRequests(Connection& connection, int64_t now_unix_ms);
std::vector<PlayerRecord> ListPlayers(Connection& connection);

std::optional<LogPart> EndedTail(Connection& connection, const MatchId& id);
// From `offset` to the end of the segment that holds it, which must come by `limit`.
std::string Segment(Connection& connection, const MatchId& id, uint64_t offset, uint64_t limit);
std::optional<Snapshot> SnapshotBefore(Connection& connection, const MatchId& id, uint32_t step);

}  // namespace odeon::sqlite
