add_executable(odeon_echo echo.cc)
target_link_libraries(odeon_echo PRIVATE gRPC::grpc++ absl::strings odeon_warnings)

add_executable(odeon_crowd crowd.cc)
odeon_precompiled(odeon_crowd calls)
target_link_libraries(odeon_crowd PRIVATE odeon_stubs fmt::fmt odeon_warnings)

add_executable(odeon_reader reader.cc)
odeon_precompiled(odeon_reader calls)
target_link_libraries(odeon_reader PRIVATE odeon_stubs odeon_warnings)

add_executable(odeon_skirmish_turns skirmish_turns.cc)
odeon_precompiled(odeon_skirmish_turns messages)
target_link_libraries(odeon_skirmish_turns PRIVATE odeon_games odeon_runner fmt::fmt odeon_warnings)

add_executable(odeon_world_latency world_latency.cc)
target_link_libraries(odeon_world_latency PRIVATE odeon_sdk fmt::fmt odeon_warnings)

add_executable(odeon_real_time real_time.cc)
target_link_libraries(odeon_real_time PRIVATE odeon_sdk fmt::fmt odeon_warnings)

add_executable(odeon_arcade_steps arcade_steps.cc)
target_link_libraries(odeon_arcade_steps PRIVATE odeon_games fmt::fmt odeon_warnings)

add_executable(odeon_swiss_rounds swiss_rounds.cc)
target_link_libraries(odeon_swiss_rounds PRIVATE odeon_pairing odeon_worlds fmt::fmt odeon_warnings)
