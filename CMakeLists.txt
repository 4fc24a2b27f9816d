cmake_minimum_required(VERSION 3.25)
project(Odeon VERSION 0.1.0 LANGUAGES C CXX)

option(ODEON_TESTS "Build the tests and benchmarks" OFF)
option(ODEON_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

add_subdirectory(worlds)
add_subdirectory(engine)
add_subdirectory(games)
add_subdirectory(proto)

if(ODEON_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
