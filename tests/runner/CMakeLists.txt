add_library(odeon_simulation STATIC
  simulation/audit.cc simulation/bot.cc simulation/memory_disk.cc simulation/scenario.cc
  simulation/simulated_server.cc)
odeon_precompiled(odeon_simulation messages)
target_link_libraries(odeon_simulation
  PUBLIC odeon_replays odeon_test_games
  PRIVATE fmt::fmt odeon_warnings)

add_executable(odeon_simulator simulation/simulator.cc)
target_link_libraries(odeon_simulator PRIVATE odeon_simulation fmt::fmt odeon_warnings)

odeon_test(runner_test
  SOURCES
    ../services/harness/messages.cc flaky_file_system.cc rig.cc
    bots_test.cc clock_test.cc open_seats_test.cc real_time_test.cc simulation_test.cc threads_test.cc
    adjudication_test.cc booking_test.cc session_test.cc world_loads_test.cc
  LIBRARIES odeon_simulation odeon_players SQLite::SQLite3)
