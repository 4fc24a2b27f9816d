#pragma once

#include <absl/functional/any_invocable.h>
#include <absl/status/status.h>

#include <memory>
#include <span>
#include <string>
#include <utility>

#include "odeon/services/runner/caller.h"
#include "odeon/services/runner/instant.h"
#include "odeon/v1/play.pb.h"

namespace odeon::hosting {

// The far end of a stream. It may be used on any thread, also after it has gone.
class Peer {
 public:
  virtual ~Peer() = default;

  // `notices` is a serialised PlayResponse or WatchResponse. Two of them, joined, are one.
  virtual void Send(std::string notices) = 0;
  // Ends the stream, after what has been sent.
  virtual void Close(absl::Status status) = 0;
  // For a watcher that has been sent nothing yet: all is to reach it at least this much later.
  virtual void HoldBack(Micros /*delay*/) {}
  // Another stream has taken the seats of its player.
  virtual void Supersede() {}
  virtual bool closed() const = 0;
  virtual const Caller& caller() const = 0;
};

// Commands that arrived together. The runner holds it until all their answers have been sent, so
// its destruction tells the stream that there is room for more.
struct Frame {
  std::shared_ptr<Peer> peer;
  std::span<const v1::Command* const> commands;
  Moment arrival;
  bool echo = false;  // Another runner answers its taking of a player's seats.
};

// Completes a call, once. One that is dropped tells the caller that the server is stopping.
class Reply {
 public:
  explicit Reply(absl::AnyInvocable<void(absl::Status)> finish) : finish_(std::move(finish)) {}
  Reply(Reply&& other) noexcept : finish_(std::exchange(other.finish_, nullptr)) {}
  Reply& operator=(Reply&&) = delete;
  ~Reply() {
    if (finish_) finish_(Stopping());
  }

  void operator()(absl::Status status) { std::exchange(finish_, nullptr)(std::move(status)); }

  static absl::Status Stopping() { return absl::UnavailableError("the server is stopping"); }

 private:
  absl::AnyInvocable<void(absl::Status)> finish_;
};

}  // namespace odeon::hosting
