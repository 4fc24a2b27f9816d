odeon_test(services_test
  SOURCES
    harness/channel.cc harness/client.cc harness/messages.cc harness/metrics_page.cc
    harness/notice_stream.cc harness/play_out.cc harness/tapped_store.cc harness/test_server.cc
    catalogue_test.cc durability_test.cc matches_test.cc metadata_test.cc metrics_test.cc
    options_test.cc play_test.cc refusal_test.cc replays_test.cc secrecy_test.cc steps_test.cc
    walkthrough_test.cc
  LIBRARIES odeon_proto odeon_server odeon_test_games gRPC::grpc++)
