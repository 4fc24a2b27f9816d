odeon_test(http_test SOURCES http_listener_test.cc LIBRARIES odeon_http)
