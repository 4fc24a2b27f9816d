#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "odeon/services/runner/metrics.h"
#include "odeon/services/runner/peer.h"

namespace odeon::hosting {

// Counts a server's streams, and ends them when it stops. Safe on any thread.
class OpenStreams {
 public:
  explicit OpenStreams(Metrics& metrics) : metrics_(metrics) {}

  // Closes the stream if it cannot be served.
  void Add(const std::shared_ptr<Peer>& stream, StreamKind kind);
  void Remove(const Peer& stream, StreamKind kind);
  void StopAdmitting() { stopping_ = true; }
  bool stopping() const { return stopping_; }
  // Call StopAdmitting() first.
  void CloseAll();

 private:
  Metrics& metrics_;
  std::mutex mutex_;
  std::map<const Peer*, std::shared_ptr<Peer>> streams_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace odeon::hosting
