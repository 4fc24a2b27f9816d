add_library(world_writers STATIC random_file.cc random_tiled.cc)
target_compile_options(world_writers PRIVATE -O0)
target_include_directories(world_writers PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(world_writers
  PUBLIC odeon_world_files fmt::fmt
  PRIVATE absl::strings PkgConfig::zstd ZLIB::ZLIB odeon_warnings)

odeon_test(world_files_test
  SOURCES
    limits_test.cc
    network_test.cc
    property_test.cc
    published_test.cc
    reader_fuzzer.cc
    text_grid_test.cc
    tiled_test.cc
  LIBRARIES world_writers absl::strings)

if(ODEON_FUZZ)
  add_executable(odeon_world_fuzzer reader_fuzzer.cc)
  target_include_directories(odeon_world_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(odeon_world_fuzzer PRIVATE odeon_world_files -fsanitize=fuzzer)
endif()
add_executable(odeon_world_corpus corpus.cc)
target_link_libraries(odeon_world_corpus PRIVATE world_writers odeon_warnings)
