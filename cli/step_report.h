#pragma once

#include <string>

#include "odeon/cli/json.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::cli {

// What `replay show` says of a match, and of one of its steps.
Json MatchJson(const v1::GetReplayResponse& replay);
std::string MatchText(const v1::GetReplayResponse& replay);
// A match's fields, with the step's digest in place of the last, and the step's.
Json MatchAtStepJson(const v1::GetReplayResponse& replay, const v1::ReplayStep& step);
Json StepJson(const v1::Match& match, const v1::ReplayStep& step);
std::string StepText(const v1::Match& match, const v1::ReplayStep& step);

// "cards=6 seats=3"
std::string SettingsText(const v1::Match& match);

}  // namespace odeon::cli
