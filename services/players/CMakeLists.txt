odeon_layer(players PRECOMPILED messages
  SOURCES players.cc tokens.cc
  PUBLIC odeon_runner
  PRIVATE absl::strings fmt::fmt PkgConfig::sodium)
