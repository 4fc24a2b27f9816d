odeon_layer(server PRECOMPILED calls
  SOURCES alarms.cc bridge.cc bridged_call.cc calls.cc game_runner_service.cc gate.cc
          grpc_listener.cc open_streams.cc play_stream.cc players_service.cc replay_stream.cc
          replays_service.cc server.cc tournaments_service.cc training_service.cc transfers.cc
          venue.cc watch_stream.cc world_streams.cc worlds_service.cc
  PUBLIC odeon_engine odeon_players odeon_runner odeon_storage
  PRIVATE odeon_cluster odeon_http odeon_page odeon_replays odeon_stored_worlds odeon_stubs odeon_tournaments
          odeon_training absl::strings gRPC::grpc++_reflection fmt::fmt)
