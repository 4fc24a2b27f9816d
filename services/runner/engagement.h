#pragma once

#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/tidings.h"
#include "odeon/storage/store.h"
#include "odeon/v1/match.pb.h"

namespace odeon::hosting {

// Adds a match's result to its tournament's: in `ended`, and in the tidings once `batch`, which is
// to store `ended`, is committed. Only for a match that was booked here. It borrows the tidings.
void ReportToTournament(const log::v1::Engagement& engagement, const v1::Result& result,
                        const Tidings& tidings, EndedMatch& ended, Batch& batch);

}  // namespace odeon::hosting
