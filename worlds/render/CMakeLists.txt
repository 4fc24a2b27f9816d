odeon_layer(world_render
  SOURCES canvas.cc grid_colours.cc grid_picture.cc network_layout.cc network_picture.cc png.cc
          projection.cc
  PUBLIC odeon_worlds
  PRIVATE absl::strings PkgConfig::png)
