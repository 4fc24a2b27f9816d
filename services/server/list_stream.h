#pragma once

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/byte_buffer.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "odeon/services/server/calls.h"

namespace odeon::hosting {

// A server's side of a stream of lists, on a gRPC reactor of bytes. It owns the queue, has one
// write in flight at a time, and finishes once drained. It lives until gRPC and all who hold it as
// a Peer are done with it.
template <class Reactor>
class ListStream : public Reactor,
                   public Peer,
                   public std::enable_shared_from_this<ListStream<Reactor>> {
 public:
  void Send(std::string notices) final {
    std::unique_lock lock(mutex_);
    if (status_) return;
    if (absl::Status room = CheckRoom(); !room.ok()) {
      lock.unlock();
      return Abort(std::move(room));
    }
    if (delay_ == Micros(0) && !queue_.empty() && queue_.back().Fits(notices)) {
      Count(std::ssize(notices));
      queue_.back().notices += notices;
    } else {
      Count(std::ssize(notices) + kItemBytes);
      queue_.push_back(
          {std::move(notices), delay_ == Micros(0) ? Instant() : SteadyNow() + delay_});
    }
    if (over_limit()) WakeBy(backend_.reading_patience + SteadyNow());
    WriteNext();
  }

  void HoldBack(Micros delay) final {
    const std::scoped_lock lock(mutex_);
    delay_ = std::max(delay_, delay);
  }

  void Close(absl::Status status) final { End(std::move(status), /*drain=*/true); }
  bool closed() const final { return closed_; }
  const Caller& caller() const final { return caller_; }

 protected:
  // An alarm keeps a closed stream's memory.
  static constexpr std::chrono::seconds kLongestAlarm{1};

  ListStream(const Backend& backend, StreamKind kind) : backend_(backend), kind_(kind) {}

  // Call it first, on a stream that a shared_ptr holds. False, with the stream closed, unless the
  // gate admits it. `seat` is one that the caller has shown the token of.
  bool Open(const Context& context, Need need, std::optional<SeatId> seat = std::nullopt) {
    self_ = this->shared_from_this();
    absl::StatusOr<std::shared_ptr<Gate::Pass>> pass = backend_.gate.Admit(context, need);
    if (pass.ok()) {
      pass_ = *std::move(pass);
      caller_ = pass_->caller();
      if (seat) caller_.seat = seat;
      on_revoked_.emplace(pass_->revoked(), [weak = this->weak_from_this()] {
        if (auto self = weak.lock())
          self->Abort(absl::UnauthenticatedError("the token has been revoked"));
      });
    } else {
      Close(pass.status());
    }
    backend_.streams.Add(self_, kind_);
    return !closed_;
  }

  // Called once, on any thread, if the gate has admitted the stream.
  virtual void OnClosed() = 0;
  // A write has gone out.
  virtual void OnDrained() {}

  // Runs `start`, which starts an operation of the reactor, unless the stream is closed.
  template <class Start>
  void IfOpen(Start start) {
    const std::scoped_lock lock(mutex_);
    if (!status_) start();
  }

  // The client is so far behind that it should not be given cause for more.
  bool backed_up() const { return unsent_bytes_ > backend_.limits.unsent_bytes / 4; }
  int64_t unsent_bytes() const { return unsent_bytes_; }
  const Backend& backend() const { return backend_; }
  const std::shared_ptr<Gate::Pass>& pass() const { return pass_; }

 private:
  struct Item {
    std::string notices;
    Instant due;

    bool Fits(const std::string& more) const {
      return notices.size() + more.size() <= Outlet::kFrameBytes;
    }
  };

  static constexpr int64_t kItemBytes = 64;
  // A stream with less unsent is not to blame when memory is short.
  static constexpr int64_t kBlamelessBytes = 64 * kKiB;

  // A batch has paid for its answer beforehand, and gets no other until it has read that.
  bool over_limit() const {
    return kind_ != StreamKind::kTrain && unsent_bytes_ > backend_.limits.unsent_bytes;
  }

  void Count(int64_t bytes) {
    unsent_bytes_ += bytes;
    pass_->Charge(bytes);
  }

  // A stream of seats may pass its limit in a burst, for as long as its client keeps reading.
  absl::Status CheckRoom() const {
    if (kind_ == StreamKind::kTrain) return absl::OkStatus();
    const Limits& limits = backend_.limits;
    if (kind_ == StreamKind::kPlay ? unsent_bytes_ > limits.BurstBytes() : over_limit()) {
      return TooMuchUnread(limits);
    }
    return unsent_bytes_ > kBlamelessBytes ? pass_->CheckMemory() : absl::OkStatus();
  }

  // It is woken once at a time, and then sees what there is to do.
  void WakeBy(Instant at) {
    if (std::exchange(waking_, true)) return;
    backend_.alarms.Set(std::min(at, SteadyNow() + kLongestAlarm), [weak = this->weak_from_this()] {
      if (auto self = weak.lock()) self->Wake();
    });
  }

  void Wake() {
    std::unique_lock lock(mutex_);
    waking_ = false;
    WriteNext();
    if (!over_limit() || !writing_ || status_) return;
    const Instant deadline = write_started_ + backend_.reading_patience;
    if (SteadyNow() < deadline) return WakeBy(deadline);
    lock.unlock();
    Abort(TooMuchUnread(backend_.limits));
  }

  void Abort(absl::Status status) { End(std::move(status), /*drain=*/false); }

  void End(absl::Status status, bool drain) {
    // Finishing may lead to OnDone() on another thread at once.
    const std::shared_ptr<ListStream> keep = this->shared_from_this();
    {
      const std::scoped_lock lock(mutex_);
      // An error does not wait for what is held back.
      const bool drops = !queue_.empty() && (!drain || (delay_ > Micros(0) && !status.ok()));
      if (!status_ || drops) status_ = std::move(status);
      for (; drops && !queue_.empty(); queue_.pop_front()) {
        Count(-std::ssize(queue_.front().notices) - kItemBytes);
      }
      WriteNext();
    }
    if (!closed_.exchange(true) && pass_) OnClosed();
  }

  // Finish() counts as a write.
  void WriteNext() {
    if (writing_) return;
    if (queue_.empty()) {
      if (!status_) return;
      writing_ = true;
      return this->Finish(ToGrpc(*status_));
    }
    const Instant now = SteadyNow();
    if (queue_.front().due > now) return WakeBy(queue_.front().due);
    Item frame;
    for (written_bytes_ = 0; !queue_.empty() && queue_.front().due <= now; queue_.pop_front()) {
      std::string& next = queue_.front().notices;
      if (written_bytes_ > 0 && !frame.Fits(next)) break;
      written_bytes_ += std::ssize(next) + kItemBytes;
      frame.notices.empty() ? frame.notices = std::move(next) : frame.notices += next;
    }
    const grpc::Slice slice(frame.notices);
    buffer_ = grpc::ByteBuffer(&slice, 1);
    writing_ = true;
    write_started_ = now;
    this->StartWrite(&buffer_);
  }

  void OnWriteDone(bool ok) final {
    {
      const std::scoped_lock lock(mutex_);
      writing_ = false;
      Count(-written_bytes_);
      buffer_.Clear();
      if (ok) WriteNext();
    }
    ok ? OnDrained() : Abort(absl::CancelledError());
  }

  void OnCancel() final { Abort(absl::CancelledError()); }

  void OnDone() final {
    const std::shared_ptr<ListStream> self = std::move(self_);
    backend_.streams.Remove(*this, kind_);
  }

  const Backend& backend_;
  const StreamKind kind_;
  Caller caller_;
  std::shared_ptr<Gate::Pass> pass_;
  std::shared_ptr<ListStream> self_;
  std::mutex mutex_;
  std::deque<Item> queue_;
  Micros delay_{0};
  grpc::ByteBuffer buffer_;
  std::atomic<int64_t> unsent_bytes_ = 0;
  int64_t written_bytes_ = 0;
  Instant write_started_;
  bool writing_ = false;
  bool waking_ = false;
  std::optional<absl::Status> status_;  // Set once it is closed.
  std::atomic<bool> closed_ = false;
  std::optional<std::stop_callback<std::function<void()>>> on_revoked_;
};

template <class Message>
bool Parse(grpc::ByteBuffer& bytes, Message& message) {
  return grpc::SerializationTraits<Message>::Deserialize(&bytes, &message).ok();
}

}  // namespace odeon::hosting
