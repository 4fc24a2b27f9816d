find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

odeon_precompile(tests HEADERS ${messages} <gmock/gmock.h> <gtest/gtest.h>
  LIBRARIES GTest::gmock protobuf::libprotobuf OPTIONS -O0)

# One GoogleTest program. Tests are built unoptimised, which compiles fastest; what they test is not.
function(odeon_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_compile_options(${name} PRIVATE -O0)
  odeon_precompiled(${name} tests)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock_main odeon_warnings)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_subdirectory(worlds)
add_subdirectory(engine)
add_subdirectory(games)
add_subdirectory(bots)
add_subdirectory(storage)
add_subdirectory(runner)
add_subdirectory(replays)
add_subdirectory(services)
add_subdirectory(services/http)
add_subdirectory(sdk)
add_subdirectory(cli)
add_subdirectory(bench)
