add_executable(own_games own_games.cc)
target_compile_options(own_games PRIVATE -O0)
target_link_libraries(own_games PRIVATE odeon_cli odeon_test_games odeon_warnings)

# For any test that runs the real program.
add_library(odeon_program_fixture STATIC process.cc program_fixture.cc)
add_dependencies(odeon_program_fixture odeon own_games)
target_compile_definitions(odeon_program_fixture
  PUBLIC ODEON_PROGRAM="$<TARGET_FILE:odeon>"
  PRIVATE OWN_GAMES_PROGRAM="$<TARGET_FILE:own_games>")
target_compile_options(odeon_program_fixture PRIVATE -O0)
target_include_directories(odeon_program_fixture PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(odeon_program_fixture
  PUBLIC GTest::gmock nlohmann_json::nlohmann_json
  PRIVATE odeon_warnings)

add_executable(fake_engine fake_engine.cc)
target_compile_options(fake_engine PRIVATE -O0)
target_link_libraries(fake_engine PRIVATE odeon_games odeon_warnings)

odeon_test(chess_engines_test
  SOURCES pgn_test.cc uci_test.cc
  LIBRARIES test_client odeon_program_fixture odeon_cli odeon_sdk absl::strings)
add_dependencies(chess_engines_test fake_engine)

odeon_test(world_commands_test SOURCES world_test.cc LIBRARIES odeon_program_fixture)

odeon_test(game_files_test SOURCES game_files_test.cc LIBRARIES odeon_program_fixture)

odeon_test(cli_test
  SOURCES
    command_line_test.cc game_test.cc hosting_test.cc match_test.cc play_test.cc recovery_test.cc
    replay_test.cc serve_test.cc
  LIBRARIES test_certificate test_client odeon_program_fixture odeon_cli odeon_sdk SQLite::SQLite3)

odeon_test(openings_test
  SOURCES opening_book_test.cc pgn_reader_test.cc
  LIBRARIES odeon_cli odeon_games absl::strings)

add_executable(stable_host entrants/stable_host.cc)
target_compile_options(stable_host PRIVATE -O0)
target_link_libraries(stable_host PRIVATE odeon_cli odeon_warnings)

odeon_test(entrants_test
  SOURCES entrants/sandbox_test.cc entrants/stable_test.cc process.cc
  LIBRARIES odeon_cli)
add_dependencies(entrants_test stable_host)
set_source_files_properties(entrants/stable_test.cc PROPERTIES
  COMPILE_DEFINITIONS STABLE_HOST="$<TARGET_FILE:stable_host>")

add_executable(entrant tournaments/entrant.cc)
target_compile_options(entrant PRIVATE -O0)
target_link_libraries(entrant PRIVATE odeon_sdk odeon_warnings)

odeon_test(tournament_commands_test
  SOURCES tournaments/commands_test.cc tournaments/file_test.cc tournaments/organiser_test.cc
  LIBRARIES odeon_program_fixture)
add_dependencies(tournament_commands_test entrant)
target_compile_definitions(tournament_commands_test PRIVATE ENTRANT_PROGRAM="$<TARGET_FILE:entrant>")

odeon_test(tables_test SOURCES tables_test.cc LIBRARIES odeon_cli absl::strings)

odeon_test(rate_test SOURCES rate_test.cc LIBRARIES odeon_program_fixture absl::strings)
