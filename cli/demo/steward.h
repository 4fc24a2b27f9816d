#pragma once

#include <absl/status/statusor.h>

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/cli/remote.h"

namespace odeon::cli {

// Each has a player of its own. All but the last are the tournament's entrants.
inline constexpr std::array<const char*, 5> kDemonstrationBots = {"mcts:500", "mcts:100", "mcts:20",
                                                                  "random", "scripted"};

// Starts and deletes the demonstration's matches and tournaments. Their players' and tournaments'
// names carry a mark, which is random for each data folder, and it touches nothing without that.
class Steward {
 public:
  // `server` has the admin's token.
  static absl::StatusOr<Steward> Connect(const ClientOptions& server, std::string_view mark);

  absl::StatusOr<std::string> NewTokenFor(std::string_view bot) const;
  // Starts whatever has ended, and then deletes what is old.
  absl::Status KeepGoing();
  // Ends all that is under way, also what a server that was killed has left.
  absl::Status ClearAway() const;

 private:
  Steward(Remote remote, std::string prefix)
      : remote_(std::move(remote)), prefix_(std::move(prefix)) {}

  bool IsOwn(const v1::Match& match) const;
  // Oldest first.
  absl::StatusOr<std::vector<v1::Tournament>> OwnTournaments() const;
  // Whether it has started one.
  absl::StatusOr<bool> RenewMatches();
  absl::StatusOr<bool> RenewTournament();
  absl::Status Sweep() const;

  Remote remote_;
  std::string prefix_;
  std::map<std::string, std::string> live_;  // Ids, by game.
  std::string tournament_;
};

}  // namespace odeon::cli
