odeon_layer(sdk PRECOMPILED calls
  SOURCES
    ask_again.cc backoff.cc client.cc connection.cc elastic_pool.cc endpoint.cc environment.cc
    match_messages.cc new_matches.cc
    play_stream.cc remote_seat.cc remote_turn.cc result_feed.cc run.cc seating_plan.cc session.cc
    text.cc tournaments.cc
  PUBLIC odeon_bots
  PRIVATE odeon_proto odeon_stubs absl::flat_hash_map absl::flat_hash_set absl::strings fmt::fmt
          Threads::Threads)
