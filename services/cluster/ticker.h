#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace odeon::cluster {

// Does one job over and over, on a thread of its own.
class Ticker {
 public:
  void Start(std::chrono::milliseconds rest, std::function<void()> job);
  // Cuts the rest short: this one, or else the next. Safe on any thread, at any time.
  void Hurry();
  // Waits for a job that is under way.
  void Stop() { thread_ = {}; }

 private:
  std::mutex mutex_;
  std::condition_variable_any wakes_;
  bool hurried_ = false;
  std::jthread thread_;
};

}  // namespace odeon::cluster
