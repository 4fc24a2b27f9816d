odeon_test(ratings_test
  SOURCES bradley_terry_test.cc coverage_test.cc published_test.cc sprt_test.cc
  LIBRARIES odeon_ratings odeon_worlds absl::strings)
