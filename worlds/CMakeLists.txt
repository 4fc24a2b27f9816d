odeon_layer(worlds SOURCES world.cc PRIVATE PkgConfig::sodium)
