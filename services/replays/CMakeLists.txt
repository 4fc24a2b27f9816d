odeon_layer(replays PRECOMPILED messages
  SOURCES playback.cc replays.cc sweeper.cc
  PUBLIC odeon_runner
  PRIVATE absl::cord fmt::fmt spdlog::spdlog)
