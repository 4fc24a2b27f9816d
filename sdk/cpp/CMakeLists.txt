odeon_layer(sdk PRECOMPILED calls
  SOURCES
    client.cc connection.cc elastic_pool.cc play_stream.cc remote_seat.cc remote_turn.cc
    result_feed.cc run.cc session.cc text.cc
  PUBLIC odeon_bots
  PRIVATE odeon_proto odeon_stubs absl::flat_hash_map absl::flat_hash_set absl::strings fmt::fmt
          Threads::Threads)
