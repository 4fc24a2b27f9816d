#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/status.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>

#include "odeon/services/runner/limits.h"

namespace odeon::hosting {

// Counts what a server holds against its memory budget, and matches against each account's share.
// Matches may fill only a part of the budget, so that those that run have room for their queues.
// Safe on any thread.
class Budget {
 public:
  struct Load {
    int64_t matches = 0;
    int64_t bytes = 0;
  };

  // The program itself, the store's cache and the commit queue.
  static constexpr int64_t kBaseBytes = 48 * kMiB;

  explicit Budget(const Limits& limits) : limits_(limits) {}

  // For matches. An empty account has no share to keep to. A refusal names the limit.
  absl::Status Admit(const std::string& account, Load load);
  // For what cannot be refused, as a match that was admitted before a restart.
  void Adopt(const std::string& account, Load load);
  void Release(const std::string& account, Load load) {
    Adopt(account, {-load.matches, -load.bytes});
  }

  // For all else, as streams and their queues. A negative charge gives back.
  void Charge(int64_t bytes) { bytes_ += bytes; }

  int64_t bytes() const { return bytes_; }
  bool exhausted() const { return bytes_ > limits_.memory_bytes; }

 private:
  void Add(const std::string& account, Load load);

  const Limits& limits_;
  std::atomic<int64_t> bytes_ = kBaseBytes;
  std::mutex mutex_;
  Load matches_;
  absl::flat_hash_map<std::string, Load> accounts_;
};

}  // namespace odeon::hosting
