#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>

#include "odeon/sdk/cpp/run.h"
#include "odeon/v1/game_runner.pb.h"

namespace odeon::sdk {

// Creates matches as others end, to keep a number of them under way. It borrows all but the
// request.
class NewMatches final : public Schedule {
 public:
  NewMatches(const Connection& connection, v1::CreateMatchesRequest request,
             const MatchOptions& matches, std::span<const Entrant> entrants,
             const PlayOptions& options);

  absl::StatusOr<std::vector<Claim>> Next() override;
  bool Completes(const Departure& departure) override;
  bool finished() const override { return created_ == matches_.count && under_way_.empty(); }

  // Aborts as many of those under way as it can in a few seconds. The server abandons the rest.
  void Abort();

 private:
  struct Match {
    v1::CreatedMatch created;
    size_t seats_left = 0;
  };

  // False if no more are wanted now.
  bool Prepare();
  std::vector<Claim> Adopt(v1::CreateMatchesResponse& response);

  const Connection& connection_;
  // While it has an id, it may or may not have been carried out.
  v1::CreateMatchesRequest request_;
  const MatchOptions& matches_;
  std::span<const Entrant> entrants_;
  const PlayOptions& options_;
  uint64_t controller_seed_;
  uint64_t created_ = 0;
  uint64_t concurrency_;
  uint64_t room_;                                   // How many the server seems to take at once.
  absl::flat_hash_map<uint64_t, Match> under_way_;  // By index.
};

}  // namespace odeon::sdk
