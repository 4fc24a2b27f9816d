#pragma once

#include <grpcpp/support/byte_buffer.h>

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/limits.h"
#include "odeon/services/server/calls.h"
#include "odeon/services/server/open_streams.h"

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
    if (unsent_bytes_ > limits_.unsent_bytes) {
      lock.unlock();
      Abort(TooMuchUnread(limits_));
      return;
    }
    unsent_bytes_ += std::ssize(notices);
    if (!queue_.empty() && queue_.back().size() + notices.size() <= Outlet::kFrameBytes) {
      queue_.back() += notices;
    } else {
      queue_.push_back(std::move(notices));
    }
    WriteNext();
  }

  void Close(absl::Status status) final { End(std::move(status), /*drain=*/true); }
  bool closed() const final { return closed_; }
  const Caller& caller() const final { return caller_; }

 protected:
  ListStream(OpenStreams& streams, StreamKind kind, const Limits& limits)
      : streams_(streams), kind_(kind), limits_(limits) {}

  // Call it first, on a stream that a shared_ptr holds.
  void Open() {
    self_ = this->shared_from_this();
    streams_.Add(self_, kind_);
  }

  // Called once, on any thread.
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
  bool backed_up() const { return unsent_bytes_ > limits_.unsent_bytes / 4; }

 private:
  void Abort(absl::Status status) { End(std::move(status), /*drain=*/false); }

  void End(absl::Status status, bool drain) {
    // Finishing may lead to OnDone() on another thread at once.
    const std::shared_ptr<ListStream> keep = this->shared_from_this();
    {
      const std::scoped_lock lock(mutex_);
      if (!drain) queue_.clear();
      if (!status_) status_ = std::move(status);
      WriteNext();
    }
    if (!closed_.exchange(true)) OnClosed();
  }

  // Finish() counts as a write.
  void WriteNext() {
    if (writing_) return;
    if (!queue_.empty()) {
      writing_ = true;
      written_bytes_ = std::ssize(queue_.front());
      const grpc::Slice slice(queue_.front());
      buffer_ = grpc::ByteBuffer(&slice, 1);
      queue_.pop_front();
      this->StartWrite(&buffer_);
    } else if (status_) {
      writing_ = true;
      this->Finish(ToGrpc(*status_));
    }
  }

  void OnWriteDone(bool ok) final {
    {
      const std::scoped_lock lock(mutex_);
      writing_ = false;
      unsent_bytes_ -= written_bytes_;
      buffer_.Clear();
      if (ok) WriteNext();
    }
    ok ? OnDrained() : Abort(absl::CancelledError());
  }

  void OnCancel() final { Abort(absl::CancelledError()); }

  void OnDone() final {
    const std::shared_ptr<ListStream> self = std::move(self_);
    streams_.Remove(*this, kind_);
  }

  OpenStreams& streams_;
  const StreamKind kind_;
  const Caller caller_;
  const Limits& limits_;
  std::shared_ptr<ListStream> self_;
  std::mutex mutex_;
  std::deque<std::string> queue_;
  grpc::ByteBuffer buffer_;
  std::atomic<int64_t> unsent_bytes_ = 0;
  int64_t written_bytes_ = 0;
  bool writing_ = false;
  std::optional<absl::Status> status_;  // Set once it is closed.
  std::atomic<bool> closed_ = false;
};

}  // namespace odeon::hosting
