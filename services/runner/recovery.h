#pragma once

#include <absl/status/status.h>

#include <memory>
#include <span>

#include "odeon/services/runner/game_cache.h"
#include "odeon/services/runner/worker.h"

namespace odeon::hosting {

// Gives the store's live matches and recent requests to the workers, before those run.
//
// A match whose log cannot be replayed is ended as aborted, with its log kept. One whose game is
// unknown is left in the store as it is, for a program that has the game.
absl::Status Recover(Store& store, GameCache& games, int64_t now_unix_ms,
                     std::span<const std::unique_ptr<Worker>> workers);

}  // namespace odeon::hosting
