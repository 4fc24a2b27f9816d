#include <algorithm>
#include <limits>

#include "odeon/services/runner/clock_message.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/server/list_stream.h"
#include "odeon/services/server/streams.h"

namespace odeon::hosting {
namespace {

class WatchStream final : public ListStream<WatchReactor> {
 public:
  explicit WatchStream(const Backend& backend) : ListStream(backend, StreamKind::kWatch) {}

  void Start(const Context& context, grpc::ByteBuffer bytes) {
    v1::WatchRequest request;
    const bool parsed = Parse(bytes, request);
    id_ = MatchId::FromText(request.match_id()).value_or(MatchId{});
    const std::optional<SeatId> seat = backend().runner.tokens().Check(request.seat_token());
    if (!Open(context, {Access::kMembers, request.match_id(), /*stream=*/true}, seat)) return;
    const absl::Status status =
        parsed ? Follow(request, seat) : absl::InvalidArgumentError("this is no WatchRequest");
    if (!status.ok()) Close(status);
  }

 private:
  absl::Status Follow(const v1::WatchRequest& request, const std::optional<SeatId>& seat) {
    if (const auto id = ParseMatchId(request.match_id()); !id.ok()) return id.status();
    if (!v1::Encoding_IsValid(request.encoding())) {
      return absl::InvalidArgumentError("the encoding must be plain or compact");
    }
    const absl::StatusOr<Micros> delay = ReadDuration(request.delay(), "delay", kMaxWatchDelay);
    if (!delay.ok()) return delay.status();
    if (request.has_seat_token() && (!seat || seat->match != id_)) {
      return absl::PermissionDeniedError("this is no seat token of that match");
    }
    int who = request.referee() ? Viewer::kReferee : Viewer::kPublic;
    if (seat || request.has_seat()) {
      who = static_cast<int>(
          std::min<uint32_t>(seat ? seat->seat : request.seat(), std::numeric_limits<int>::max()));
    }
    HoldBack(*delay);
    backend().runner.Watch(id_, who, request.encoding() == v1::ENCODING_COMPACT,
                           shared_from_this());
    return absl::OkStatus();
  }

  void OnClosed() override { backend().runner.Unwatch(id_, shared_from_this()); }

  MatchId id_;
};

}  // namespace

WatchReactor* ServeWatch(const Backend& backend, const Context& context,
                         const grpc::ByteBuffer& request) {
  return Started<WatchStream>(backend, context, request);
}

}  // namespace odeon::hosting
