odeon_layer(cluster PRECOMPILED calls
  SOURCES guests.cc hall.cc identity.cc leg.cc links.cc match_router.cc node.cc play_route.cc
          stage.cc ticker.cc tournament_router.cc
  PUBLIC odeon_runner odeon_storage odeon_tournaments
  PRIVATE odeon_stubs fmt::fmt OpenSSL::Crypto spdlog::spdlog)
