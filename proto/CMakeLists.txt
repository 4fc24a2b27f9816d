set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# Generates `kind` (pb or grpc.pb) of each named file, as a library.
function(odeon_generate target kind)
  set(options --cpp_out=${generated})
  if(kind STREQUAL grpc.pb)
    set(options --grpc_out=${generated} --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
  endif()
  file(GLOB_RECURSE protos CONFIGURE_DEPENDS *.proto)
  set(sources "")
  foreach(name IN LISTS ARGN)
    set(outputs ${generated}/odeon/${name}.${kind}.cc ${generated}/odeon/${name}.${kind}.h)
    add_custom_command(OUTPUT ${outputs} DEPENDS ${protos}
      COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} ${options}
              ${CMAKE_CURRENT_SOURCE_DIR}/odeon/${name}.proto)
    list(APPEND sources ${outputs})
  endforeach()
  odeon_library(${target} ${sources})
  # protoc gives its tables the same names in every file.
  if(kind STREQUAL pb)
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
endfunction()

odeon_generate(odeon_messages pb
  bridge/v1/bridge log/v1/log log/v1/replay_file log/v1/snapshot log/v1/tournament_log node/v1/node
  v1/game v1/game_runner v1/match v1/play v1/players v1/replays v1/tournaments v1/training v1/view
  v1/worlds)
target_link_libraries(odeon_messages PUBLIC protobuf::libprotobuf)

odeon_generate(odeon_stubs grpc.pb
  node/v1/node v1/game_runner v1/players v1/replays v1/tournaments v1/training v1/worlds)
target_link_libraries(odeon_stubs PUBLIC odeon_messages gRPC::grpc++)
# Only glue, and slow to optimise.
target_compile_options(odeon_stubs PRIVATE -O1)

# Between the engine's values and the messages, for both ends of the wire.
odeon_layer(proto PRECOMPILED messages
  SOURCES address.cc compact.cc plain.cc schema_message.cc
  PUBLIC odeon_engine odeon_messages
  PRIVATE absl::strings fmt::fmt)
