add_library(odeon_test_games STATIC hidden_games.cc open_games.cc test_games.cc)
target_include_directories(odeon_test_games PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(odeon_test_games PRIVATE -O1)
target_link_libraries(odeon_test_games PUBLIC odeon_games PRIVATE odeon_warnings)
