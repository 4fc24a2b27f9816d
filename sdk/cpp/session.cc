#include "odeon/sdk/cpp/session.h"

#include <utility>

#include "odeon/proto/schema_message.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon::sdk {
namespace {

// Answers leave in frames of this many, so that the server works while the rest are thought over.
constexpr size_t kRunsPerFrame = 256;

// A crowd has work enough for the time in which departures gather, and one request then replaces
// many matches.
constexpr size_t kCrowd = 512;
constexpr std::chrono::milliseconds kGathering{4};

}  // namespace

Session::Session(const Connection& connection) : stream_(connection), pool_(mutex_, *this) {}

Session::~Session() { Fail(absl::CancelledError("the run is over")); }

void Session::Take(std::vector<Claim> claims) {
  const Lock lock(mutex_);
  if (!status_.ok()) return;
  for (Claim& claim : claims) {
    v1::Take& take = *stream_.Add(claim.token.size()).mutable_take();
    take.set_seat_token(claim.token);
    take.set_encoding(v1::ENCODING_COMPACT);
    take.set_tag(++last_tag_);
    claims_.emplace(last_tag_, std::move(claim));
  }
  stream_.Flush();
}

std::vector<Session::Departure> Session::AwaitDepartures(
    std::optional<Clock::time_point> deadline) {
  Lock lock(mutex_);
  const auto has_news = [this] { return !departures_.empty() || !status_.ok(); };
  if (deadline) {
    news_.wait_until(lock, *deadline, has_news);
  } else {
    news_.wait(lock, has_news);
  }
  if (!departures_.empty() && seats_.size() >= kCrowd) {
    news_.wait_for(lock, kGathering, [this] { return !status_.ok(); });
  }
  return std::exchange(departures_, {});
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
  const std::optional<PlayStream::Completion> completion = stream_.Await(block);
  lock.lock();
  polling_ = false;
  polled_since_tick_ = true;
  if (!completion) {
    poll_due_ = false;
    return;
  }
  if (completion->operation == PlayStream::Operation::kRead && completion->ok) {
    Hear(stream_.frame());
    poll_due_ = false;
  }
  Check(stream_.Complete(*completion));
  if (completion->operation == PlayStream::Operation::kWrite) stream_.Flush();
}

void Session::Hear(const v1::PlayResponse& frame) {
  // Thousands of seats do not fit in the cache, so each is fetched while earlier ones are heard:
  // first the seat, and then what it points to.
  constexpr int kLead = 8;
  const auto seat_of = [&](int index) -> const RemoteSeat* {
    if (index >= frame.notices_size() || frame.notices(index).has_receipt()) return nullptr;
    const auto found = by_handle_.find(frame.notices(index).handle());
    return found == by_handle_.end() ? nullptr : found->second;
  };
  for (int index = 0; index < frame.notices_size(); ++index) {
    if (const RemoteSeat* seat = seat_of(index + 2 * kLead)) seat->PrefetchSelf();
    if (const RemoteSeat* seat = seat_of(index + kLead)) seat->PrefetchParts();
    Hear(frame.notices(index));
  }
}

void Session::Hear(const v1::Notice& notice) {
  if (notice.receipt().verdict() == v1::VERDICT_ACCEPTED) return;
  if (notice.has_seated()) {
    Seat(notice);
  } else if (notice.has_receipt() && notice.receipt().tag() != 0) {
    Check(absl::FailedPreconditionError("cannot take a seat: " +
                                        OnOneLine(notice.receipt().message())));
  } else if (const auto found = by_handle_.find(notice.handle()); found != by_handle_.end()) {
    RemoteSeat& seat = *found->second;
    if (notice.has_ended()) by_handle_.erase(found);
    Check(seat.Hear(notice, scratch_));
    if (seat.Enlist()) ready_.push_back(&seat);
  }
}

void Session::Seat(const v1::Notice& notice) {
  const v1::Seated& seated = notice.seated();
  const uint64_t tag = seated.tag();
  auto claim = claims_.extract(tag);
  if (claim.empty()) {
    Check(absl::InternalError("the server gave a seat that was not asked for"));
    return;
  }
  std::unique_ptr<Schema>& schema = schemas_[seated.schema_key()];
  if (schema == nullptr && seated.has_schema()) {
    schema = std::make_unique<Schema>(Read(seated.schema()));
  }
  if (schema == nullptr) {
    // The match had already ended, so there is no view to give a controller.
    departures_.push_back({seated.match_id(), claim.mapped().match_index, seated.game()});
    return;
  }
  auto seat =
      std::make_unique<RemoteSeat>(std::move(claim.mapped()), notice, *schema,
                                   [this, tag](const v1::Ask& ask) { return Ask(tag, ask); });
  by_handle_[notice.handle()] = seat.get();
  seats_.emplace(tag, std::move(seat));
}

void Session::RunNextSeat(Lock& lock) {
  RemoteSeat& seat = *ready_.front();
  ready_.pop_front();
  if (ready_since_tick_ > 0) --ready_since_tick_;
  if (!seat.Begin()) return;
  if (seat.slow()) SummonRelief();
  seat.set_slow(pool_.RunWatched(lock, [&seat] { seat.Run(); }));
  if (status_.ok()) Check(seat.End(stream_, scratch_));
  if (seat.done()) {
    Dismiss(seat.tag());
  } else if (seat.Enlist()) {
    ready_.push_back(&seat);
  }
  if (++unpublished_runs_ >= kRunsPerFrame) poll_due_ = true;
}

void Session::Dismiss(uint64_t tag) {
  const std::unique_ptr<RemoteSeat> seat = std::move(seats_.extract(tag).mapped());
  departures_.push_back({seat->match_id(), seat->match_index(), seat->game()});
}

std::vector<ValueRun> Session::Ask(uint64_t tag, const v1::Ask& ask) {
  Lock lock(mutex_);
  RemoteSeat& seat = *seats_.at(tag);
  if (seat.cancelled()) return {};
  v1::Command& command = stream_.Add(ask.ByteSizeLong());
  command.set_handle(seat.handle());
  *command.mutable_ask() = ask;
  SummonRelief();
  return seat.AwaitOptions(lock);
}

// For a thread that is about to be away for long.
void Session::SummonRelief() {
  Publish();
  if (!polling_ || !ready_.empty()) pool_.Summon(1);
}

void Session::Publish() {
  unpublished_runs_ = 0;
  stream_.Flush();
  if (!departures_.empty()) news_.notify_one();
}

void Session::Check(absl::Status status) {
  if (status.ok() || !status_.ok()) return;
  status_ = std::move(status);
  stream_.Cancel();
  for (const auto& [tag, seat] : seats_) seat->Cancel();
  news_.notify_one();
}

}  // namespace odeon::sdk
