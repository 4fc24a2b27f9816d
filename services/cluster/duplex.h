#pragma once

#include <grpcpp/grpcpp.h>

#include <chrono>
#include <deque>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "odeon/proto/ping_timeout.h"

namespace odeon::cluster {

// Either end of a visit, on its gRPC reactor. It reads until the stream breaks, and has one write
// in flight at a time.
template <class Reactor, class In, class Out>
class Duplex : public Reactor {
 protected:
  virtual void Hear(In message) = 0;
  // The stream is broken. No read or write is in flight, and none will be started.
  virtual void HangUp() = 0;

  void Listen() { this->StartRead(&in_); }

  // Has `fill` write in a new message, or in the last that waits if `fits` that.
  template <class Fits, class Fill>
  void Say(const Fits& fits, const Fill& fill) {
    const std::scoped_lock lock(mutex_);
    if (broken_) return;
    if (queue_.size() < 2 || !fits(queue_.back())) queue_.emplace_back();
    fill(queue_.back());
    if (queue_.size() == 1) this->StartWrite(&queue_.front());
  }

 private:
  void OnReadDone(bool ok) final {
    if (ok) {
      Hear(std::exchange(in_, {}));
      return Listen();
    }
    std::unique_lock lock(mutex_);
    broken_ = deaf_ = true;
    if (!queue_.empty()) return;
    lock.unlock();
    HangUp();
  }

  void OnWriteDone(bool ok) final {
    std::unique_lock lock(mutex_);
    queue_.pop_front();
    broken_ = broken_ || !ok;
    if (broken_) queue_.clear();
    if (!queue_.empty()) return this->StartWrite(&queue_.front());
    if (!deaf_) return;
    lock.unlock();
    HangUp();
  }

  In in_;
  std::mutex mutex_;
  std::deque<Out> queue_;  // The first is being written.
  bool broken_ = false;
  bool deaf_ = false;  // The last read has failed.
};

// For both ends. A node that is frozen is given up within three eighths of a lease.
inline std::vector<std::pair<const char*, int>> LinkArguments(std::chrono::milliseconds lease) {
  const auto millis = static_cast<int>(lease.count());
  return {{GRPC_ARG_KEEPALIVE_TIME_MS, millis / 8},
          {GRPC_ARG_KEEPALIVE_TIMEOUT_MS, millis / 4},
          {kPingTimeoutArgument, millis / 4},
          {GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0},
          {GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0},
          // The node that has the client keeps to the limits.
          {GRPC_ARG_MAX_RECEIVE_MESSAGE_LENGTH, -1}};
}

}  // namespace odeon::cluster
