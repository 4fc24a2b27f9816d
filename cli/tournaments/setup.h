#pragma once

#include <absl/status/status.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "odeon/cli/context.h"
#include "odeon/cli/entrants/stable.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/openings/opening_book.h"
#include "odeon/cli/tournaments/mistakes.h"
#include "odeon/v1/tournaments.pb.h"

namespace odeon::cli {

// All that an organiser has asked for: the server's plan, and what is done on this machine.
struct TournamentSetup {
  // Checks the rest, fills in the plan's game, world and openings, and has the server check the
  // plan. A file of a game or a world is uploaded. It tells any mistakes, and fails.
  absl::Status Settle(Context& context);
  // Once it is settled, and its remote players exist.
  absl::StatusOr<v1::CreateTournamentResponse> Create(Context& context, bool validate_only = false);

  Mistakes mistakes;
  v1::TournamentPlan plan;
  GameChoice game;

  // Openings come from one of these two.
  std::string book;
  std::vector<std::string> written_openings;
  BookOptions book_options;

  // Without tokens and logs. Each has a hosted entrant of its name.
  std::vector<EntrantCommand> commands;
  StableOptions stable;
  std::filesystem::path logs;
  // For a command to connect for the first time.
  std::chrono::microseconds connect_time = std::chrono::minutes(1);
  std::filesystem::path tokens;
};

}  // namespace odeon::cli
