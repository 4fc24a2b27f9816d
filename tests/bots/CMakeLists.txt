odeon_test(bots_test SOURCES built_in_test.cc LIBRARIES odeon_bots odeon_test_games)
