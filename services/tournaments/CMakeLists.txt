# Knows no gRPC.
odeon_layer(tournaments PRECOMPILED messages
  SOURCES arbiter.cc audience.cc bookings.cc chronicle.cc director.cc dispatcher.cc ledger.cc
          office.cc plan_check.cc registry.cc scoring.cc standings.cc tally.cc terms.cc
          formats/cycles.cc formats/format.cc formats/knockout.cc formats/ladder.cc formats/swiss.cc
  PUBLIC odeon_pairing odeon_players odeon_ratings odeon_runner
  PRIVATE absl::strings fmt::fmt spdlog::spdlog PkgConfig::sodium)
