#pragma once

// Between matches as clients know them and as the store does.

#include <absl/status/statusor.h>

#include <string_view>

#include "odeon/storage/store.h"
#include "odeon/v1/match.pb.h"

namespace odeon::hosting {

// InvalidArgument says what an id looks like.
absl::StatusOr<MatchId> ParseMatchId(std::string_view text);
absl::Status NoSuchMatch(const MatchId& id);
absl::Status NoSuchSeat(int64_t seat, int seats);

// Sets the id and the time of creation.
void Identify(const MatchId& id, v1::Match& match);

// `match` has its result, and is not identified.
MatchRecord RecordOf(const MatchId& id, const v1::Match& match);
absl::Status Read(const MatchRecord& record, v1::Match& match);

// NotFound unless the match has ended.
absl::Status ReadEnded(Store& store, const MatchId& id, v1::Match& match);

}  // namespace odeon::hosting
