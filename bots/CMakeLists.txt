odeon_layer(bots
  SOURCES built_in.cc
  PUBLIC odeon_engine
  PRIVATE fmt::fmt)
