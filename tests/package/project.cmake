# How the scripts of this folder configure and build a project, as a user would.
cmake_minimum_required(VERSION 3.25)

# Options that stand for a machine with only what a bot needs.
set(without_server_libraries Boost CLI11 pugixml spdlog SQLite3 SQLiteCpp)
list(TRANSFORM without_server_libraries REPLACE "(.+)" "-DCMAKE_DISABLE_FIND_PACKAGE_\\1=ON")

function(run)
  execute_process(COMMAND ${ARGV} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Configures `source` anew in SCRATCH/`name`. Further arguments are options.
function(configure source name)
  file(REMOVE_RECURSE ${SCRATCH}/${name})
  run(${CMAKE_COMMAND} -S ${source} -B ${SCRATCH}/${name} -G Ninja -C ${TOOLS}
      --no-warn-unused-cli ${ARGN})
endfunction()

function(build name)
  run(${CMAKE_COMMAND} --build ${SCRATCH}/${name} --parallel 2)
endfunction()
