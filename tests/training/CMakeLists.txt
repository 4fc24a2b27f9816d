odeon_test(training_test
  SOURCES ../services/harness/world_calls.cc episodes_test.cc limits_test.cc masks_test.cc
          opponents_test.cc recording_test.cc refusal_test.cc search_test.cc train_stream.cc
          view_check_test.cc
  LIBRARIES test_server odeon_replays odeon_training)
