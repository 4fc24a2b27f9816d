add_library(test_certificate STATIC harness/certificate.cc)
target_include_directories(test_certificate PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_certificate PRIVATE odeon_warnings)

# A client that speaks the bare protocol.
add_library(test_client STATIC
  harness/channel.cc harness/client.cc harness/messages.cc harness/metrics_page.cc
  harness/notice_stream.cc harness/play_out.cc)
target_compile_options(test_client PRIVATE -O0)
odeon_precompiled(test_client tests)
target_include_directories(test_client PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_client PUBLIC odeon_proto GTest::gmock PRIVATE gRPC::grpc++ odeon_warnings)

# A server in the test's own process.
add_library(test_server STATIC
  harness/replay_files.cc harness/tapped_store.cc harness/tapped_worlds.cc harness/test_server.cc)
target_compile_options(test_server PRIVATE -O0)
odeon_precompiled(test_server tests)
target_link_libraries(test_server
  PUBLIC test_client odeon_server odeon_test_games
  PRIVATE odeon_warnings)

odeon_test(worlds_service_test
  SOURCES harness/world_calls.cc world_chunks_test.cc world_matches_test.cc world_transfer_test.cc
          worlds_test.cc
  LIBRARIES test_server odeon_replays)

odeon_test(uploads_test
  SOURCES upload_transfer_test.cc uploads_test.cc
  LIBRARIES test_server odeon_replays)

odeon_test(server_bots_test
  SOURCES bots_test.cc
  LIBRARIES test_server)

odeon_test(services_test
  SOURCES
    access_test.cc catalogue_test.cc deals_test.cc disk_test.cc durability_test.cc fork_test.cc
    limits_test.cc search_test.cc steps_again_test.cc terms_test.cc transfer_test.cc
    matches_test.cc metadata_test.cc metrics_test.cc options_test.cc play_test.cc players_test.cc
    refusal_test.cc replays_test.cc secrecy_test.cc steps_test.cc walkthrough_test.cc watch_test.cc
  LIBRARIES test_certificate test_server gRPC::grpc++)
