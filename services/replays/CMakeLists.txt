odeon_layer(replays PRECOMPILED messages
  SOURCES exporting.cc file_games.cc file_match.cc file_worlds.cc filter.cc importing.cc
          playback.cc replay_file.cc replays.cc sweeper.cc
  PUBLIC odeon_runner odeon_stored_worlds
  PRIVATE odeon_games absl::cord absl::strings fmt::fmt spdlog::spdlog
          PkgConfig::xxhash PkgConfig::zstd)
