odeon_test(pairing_test
  SOURCES ladder_test.cc schedules_test.cc swiss_test.cc
  LIBRARIES odeon_pairing odeon_worlds absl::strings)
