add_library(odeon_bench_main STATIC program.cc)
target_link_libraries(odeon_bench_main
  PUBLIC fmt::fmt PRIVATE absl::strings absl::synchronization odeon_warnings)

# Builds all that `make bench` and `make soak` run.
add_custom_target(bench_programs)
add_dependencies(bench_programs odeon own_games)

# The program odeon_NAME, from NAME.cc.
function(odeon_bench_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "LIBRARIES")
  add_executable(odeon_${name} ${name}.cc)
  target_link_libraries(odeon_${name} PRIVATE ${arg_LIBRARIES} odeon_bench_main odeon_warnings)
  if(arg_PRECOMPILED)
    odeon_precompiled(odeon_${name} ${arg_PRECOMPILED})
  endif()
  add_dependencies(bench_programs odeon_${name})
endfunction()

odeon_bench_program(arcade_steps LIBRARIES odeon_games)
odeon_bench_program(crowd PRECOMPILED calls LIBRARIES odeon_stubs)
odeon_bench_program(echo PRECOMPILED calls LIBRARIES gRPC::grpc++)
odeon_bench_program(reader PRECOMPILED calls LIBRARIES odeon_stubs)
odeon_bench_program(real_time LIBRARIES odeon_sdk)
odeon_bench_program(skirmish_turns PRECOMPILED messages LIBRARIES odeon_games odeon_runner)
odeon_bench_program(swiss_rounds LIBRARIES odeon_pairing odeon_worlds)
odeon_bench_program(tables PRECOMPILED calls LIBRARIES odeon_stubs)
odeon_bench_program(world_latency LIBRARIES odeon_sdk)
