odeon_layer(replays PRECOMPILED messages
  SOURCES playback.cc replays.cc
  PUBLIC odeon_runner
  PRIVATE absl::cord fmt::fmt)
