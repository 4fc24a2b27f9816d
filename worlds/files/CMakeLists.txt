odeon_layer(world_files
  SOURCES
    document.cc
    document_json.cc
    document_xml.cc
    edge_list.cc
    edge_row.cc
    graphml.cc
    movingai.cc
    network_builder.cc
    read.cc
    reading.cc
    sokoban.cc
    sokoban_board.cc
    text.cc
    tiled/cells.cc
    tiled/map.cc
    tiled/objects.cc
    tiled/projection.cc
    tiled/properties.cc
    tiled/tilesets.cc
    unpack.cc
  PUBLIC odeon_worlds
  PRIVATE absl::flat_hash_map absl::strings Boost::headers fmt::fmt nlohmann_json::nlohmann_json
    pugixml::pugixml PkgConfig::zstd ZLIB::ZLIB)
