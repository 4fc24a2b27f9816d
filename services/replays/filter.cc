#include "odeon/services/replays/filter.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>

namespace odeon::hosting {
namespace {

using google::protobuf::util::TimeUtil;

bool IsValid(const google::protobuf::Timestamp& time) {
  return time.seconds() >= TimeUtil::kTimestampMinSeconds &&
         time.seconds() <= TimeUtil::kTimestampMaxSeconds && time.nanos() >= 0 &&
         time.nanos() < 1'000'000'000;
}

// Ids count whole milliseconds.
MatchId Boundary(const google::protobuf::Timestamp& time) {
  return MatchId::Before(time.seconds() * 1000 + (time.nanos() + 999'999) / 1'000'000);
}

}  // namespace

absl::StatusOr<MatchFilter> FilterOf(const v1::ReplayFilter& message, const MatchId& last,
                                     bool newest_first) {
  if (!v1::End_IsValid(message.end()) || !v1::Outcome_IsValid(message.outcome())) {
    return absl::InvalidArgumentError("the filter's end or outcome is unknown to this server");
  }
  if (message.outcome() != v1::OUTCOME_UNSPECIFIED && message.player().empty()) {
    return absl::InvalidArgumentError("an outcome is some player's; give the player too");
  }
  if (!IsValid(message.since()) || !IsValid(message.until())) {
    return absl::InvalidArgumentError("the filter's times must be in the years 1 to 9999");
  }
  MatchFilter filter{.after = Boundary(message.since()),
                     .game = message.game(),
                     .end = message.end(),
                     .name = message.player(),
                     .outcome = message.outcome(),
                     .newest_first = newest_first};
  if (message.has_until()) filter.before = Boundary(message.until());
  if (!newest_first) {
    filter.after = std::max(filter.after, last);
  } else if (last != MatchId{}) {
    filter.before = std::min(filter.before.value_or(last), last);
  }
  return filter;
}

}  // namespace odeon::hosting
