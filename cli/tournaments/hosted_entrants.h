#pragma once

#include <absl/status/status.h>

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "odeon/cli/remote.h"
#include "odeon/cli/tournaments/setup.h"

namespace odeon::cli {

// Runs the commands of a tournament for as long as it lasts, and withdraws those that never
// connect, which would keep it from starting. For the one who has the host's stream. It borrows its
// arguments.
class HostedEntrants {
 public:
  HostedEntrants(const TournamentSetup& setup, const Remote& remote, const Context& context);
  ~HostedEntrants();

  // With each update. The commands are started at the first, and again if the server has moved.
  absl::Status Update(const v1::Tournament& tournament, const std::string& server);
  // No command is to blame for the time until the next update.
  void LoseServer();

 private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    std::string player;
    std::filesystem::path log;
    v1::EntrantStatus status = v1::ENTRANT_STATUS_UNSPECIFIED;
    Clock::time_point since;  // From when it has been able to connect.
    int exits = 0;            // Since then.
  };

  absl::Status Start(const std::string& server);
  void OnExit(const EntrantExit& exit);
  // Names, and why.
  std::map<std::string, std::string> Overdue();
  void WithdrawOverdue();

  const TournamentSetup& setup_;
  const Remote& remote_;
  const Context& context_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::string server_;
  std::unique_ptr<Stable> stable_;
  std::jthread warden_;
};

}  // namespace odeon::cli
