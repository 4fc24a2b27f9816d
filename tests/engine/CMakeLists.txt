odeon_test(engine_test
  SOURCES chance_test.cc rules_test.cc text_test.cc
  LIBRARIES odeon_test_table)

add_library(compile_errors OBJECT compile_errors.cc)
target_link_libraries(compile_errors PRIVATE odeon_engine odeon_warnings)

function(odeon_compile_error name macro message)
  add_test(NAME CompileErrors.${name} COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -D${macro}
            "-I$<JOIN:$<TARGET_PROPERTY:compile_errors,INCLUDE_DIRECTORIES>,;-I>"
            ${CMAKE_CURRENT_SOURCE_DIR}/compile_errors.cc)
  set_tests_properties(CompileErrors.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "static assertion failed[^\n]*${message}")
endfunction()

odeon_compile_error(AnAttributeNeedsAnAudience NO_AUDIENCE "needs an audience")
odeon_compile_error(AnArrayNeedsAnAudience ARRAY_WITHOUT_AUDIENCE "needs an audience")
odeon_compile_error(TheSceneHasNoOwner OWNER_OF_THE_SCENE "only an actor's attribute has an owner")
odeon_compile_error(AConstraintTakesTheActor WRONG_CONSTRAINT "When takes a function")
odeon_compile_error(AChoicesTestTakesTheActor WRONG_TEST "Choose takes a function")
odeon_compile_error(AnImpactTakesEachChoice WRONG_IMPACT "Then takes functions")
