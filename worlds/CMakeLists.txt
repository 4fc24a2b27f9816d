odeon_layer(worlds
  SOURCES
    encoding.cc
    generators/economy.cc
    generators/maze.cc
    generators/network.cc
    generators/obstacles.cc
    generators/planet.cc
    generators/sizes.cc
    neighbours.cc
    outline.cc
    paths.cc
    world.cc
  PRIVATE fmt::fmt PkgConfig::sodium)
