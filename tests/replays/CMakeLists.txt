add_library(replay_readers STATIC random_match.cc reader_fuzzer.cc)
odeon_precompiled(replay_readers messages)
target_link_libraries(replay_readers PUBLIC odeon_replays odeon_test_games PRIVATE odeon_warnings)

odeon_test(replays_test
  SOURCES file_test.cc log_test.cc
  LIBRARIES replay_readers absl::strings)

if(ODEON_FUZZ)
  add_executable(odeon_fuzzer reader_fuzzer.cc)
  target_link_libraries(odeon_fuzzer PRIVATE odeon_replays odeon_test_games -fsanitize=fuzzer)
endif()
add_executable(odeon_corpus corpus.cc)
target_link_libraries(odeon_corpus PRIVATE replay_readers odeon_warnings)
