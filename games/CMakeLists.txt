odeon_layer(games
  SOURCES built_in.cc connect_four.cc goofspiel.cc kuhn_poker.cc tic_tac_toe.cc
  PUBLIC odeon_engine)
