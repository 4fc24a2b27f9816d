#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/simulation/disk.h"
#include "runner/simulation/simulated_server.h"

namespace odeon::simulation {

// One match on a simulated server, in which time passes only when a test says so. Each seat has a
// stream of its own, and messages are given in text format.
class Rig {
 public:
  explicit Rig(const std::string& request, const hosting::Limits& limits = {},
               bool catches_up_at_once = true);

  // These two arrive now, and wait for the server's threads.
  void Send(int seat, const std::string& command);
  void SendTake(int seat, const std::string& token);
  // These have been carried out when they return.
  void Take(int seat);
  void TakeAll();
  void Drop(int seat);
  v1::Receipt Act(int seat, const std::string& move);

  // With the server at work, with only `part` of it, or with none.
  void Pass(Micros time);
  void Pass(Micros time, const std::function<void(SimulatedServer&)>& part);
  void Freeze(Micros time) { now_ += time; }
  void Crash(Micros downtime);

  const std::string& token(int seat) const { return match_.seat_tokens(seat); }
  // All that the seat's latest stream has been told.
  std::vector<v1::Notice> Told(int seat) const;
  std::vector<v1::Receipt> Receipts(int seat) const;
  v1::Prompt LastPrompt(int seat) const;
  // As it is stored and verified, without its digest. Its end is unspecified while the match is
  // live.
  v1::Result Result() const;
  bool live() const { return Result().end() == v1::END_UNSPECIFIED; }
  bool freed() const { return server_->budget().bytes() == hosting::Budget::kBaseBytes; }

 private:
  Instant now_{std::chrono::hours(1)};
  SimulatedServer::Options options_;
  std::unique_ptr<Disk> disk_ = MakeMemoryDisk();
  std::optional<SimulatedServer> server_;
  v1::CreatedMatch match_;
  std::vector<std::shared_ptr<Inbox>> streams_;
};

}  // namespace odeon::simulation
