#pragma once

// Between matches as clients know them and as the store does.

#include <absl/status/statusor.h>

#include <string_view>

#include "odeon/services/runner/live_deals.h"
#include "odeon/storage/store.h"
#include "odeon/v1/match.pb.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::hosting {

// InvalidArgument says what an id looks like.
absl::StatusOr<MatchId> ParseMatchId(std::string_view text);
absl::Status NoSuchMatch(const MatchId& id);
absl::Status NoSuchSeat(int64_t seat, int seats);
absl::Status NoSuchStep(uint32_t step, const v1::Match& match);

v1::Outcome OutcomeOf(const v1::Result& result, int seat);

// Sets the id and the time of creation.
void Identify(const MatchId& id, v1::Match& match);

// `match` has its result, and is not identified. The tail is left to the caller.
EndedMatch EndedMatchOf(const MatchId& id, const v1::Match& match, uint64_t deal);
absl::Status Read(const MatchRecord& record, v1::Match& match);

// The same, without what `caller` may not know yet.
absl::Status Read(const MatchRecord& record, const LiveDeals& deals, const Caller& caller,
                  v1::Match& match);

// The same for whoever is to see its log. FailedPrecondition while that is withheld.
absl::Status Open(const MatchRecord& record, const LiveDeals& deals, const Caller& caller,
                  v1::Match& match);

// NotFound unless the match has ended.
absl::StatusOr<MatchRecord> FindEnded(Store& store, const MatchId& id);

}  // namespace odeon::hosting
