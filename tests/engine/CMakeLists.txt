odeon_test(engine_test
  SOURCES chance_test.cc rules_test.cc text_test.cc
  LIBRARIES odeon_test_table)
