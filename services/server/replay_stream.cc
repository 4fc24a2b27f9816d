#include <algorithm>
#include <cmath>

#include "odeon/services/server/list_stream.h"
#include "odeon/services/server/services.h"
#include "odeon/services/server/streams.h"

namespace odeon::hosting {
namespace {

// Reads a page of steps, sends each when it is due, and reads the next once the client has caught
// up.
class ReplayStream final : public ListStream<WatchReactor> {
 public:
  explicit ReplayStream(const Backend& backend) : ListStream(backend, StreamKind::kWatch) {}

  void Start(const Context& context, grpc::ByteBuffer bytes) {
    const bool parsed = Parse(bytes, request_);
    if (!Open(context, {Access::kMembers, request_.replay().match_id(), /*stream=*/true})) return;
    const double pace = request_.steps_per_second() + request_.speed();
    if (!parsed) return Close(absl::InvalidArgumentError("this is no StreamReplayRequest"));
    if (request_.pace_case() != v1::StreamReplayRequest::PACE_NOT_SET && !(pace > 0)) {
      return Close(absl::InvalidArgumentError("a pace must be above 0"));
    }
    v1::GetReplayRequest& replay = *request_.mutable_replay();
    replay.set_step(replay.step());
    replay.set_count(Limits::kItemsInPage);
    replay.clear_ask();
    ReadPage();
  }

 private:
  static constexpr int64_t kCaughtUpBytes = 64 * kKiB;

  std::shared_ptr<ReplayStream> Self() {
    return std::static_pointer_cast<ReplayStream>(shared_from_this());
  }

  void ReadPage() {
    // If the pool drops the task, this ends the stream.
    Reply fail([self = Self()](const absl::Status& status) {
      if (!status.ok()) self->Close(status);
    });
    backend().pool.Post(
        [this, fail = std::move(fail)]() mutable {
          page_.Clear();
          absl::Status status = closed()
                                    ? absl::CancelledError()
                                    : backend().replays.Get(caller(), request_.replay(), page_);
          if (status.ok()) status = CheckAnswer(page_, backend().limits, kReplayRemedy);
          if (!status.ok()) return ReplyForReplays(backend(), caller(), status, std::move(fail));
          const auto bytes = static_cast<int64_t>(page_.SpaceUsedLong());
          pass()->Charge(bytes - std::exchange(page_bytes_, bytes));
          status = pass()->CheckMemory();
          next_ = 0;
          if (status.ok()) SendDue();
          fail(status);
        },
        caller().account);
  }

  Micros PauseBefore(const v1::ReplayStep& step) const {
    constexpr double kLongestMicros = 1e12;
    double micros = 0;
    if (request_.has_steps_per_second()) micros = 1e6 / request_.steps_per_second();
    if (request_.has_speed())
      micros = static_cast<double>(step.elapsed_micros()) / request_.speed();
    return Micros(std::llround(std::min(micros, kLongestMicros)));
  }

  // It runs on one thread at a time: each call arranges the next.
  void SendDue() {
    const Instant now = SteadyNow();
    std::string frame;
    Instant due;
    for (; next_ < page_.steps_size(); ++next_) {
      const v1::ReplayStep& step = page_.steps(next_);
      due = last_due_ ? *last_due_ + PauseBefore(step) : now;
      if (due > now) break;
      last_due_ = due;
      AppendToFrame(step, frame);
    }
    if (!frame.empty()) Send(std::move(frame));
    if (closed()) return;
    if (next_ < page_.steps_size()) {
      return backend().alarms.Set(std::min(due, now + kLongestAlarm),
                                  [weak = std::weak_ptr(Self())] {
                                    if (const auto self = weak.lock()) self->SendDue();
                                  });
    }
    const uint32_t sent = page_.steps().rbegin()->step();
    if (sent >= page_.match().result().steps()) return Close(absl::OkStatus());
    request_.mutable_replay()->set_step(sent + 1);
    wants_page_ = true;
    OnDrained();
  }

  void OnDrained() override {
    if (unsent_bytes() <= kCaughtUpBytes && wants_page_.exchange(false)) ReadPage();
  }
  void OnClosed() override {}

  v1::StreamReplayRequest request_;
  v1::GetReplayResponse page_;
  int64_t page_bytes_ = 0;
  int next_ = 0;
  std::optional<Instant> last_due_;
  std::atomic<bool> wants_page_ = false;
};

}  // namespace

WatchReactor* ServeReplay(const Backend& backend, const Context& context,
                          const grpc::ByteBuffer& request) {
  return Started<ReplayStream>(backend, context, request);
}

}  // namespace odeon::hosting
