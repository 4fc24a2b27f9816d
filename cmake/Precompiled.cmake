# Parsing the same library headers again is half of a build, so they are precompiled, in sets.
# Source files still include what they use: clang-tidy reads them without these.
set(standard
  <algorithm> <array> <atomic> <chrono> <condition_variable> <deque> <filesystem> <functional> <map>
  <memory> <mutex> <optional> <set> <span> <string> <thread> <variant> <vector>
  <absl/container/flat_hash_map.h> <absl/status/statusor.h>)
set(messages ${standard}
  <google/protobuf/duration.pb.h> <google/protobuf/generated_enum_reflection.h>
  <google/protobuf/map_entry.h> <google/protobuf/map_field_inl.h> <google/protobuf/timestamp.pb.h>)
if(Protobuf_VERSION VERSION_GREATER_EQUAL 4)
  list(TRANSFORM messages REPLACE map_field_inl map_field)
endif()
set(calls ${messages}
  <grpcpp/grpcpp.h> <grpcpp/generic/async_generic_service.h> <grpcpp/support/async_stream.h>
  <grpcpp/support/async_unary_call.h> <grpcpp/support/client_callback.h>
  <grpcpp/support/method_handler.h> <grpcpp/support/server_callback.h>)

# Declares the set `name`. A target with the same optimisation takes it by odeon_precompiled.
function(odeon_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES;OPTIONS")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cc CONTENT "")
  add_library(precompiled_${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cc)
  target_compile_options(precompiled_${name} PRIVATE -pthread ${arg_OPTIONS})
  target_link_libraries(precompiled_${name} PRIVATE ${arg_LIBRARIES} absl::statusor)
  target_precompile_headers(precompiled_${name} PRIVATE ${arg_HEADERS})
endfunction()

function(odeon_precompiled target name)
  # Some libraries bring this flag, and it must be the same on both sides.
  target_compile_options(${target} PRIVATE -pthread)
  target_precompile_headers(${target} REUSE_FROM precompiled_${name})
endfunction()

odeon_precompile(messages HEADERS ${messages} LIBRARIES protobuf::libprotobuf)
odeon_precompile(calls HEADERS ${calls} LIBRARIES protobuf::libprotobuf gRPC::grpc++)
