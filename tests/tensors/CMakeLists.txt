odeon_test(tensors_test
  SOURCES encoder_test.cc layout_test.cc
  LIBRARIES odeon_tensors odeon_test_table)
