odeon_layer(server PRECOMPILED calls
  SOURCES game_runner_service.cc open_streams.cc play_stream.cc replays_service.cc server.cc
  PUBLIC odeon_engine odeon_storage
  PRIVATE odeon_http odeon_replays odeon_runner odeon_stubs gRPC::grpc++_reflection fmt::fmt)
