odeon_test(worlds_test SOURCES world_test.cc LIBRARIES odeon_worlds absl::strings)
