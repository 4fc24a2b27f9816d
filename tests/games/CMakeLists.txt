add_library(odeon_test_games STATIC broken_games.cc hidden_games.cc open_games.cc test_games.cc)
target_include_directories(odeon_test_games PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(odeon_test_games PRIVATE -O1)
target_link_libraries(odeon_test_games PUBLIC odeon_games PRIVATE odeon_warnings)

add_library(odeon_test_table STATIC signature.cc table.cc)
target_compile_options(odeon_test_table PRIVATE -O1)
target_link_libraries(odeon_test_table PUBLIC odeon_test_games PRIVATE odeon_warnings)

odeon_test(games_test
  SOURCES chess_test.cc conformance_test.cc kit_test.cc known_values_test.cc play_test.cc secrets_test.cc
    skirmish_map_test.cc skirmish_turn_test.cc
  LIBRARIES odeon_test_table odeon_proto absl::strings Threads::Threads)

odeon_test(world_games_test
  SOURCES coffee_market_test.cc generators_test.cc sokoban_test.cc
  LIBRARIES odeon_test_table odeon_world_files absl::strings)

add_executable(odeon_signatures signatures.cc)
target_link_libraries(odeon_signatures PRIVATE odeon_test_table odeon_warnings)

# The same program is built again by the other compiler, in a build of its own.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  set(others clang++-22 clang++)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    set(others g++)
  endif()
  find_program(ODEON_OTHER_COMPILER NAMES ${others} REQUIRED)
  include(ExternalProject)
  ExternalProject_Add(other_signatures
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/other
    CMAKE_ARGS --log-level=WARNING -DCMAKE_CXX_COMPILER=${ODEON_OTHER_COMPILER} -DODEON_TESTS=ON
               -DCMAKE_BUILD_TYPE=None -DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --parallel 2 --target odeon_signatures
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
  add_test(NAME Signatures.AgreeUnderGccAndClang
    COMMAND ${CMAKE_COMMAND} -DOURS=$<TARGET_FILE:odeon_signatures>
            -DTHEIRS=${CMAKE_CURRENT_BINARY_DIR}/other/tests/games/odeon_signatures
            -P ${CMAKE_CURRENT_SOURCE_DIR}/compare_signatures.cmake)
endif()

add_subdirectory(arcade/random)
