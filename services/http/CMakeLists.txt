odeon_layer(http
  SOURCES answers.cc http_listener.cc own_site.cc socket_connection.cc
  PUBLIC absl::status absl::statusor
  PRIVATE odeon_proto absl::strings Boost::headers OpenSSL::SSL Threads::Threads)
target_compile_definitions(odeon_http PRIVATE BOOST_ASIO_NO_DEPRECATED)
# Beast is slow to optimise, and the time of a request goes to the system.
target_compile_options(odeon_http PRIVATE $<$<CONFIG:Release>:-O1>)
