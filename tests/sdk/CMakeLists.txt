# The manual's first block of C++ is built as a program of its own.
set(manual ${PROJECT_SOURCE_DIR}/docs/sdk.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "```cpp\n([^`]*)```" _ "${text}")
set(example "${CMAKE_MATCH_1}")
file(CONFIGURE OUTPUT example.cc CONTENT "@example@" @ONLY)
add_executable(sdk_example ${CMAKE_CURRENT_BINARY_DIR}/example.cc)
target_link_libraries(sdk_example PRIVATE odeon_sdk odeon_warnings)

odeon_test(sdk_test
  SOURCES
    ask_again_test.cc
    clock_test.cc example_test.cc failure_test.cc play_test.cc proxy.cc reconnect_test.cc served.cc
    real_time_test.cc tournament_test.cc turn_test.cc uploads_test.cc
  LIBRARIES test_client odeon_sdk odeon_server odeon_test_games)
add_dependencies(sdk_test sdk_example)
target_compile_definitions(sdk_test PRIVATE SDK_EXAMPLE="$<TARGET_FILE:sdk_example>")
