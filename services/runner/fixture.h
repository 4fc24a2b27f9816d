#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <optional>

#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/game_cache.h"
#include "odeon/services/runner/limits.h"
#include "odeon/v1/game_runner.pb.h"

namespace odeon::hosting {

// All that is settled about a match before it starts, except its seed. Matches that were created
// together share one.
struct Fixture {
  std::shared_ptr<const HostedGame> game;
  log::v1::Start start;

  int seats() const { return game->rules->schema().seats(); }
  // All but the id, the time and the result.
  void Describe(v1::Match& match) const;
};

absl::StatusOr<std::shared_ptr<const Fixture>> FixtureOf(const log::v1::Start& start,
                                                         GameCache& games);

// Checks all of a request.
absl::StatusOr<std::shared_ptr<const Fixture>> FixtureOf(const v1::CreateMatchesRequest& request,
                                                         GameCache& games, const Limits& limits);

inline uint32_t CountOf(const v1::CreateMatchesRequest& request) {
  return request.count() == 0 ? 1 : request.count();
}

}  // namespace odeon::hosting
