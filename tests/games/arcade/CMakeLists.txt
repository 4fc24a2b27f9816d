odeon_test(arcade_test
  SOURCES
    activator_test.cc arena.cc collision_test.cc course_test.cc drawing_test.cc formula_test.cc
    mistake_test.cc motion_test.cc rule_test.cc trigger_test.cc world_test.cc
  LIBRARIES odeon_test_table absl::strings fmt::fmt)

add_executable(odeon_arcade_reference reference.cc)
target_compile_options(odeon_arcade_reference PRIVATE -O0)
target_link_libraries(odeon_arcade_reference PRIVATE odeon_games absl::strings fmt::fmt odeon_warnings)

# Both documents are that program's output, from the table that the reader follows.
foreach(page IN ITEMS arcade-reference.md arcade.schema.json)
  add_test(NAME ArcadeDocs.${page}
    COMMAND sh -c "\"$0\" ${page} | diff docs/${page} -" $<TARGET_FILE:odeon_arcade_reference>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_test(NAME ArcadeDocs.SchemaSuitsAValidator
  COMMAND sh -c "bin=$(.ci/tool tests/bench/requirements.txt) && exec \"$bin/python\" \"$@\"" sh
          -B tests/games/arcade/schema_test.py
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
