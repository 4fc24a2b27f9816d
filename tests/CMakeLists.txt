find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

odeon_precompile(tests HEADERS ${messages} <gmock/gmock.h> <gtest/gtest.h>
  LIBRARIES GTest::gmock protobuf::libprotobuf OPTIONS -O0)

# One GoogleTest program. Tests are built unoptimised, which compiles fastest; what they test is not.
function(odeon_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;PROPERTIES")
  add_executable(${name} ${arg_SOURCES})
  target_compile_options(${name} PRIVATE -O0)
  odeon_precompiled(${name} tests)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock_main odeon_warnings)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS ${test_group} ${arg_PROPERTIES})
  add_dependencies(${test_group} ${name})
endfunction()

# `test_group` is both a target that builds these folders' tests and the label that selects them.
function(odeon_test_group test_group)
  add_custom_target(${test_group})
  foreach(folder IN LISTS ARGN)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# ThreadSanitizer misreports a gRPC that was built without it, and so runs the first group alone.
odeon_test_group(tests_without_grpc worlds engine games bots storage runner replays services/http
  services/worlds games/arcade games/arcade/geometry tensors tournaments/pairing
  tournaments/ratings)
odeon_test_group(tests_with_grpc services training tournaments sdk cli package)
add_subdirectory(peers)
add_subdirectory(bench)
