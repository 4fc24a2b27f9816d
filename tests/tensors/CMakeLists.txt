odeon_test(tensors_test
  SOURCES encoder_test.cc layout_test.cc tensor.cc
  LIBRARIES odeon_tensors odeon_test_table)
