add_library(odeon_test_games STATIC hidden_games.cc open_games.cc test_games.cc)
target_include_directories(odeon_test_games PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(odeon_test_games PRIVATE -O1)
target_link_libraries(odeon_test_games PUBLIC odeon_games PRIVATE odeon_warnings)

add_library(odeon_test_table STATIC table.cc)
target_compile_options(odeon_test_table PRIVATE -O1)
target_link_libraries(odeon_test_table PUBLIC odeon_test_games PRIVATE odeon_warnings)

odeon_test(games_test
  SOURCES conformance_test.cc known_values_test.cc play_test.cc secrets_test.cc
  LIBRARIES odeon_test_table odeon_proto absl::strings Threads::Threads)
