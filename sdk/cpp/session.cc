#include "odeon/sdk/cpp/session.h"

#include <utility>

#include "odeon/sdk/cpp/connection.h"

namespace odeon::sdk {
namespace {

// Answers leave in frames of this many, so that the server works while the rest are thought over.
constexpr size_t kRunsPerFrame = 256;

// A crowd has work enough for the time in which departures gather, and one request then replaces
// many matches.
constexpr size_t kCrowd = 512;
constexpr std::chrono::milliseconds kDeparturesGather{4};

// A player's seats come back with no sign that they are all there.
constexpr std::chrono::milliseconds kTimeToComeBack{500};
// A limit that ends so many streams will end the next too.
constexpr int kMaxExhaustions = 6;

}  // namespace

Session::Session(const Connection& connection)
    : connection_(connection),
      stream_(std::make_unique<PlayStream>(connection)),
      backoff_(connection.options().patience),
      plan_([this](uint64_t tag, const v1::Ask& ask) { return Ask(tag, ask); }),
      pool_(mutex_, *this) {}

Session::~Session() { Fail(absl::CancelledError("the run is over")); }

void Session::Take(std::vector<Claim> claims) {
  const Lock lock(mutex_);
  if (!status_.ok()) return;
  for (Claim& claim : claims) plan_.Take(std::move(claim), *stream_);
  stream_->Flush();
}

std::vector<Departure> Session::AwaitDepartures(Instant deadline) {
  Lock lock(mutex_);
  std::vector<Departure>& departures = plan_.departures();
  news_.wait_until(lock, deadline, [&] { return !departures.empty() || !status_.ok(); });
  if (!departures.empty() && plan_.size() >= kCrowd) {
    news_.wait_for(lock, kDeparturesGather, [this] { return !status_.ok(); });
  }
  if (!departures.empty()) exhaustions_ = 0;
  return std::exchange(departures, {});
}

std::vector<std::string> Session::MissingMatches() {
  const Lock lock(mutex_);
  std::vector<std::string> ids;
  if (!may_miss_matches_ || !up_since_ || Now() < *up_since_ + kTimeToComeBack) return ids;
  if (plan_.awaits_answers()) return ids;
  for (const RemoteSeat* seat : plan_.Adrift()) ids.push_back(seat->match_id());
  may_miss_matches_ = !ids.empty();
  return ids;
}

void Session::Conclude(const absl::flat_hash_map<std::string, v1::Ended>& ends) {
  const Lock lock(mutex_);
  v1::Notice notice;
  for (RemoteSeat* seat : plan_.Adrift()) {
    const auto end = ends.find(seat->match_id());
    if (end == ends.end()) continue;
    *notice.mutable_ended() = end->second;
    Tell(*seat, notice);
  }
  pool_.Summon(1);
}

void Session::Fail(absl::Status cause) {
  const Lock lock(mutex_);
  Check(std::move(cause));
}

absl::Status Session::status() {
  const Lock lock(mutex_);
  return status_;
}

bool Session::DoSome(Lock& lock) {
  if (!status_.ok()) return false;
  if (!polling_ && (poll_due_ || ready_.empty())) {
    Poll(lock);
  } else if (!ready_.empty()) {
    RunNextSeat(lock);
  } else {
    Publish();
    return false;
  }
  return true;
}

size_t Session::OnTick() {
  if (!status_.ok()) return 0;
  const bool polled = std::exchange(polled_since_tick_, false);
  const bool deaf = !polling_ && !polled;
  const size_t overdue = std::exchange(ready_since_tick_, ready_.size()) + (deaf ? 1 : 0);
  poll_due_ = poll_due_ || deaf;
  // A poller that is already waiting would not send what was answered just before a slow call.
  if (polling_) Publish();
  return overdue;
}

void Session::Poll(Lock& lock) {
  Publish();
  const bool block = ready_.empty();
  polling_ = true;
  lock.unlock();
  const std::optional<PlayStream::Completion> completion = stream_->Await(block);
  lock.lock();
  polling_ = false;
  polled_since_tick_ = true;
  if (!completion) {
    poll_due_ = false;
    return;
  }
  if (completion->operation == PlayStream::Operation::kRead && completion->ok) {
    if (!up_since_) {
      up_since_ = Now();
      backoff_.Reset();
      connection_.Report(absl::OkStatus());
    }
    Hear(stream_->frame());
    poll_due_ = false;
  }
  if (const absl::Status end = stream_->Complete(*completion); !end.ok())
    return Reconnect(lock, end);
  if (completion->operation == PlayStream::Operation::kWrite) stream_->Flush();
}

void Session::Reconnect(Lock& lock, const absl::Status& cause) {
  const bool passes = absl::IsUnavailable(cause) ||
                      (absl::IsResourceExhausted(cause) && ++exhaustions_ <= kMaxExhaustions);
  const std::optional<Instant> next = passes ? backoff_.Next(Now()) : std::nullopt;
  if (!next || !status_.ok()) return Check(cause);
  connection_.Report(cause);
  takes_in_doubt_ = !std::exchange(snatched_, false) && (takes_in_doubt_ || plan_.awaits_answers());
  may_miss_matches_ = true;
  up_since_.reset();
  plan_.Detach();

  // No other thread may poll the stream that has ended.
  polling_ = true;
  news_.wait_until(lock, *next, [this] { return !status_.ok(); });
  polling_ = false;
  if (!status_.ok()) return;
  stream_ = std::make_unique<PlayStream>(connection_);
  plan_.Retake(*stream_);
}

void Session::Hear(const v1::PlayResponse& frame) {
  // Thousands of seats do not fit in the cache, so each is fetched while earlier ones are heard:
  // first the seat, and then what it points to.
  constexpr int kLead = 8;
  const auto seat_of = [&](int index) -> const RemoteSeat* {
    if (index >= frame.notices_size() || frame.notices(index).has_receipt()) return nullptr;
    return plan_.Find(frame.notices(index).handle());
  };
  for (int index = 0; index < frame.notices_size(); ++index) {
    if (const RemoteSeat* seat = seat_of(index + 2 * kLead)) seat->PrefetchSelf();
    if (const RemoteSeat* seat = seat_of(index + kLead)) seat->PrefetchParts();
    Hear(frame.notices(index));
  }
}

void Session::Hear(const v1::Notice& notice) {
  const v1::Receipt& receipt = notice.receipt();
  if (snatched_ || (receipt.verdict() == v1::VERDICT_ACCEPTED && receipt.tag() == 0)) return;
  if (notice.has_unseated() && takes_in_doubt_) {
    snatched_ = true;
    return stream_->Cancel();
  }
  const absl::StatusOr<RemoteSeat*> seat = plan_.Route(notice);
  if (!seat.ok()) return Check(seat.status());
  if (*seat != nullptr) Tell(**seat, notice);
}

void Session::Tell(RemoteSeat& seat, const v1::Notice& notice) {
  Check(seat.Hear(notice, *stream_, scratch_));
  if (seat.Enlist()) ready_.push_back(&seat);
}

void Session::RunNextSeat(Lock& lock) {
  RemoteSeat& seat = *ready_.front();
  ready_.pop_front();
  if (ready_since_tick_ > 0) --ready_since_tick_;
  if (!seat.Begin()) return;
  if (seat.slow()) SummonRelief();
  seat.set_slow(pool_.RunWatched(lock, [&seat] { seat.Run(); }));
  if (status_.ok()) Check(seat.End(*stream_, scratch_));
  if (seat.done()) {
    plan_.Dismiss(seat);
  } else if (seat.Enlist()) {
    ready_.push_back(&seat);
  }
  if (++unpublished_runs_ >= kRunsPerFrame) poll_due_ = true;
}

std::vector<ValueRun> Session::Ask(uint64_t tag, const v1::Ask& ask) {
  Lock lock(mutex_);
  RemoteSeat& seat = plan_.At(tag);
  if (seat.cancelled()) return {};
  seat.Ask(ask, *stream_);
  SummonRelief();
  return seat.AwaitOptions(ask, lock);
}

// For a thread that is about to be away for long.
void Session::SummonRelief() {
  Publish();
  if (!polling_ || !ready_.empty()) pool_.Summon(1);
}

void Session::Publish() {
  unpublished_runs_ = 0;
  stream_->Flush();
  if (!plan_.departures().empty()) news_.notify_all();
}

void Session::Check(absl::Status status) {
  if (status.ok() || !status_.ok()) return;
  status_ = std::move(status);
  stream_->Cancel();
  plan_.CancelAll();
  news_.notify_all();
}

}  // namespace odeon::sdk
