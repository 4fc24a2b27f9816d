# Configures a project that adds all of Odeon as a subdirectory, and reads what it would run.
include(${CMAKE_CURRENT_LIST_DIR}/project.cmake)

configure(${CMAKE_CURRENT_LIST_DIR}/parent parent -DODEON_SOURCE=${SOURCE} -DODEON_TESTS=ON
          -DODEON_WERROR=ON -UCMAKE_CXX_COMPILER_LAUNCHER -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS=)

# Sets `commands` to the list of those that building `target` takes.
function(read_commands target)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${SCRATCH}/parent -- -t commands ${target}
    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" lines "${text}")
  set(commands "${lines}" PARENT_SCOPE)
endfunction()

function(expect_some pattern)
  list(FILTER commands INCLUDE REGEX "${pattern}")
  if(NOT commands)
    message(FATAL_ERROR "No command matches \"${pattern}\".")
  endif()
endfunction()

function(expect_none pattern)
  list(FILTER commands INCLUDE REGEX "${pattern}")
  if(commands)
    list(GET commands 0 first)
    message(FATAL_ERROR "A command matches \"${pattern}\": ${first}")
  endif()
endfunction()

read_commands(all)
expect_some("libodeon_engine")
expect_none("odeon_(bots|proto|sdk|cli)|precompiled_|_test\\.dir")
expect_none("CCACHE_|-fuse-ld")
list(FILTER commands INCLUDE REGEX " -o CMakeFiles/rules\\.dir/")
expect_some("\\+\\+20")
expect_none(" -W")

read_commands(program)
expect_some("libodeon_cli")
read_commands(bot)
expect_some("libodeon_sdk")
expect_none("odeon_(server|cli)")

foreach(unwanted odeon/tests compile_commands.json)
  if(EXISTS ${SCRATCH}/parent/${unwanted})
    message(FATAL_ERROR "The parent's build has ${unwanted}.")
  endif()
endforeach()
