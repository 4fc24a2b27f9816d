#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/catalogue.h"

namespace odeon {

struct CheckOptions {
  int games = 100;
  // No game is begun after this many steps in all. The one under way goes on.
  int64_t steps = 5000;
  // Game number N has the deal of "--seed first_seed+N".
  uint64_t first_seed = 0;
  std::optional<GivenWorld> world;
  std::string world_name;  // As "--world" takes it.
};

// The first thing that was found wrong with a game, and the way there.
struct Flaw {
  std::string check;  // Which one failed, as in "secrecy".
  std::string what;
  std::string game;
  Settings settings;
  std::string world;
  uint64_t seed = 0;
  std::vector<std::string> moves;  // As "game step" takes them.

  // For a shell: the command of `program` that plays the line again.
  std::string Command(std::string_view program) const;
  // All of it, on several lines.
  std::string Text(std::string_view program) const;
};

struct CheckReport {
  int games = 0;
  int64_t steps = 0;
  // Why "mcts" and forward models cannot play it, if so. That is no flaw.
  std::string unsearchable;
  std::optional<Flaw> flaw;
};

// Plays seeded random games, and checks at every step what the engine relies on and cannot enforce.
// Wrong settings give InvalidArgument; a mistake in the declaration is a flaw.
absl::StatusOr<CheckReport> CheckGame(const GameDefinition& game, const Settings& settings = {},
                                      const CheckOptions& options = {});

}  // namespace odeon
