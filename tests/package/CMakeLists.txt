# Here the examples get this build's warnings, and a place among the files that clang-tidy reads.
file(GLOB example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/*.cc)
set_source_files_properties(${example_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(example_objects OBJECT ${example_sources})
target_compile_options(example_objects PRIVATE -O0)
target_link_libraries(example_objects
  PRIVATE Odeon::game Odeon::client Odeon::main GTest::gtest odeon_warnings)

# The examples would not link with libraries that were built for a sanitizer.
if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
  return()
endif()

# Its paths are the same in every run, so that ccache serves all but the first.
set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch)
find_package(Git REQUIRED)
configure_file(tools.cmake.in tools.cmake @ONLY)

# A test that is a script of this folder. Further arguments are its properties.
function(odeon_script_test name script)
  add_test(NAME Package.${name}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
            -DSCRATCH=${scratch} -DTOOLS=${CMAKE_CURRENT_BINARY_DIR}/tools.cmake
            -DGIT=${GIT_EXECUTABLE} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
  set_tests_properties(Package.${name} PROPERTIES LABELS ${test_group} ${ARGN})
endfunction()

odeon_script_test(InstallsAndCanBeMoved install FIXTURES_SETUP installed)
odeon_script_test(SaysWhyItIsNotFound not_found FIXTURES_REQUIRED installed)
odeon_script_test(BuildsTheGame build_game FIXTURES_REQUIRED installed FIXTURES_SETUP examples)
odeon_script_test(BuildsTheBot build_bot FIXTURES_REQUIRED installed FIXTURES_SETUP examples)
odeon_script_test(BuildsTheBotByFetchContent fetch_bot
  FIXTURES_SETUP examples PROCESSORS 2 TIMEOUT 1800)
odeon_script_test(LeavesAParentProjectAlone parent)

odeon_test(examples_test
  SOURCES examples_test.cc
  LIBRARIES odeon_program_fixture
  PROPERTIES FIXTURES_REQUIRED examples)
target_compile_definitions(examples_test PRIVATE SCRATCH="${scratch}")
