#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <mutex>
#include <string>
#include <thread>

namespace odeon {

// Forwards TCP from a free loopback port to a server on loopback, and misbehaves when it is told
// to. Safe on any thread.
class Proxy {
 public:
  explicit Proxy(const std::string& server);
  ~Proxy();

  const std::string& address() const { return address_; }
  // That it has taken.
  int connections() const { return connections_; }

  // These three are about the connections that are open now.
  void Cut();
  // They stay open, and carry nothing up, or nothing down.
  void Stall(bool up = true, bool down = true);
  void Resume() { Stall(false, false); }
  // New connections are closed at once.
  void Refuse(bool refuse) { refusing_ = refuse; }

 private:
  struct Pair {
    int client = -1;
    int server = -1;
    bool up_stalled = false;
    bool down_stalled = false;
  };

  void Run(const std::stop_token& stop);
  void Accept();

  int listener_;
  uint16_t server_port_;
  std::string address_;
  std::atomic<int> connections_ = 0;
  std::atomic<bool> refusing_ = false;
  std::mutex mutex_;
  std::list<Pair> pairs_;
  std::jthread thread_;
};

}  // namespace odeon
