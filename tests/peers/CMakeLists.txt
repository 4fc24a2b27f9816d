add_executable(odeon_random_games random_games.cc)
target_link_libraries(odeon_random_games PRIVATE odeon_games fmt::fmt odeon_warnings)

foreach(case IN ITEMS PythonChess PythonChessUnderFideDraws PythonChessFromAwkwardPositions
                      OpenSpielChess OpenSpielOthers Comparison)
  add_test(NAME Peers.${case}
    COMMAND sh -c "bin=$(.ci/tool tests/bench/requirements.txt) && exec \"$bin/python\" \"$@\"" sh
            -B tests/peers/agreement_test.py ${case}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Peers.${case} PROPERTIES ENVIRONMENT
    "ODEON_PROGRAM=$<TARGET_FILE:odeon>;ODEON_RANDOM_GAMES=$<TARGET_FILE:odeon_random_games>")
endforeach()
