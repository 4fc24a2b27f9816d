#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>
#include <vector>

#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/caller.h"
#include "odeon/services/runner/game_cache.h"
#include "odeon/services/runner/limits.h"
#include "odeon/v1/game_runner.pb.h"

namespace odeon {
struct Entrant;
}  // namespace odeon

namespace odeon::hosting {

// All that is settled about a match before it starts, except its seed. Matches that were created
// together share one.
struct Fixture {
  std::shared_ptr<const HostedGame> game;
  log::v1::Start start;
  std::string account;  // Whose share its matches count against.
  // By seat, for a match that is to be played: the bots of `start`, or null. Empty if it has none.
  std::vector<std::shared_ptr<const Entrant>> bots;
  // For a match that is to be started: its first answers. From then on they are in its log.
  std::vector<log::v1::Answer> opening;

  int seats() const { return game->rules->schema().seats(); }
  bool HasBot(int seat) const { return seat < start.bots_size() && !start.bots(seat).empty(); }
  // The memory that a match may come to hold, apart from its world and its controllers' metadata.
  int64_t Footprint() const;
  // What the match of this seed has in common with others that are dealt alike, or 0.
  uint64_t DealOf(const Seed& seed) const;
  // All but the id, the time and the result.
  void Describe(v1::Match& match) const;
};

// Never 0. With the creator in it, no player can lock up another's replays by guessing a seed.
uint64_t DealKey(const Seed& seed, const std::string& game, const std::string& creator);

absl::StatusOr<std::shared_ptr<const Fixture>> FixtureOf(const log::v1::Start& start,
                                                         GameCache& games);

// The same fixture with its `bots`, for a match that goes on from its log. They were admitted once,
// so no limit applies.
absl::StatusOr<std::shared_ptr<const Fixture>> WithBots(std::shared_ptr<const Fixture> fixture,
                                                        const GameCache& games);

// Checks all of a request, except that its players exist.
absl::StatusOr<std::shared_ptr<Fixture>> FixtureOf(const v1::CreateMatchesRequest& request,
                                                   const Caller& caller, GameCache& games,
                                                   const Limits& limits);

inline uint32_t CountOf(const v1::CreateMatchesRequest& request) {
  return request.count() == 0 ? 1 : request.count();
}

}  // namespace odeon::hosting
