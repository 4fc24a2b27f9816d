add_executable(odeon_echo echo.cc)
target_link_libraries(odeon_echo PRIVATE gRPC::grpc++ absl::strings odeon_warnings)
