odeon_layer(http
  SOURCES http_listener.cc
  PUBLIC absl::status absl::statusor
  PRIVATE absl::strings Boost::headers Threads::Threads)
target_compile_definitions(odeon_http PRIVATE BOOST_ASIO_NO_DEPRECATED)
