#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "odeon/log/v1/replay_file.pb.h"
#include "odeon/services/runner/replayer.h"

namespace odeon::hosting {

// The test games, built once.
GameCache& TestGameCache();

// A match of any game, with moves, times and notes that the seed decides. Every fourth seed may
// forfeit.
struct RandomMatch {
  RandomMatch(const std::string& game, uint64_t seed, const Settings& settings = {});

  // As a replay file's only page holds it.
  log::v1::Page Page() const;

  log::v1::Log log;
  v1::Match summary;
};

// Those whose moves are listed.
std::vector<std::string> ListedGames();

// A log of that one entry.
std::string BytesOf(const log::v1::Entry& entry);

}  // namespace odeon::hosting
