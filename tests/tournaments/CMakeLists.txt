odeon_test(tournaments_test
  SOURCES cup.cc entrants_test.cc fairness_test.cc formats_test.cc plans_test.cc recovery_test.cc
  LIBRARIES test_server odeon_tournaments)
