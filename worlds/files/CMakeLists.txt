odeon_layer(world_files
  SOURCES
    edge_list.cc
    edge_row.cc
    movingai.cc
    network_builder.cc
    read.cc
    reading.cc
    sokoban.cc
    sokoban_board.cc
    text.cc
    unpack.cc
  PUBLIC odeon_worlds
  PRIVATE absl::flat_hash_map absl::strings fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml
    PkgConfig::zstd ZLIB::ZLIB)
