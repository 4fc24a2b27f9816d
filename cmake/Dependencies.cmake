# The libraries that each of `odeon_components` adds. The build and the installed package both read
# this file, and each defines the three macros to fail in its own way.

odeon_find_package(Threads)
odeon_find_package(PkgConfig)
odeon_find_package(absl CONFIG)
odeon_find_package(fmt CONFIG)
odeon_find_module(sodium libsodium)
odeon_find_module(xxhash libxxhash)

if(client IN_LIST odeon_components)
  # Debian ships no CMake configuration for protobuf; current releases work only through theirs.
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    odeon_find_package(Protobuf MODULE)
  endif()
  odeon_find_package(gRPC CONFIG)
  odeon_find_package(nlohmann_json CONFIG)
endif()

if(main IN_LIST odeon_components)
  odeon_find_package(Boost 1.81 CONFIG)
  odeon_find_package(CLI11 CONFIG)
  odeon_find_package(pugixml CONFIG)
  odeon_find_package(spdlog CONFIG)
  odeon_find_package(SQLite3)
  odeon_find_package(SQLiteCpp CONFIG)
  odeon_find_package(tomlplusplus CONFIG)
  odeon_find_package(ZLIB)
  odeon_find_library(libcsv csv)
  odeon_find_module(png libpng)
  odeon_find_module(prometheus prometheus-cpp-core)
  odeon_find_module(zstd libzstd)
endif()
