odeon_layer(worlds
  SOURCES
    encoding.cc
    outline.cc
    world.cc
  PRIVATE fmt::fmt PkgConfig::sodium)
