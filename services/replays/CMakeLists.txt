odeon_layer(replays SOURCES playback.cc replays.cc PUBLIC odeon_runner PRIVATE absl::cord fmt::fmt)
