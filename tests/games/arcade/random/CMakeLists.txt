odeon_test(arcade_random_test
  SOURCES limits_test.cc random_file.cc random_files_test.cc random_quantity.cc slips.cc trial.cc
  LIBRARIES odeon_games absl::strings fmt::fmt)
