#pragma once

#include <absl/functional/any_invocable.h>
#include <google/protobuf/message_lite.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "odeon/services/runner/limits.h"
#include "odeon/services/runner/metrics.h"
#include "odeon/services/runner/peer.h"
#include "odeon/storage/store.h"

namespace odeon::hosting {

using Task = absl::AnyInvocable<void()>;

// All that a worker did with some inputs: what to store, and what to tell once that is stored.
struct Batch {
  struct Delivery {
    std::shared_ptr<Peer> peer;
    std::string notices;
  };

  // Steps of one game whose last answers arrived together.
  struct Steps {
    const GameMetrics* game = nullptr;
    Instant arrival;
    int count = 0;
  };

  uint64_t number = 0;  // Rises, within one worker.
  std::vector<Writes> writes;
  std::vector<Delivery> deliveries;
  std::vector<Steps> steps;
  // These run once the writes are committed: before the deliveries, and after them.
  std::vector<Task> beforehand;
  std::vector<Task> afterwards;
  std::vector<std::shared_ptr<const Frame>> frames;
  // When the deliveries went out, on the match time. Thinking time runs from here.
  std::shared_ptr<std::atomic<Instant>> dispatch =
      std::make_shared<std::atomic<Instant>>(Instant::max());

  bool empty() const;
  // To be stored, and to be sent.
  int64_t stored_bytes() const;
  int64_t sent_bytes() const;

  void CountStep(const GameMetrics& game, Instant arrival);
  // Tells everything. Call it once the writes are committed.
  void Release(Moment now) &&;
};

// Adds notices for one peer to batches, in frames of a size that any client takes.
class Outlet {
 public:
  explicit Outlet(std::shared_ptr<Peer> peer) : peer_(std::move(peer)) {}

  const std::shared_ptr<Peer>& peer() const { return peer_; }
  // False, with nothing sent, if the notice alone is too large for a message.
  bool Send(const v1::Notice& notice, const Limits& limits, Batch& batch);
  // One batch held more for the peer than any burst may. That batch closes it, and later
  // notices are dropped.
  bool overflowed() const { return overflowed_; }

  static constexpr size_t kFrameBytes = size_t{1} << 20U;

 private:
  std::shared_ptr<Peer> peer_;
  uint64_t batch_ = 0;
  size_t delivery_ = 0;
  int64_t batch_bytes_ = 0;
  bool overflowed_ = false;
};

// What ends a stream whose client is too far behind.
absl::Status TooMuchUnread(const Limits& limits);

// Appends `item` as field 1 of a message that is a list of them. Call item.ByteSizeLong() first.
void AppendListItem(const google::protobuf::MessageLite& item, std::string& list);

}  // namespace odeon::hosting
