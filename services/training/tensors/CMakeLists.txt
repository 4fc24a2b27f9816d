odeon_layer(tensors PRECOMPILED messages
  SOURCES encoder.cc layout.cc map.cc picks.cc placement.cc
  PUBLIC odeon_engine odeon_messages
  PRIVATE absl::strings fmt::fmt)
