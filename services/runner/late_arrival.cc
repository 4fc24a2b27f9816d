#include "odeon/services/runner/late_arrival.h"

#include <string>

#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/notice_writer.h"
#include "odeon/v1/game_runner.pb.h"

namespace odeon::hosting {

void LateArrival::TellEnd(Store& store, Metrics& metrics) const {
  v1::Match match;
  v1::PlayResponse response;
  const absl::StatusOr<MatchRecord> record = FindEnded(store, seat.match);
  const absl::Status status = record.ok() ? Read(*record, match) : record.status();
  if (absl::IsUnavailable(status)) return frame->peer->Close(status);
  if (status.ok()) {
    v1::Seated& seated = *response.add_notices()->mutable_seated();
    seated.set_tag(take->take().tag());
    seated.set_match_id(match.id());
    seated.set_seat(seat.seat);
    seated.set_game(match.game());
    *response.add_notices() = EndedNotice(match.result());
    for (v1::Notice& notice : *response.mutable_notices()) notice.set_handle(handle);
  } else {
    metrics.CountRefusal(v1::VERDICT_MATCH_OVER);
    *response.add_notices() =
        RefusalNotice({v1::VERDICT_MATCH_OVER, std::string(status.message())}, *take);
  }
  frame->peer->Send(response.SerializeAsString());
}

}  // namespace odeon::hosting
