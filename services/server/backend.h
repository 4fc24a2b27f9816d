#pragma once

#include <chrono>
#include <filesystem>

#include "odeon/services/players/players.h"
#include "odeon/services/replays/replays.h"
#include "odeon/services/runner/runner.h"
#include "odeon/services/server/alarms.h"
#include "odeon/services/server/gate.h"
#include "odeon/services/server/open_streams.h"

namespace odeon::tournaments {
class Organiser;
}  // namespace odeon::tournaments

namespace odeon::training {
struct Grounds;
}  // namespace odeon::training

namespace odeon::hosting {

class GameLibrary;
struct WorldWorks;

// What stands behind the gRPC services.
struct Backend {
  const Limits& limits;
  Metrics& metrics;
  GameCache& games;
  GameLibrary& game_library;
  TaskPool& pool;
  TaskPool& upload_pool;  // For reading games' files. It yields to the threads that play.
  Host& runner;
  Replays& replays;
  WorldWorks& world_works;
  const training::Grounds& training;
  tournaments::Organiser& tournaments;
  TaskPool& tournament_pool;
  Players& players;
  Gate& gate;
  OpenStreams& streams;
  Alarms& alarms;
  std::chrono::milliseconds reading_patience;
  Store& store;
  std::filesystem::path spool_folder;  // For files that are being uploaded.
};

}  // namespace odeon::hosting
