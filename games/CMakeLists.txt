odeon_layer(games
  SOURCES
    built_in.cc connect_four.cc goofspiel.cc kuhn_poker.cc leduc_poker.cc othello.cc tic_tac_toe.cc
    generators.cc
    chess/chess.cc chess/evaluation.cc chess/fen.cc chess/position.cc chess/san.cc
    skirmish/arena.cc skirmish/deeds.cc skirmish/interactable.cc skirmish/skirmish.cc
    skirmish/tuning.cc skirmish/upkeep.cc
    coffee_market/coffee_market.cc coffee_market/district.cc coffee_market/market.cc
    sokoban/level.cc sokoban/made_level.cc sokoban/progress.cc sokoban/sokoban.cc
  PUBLIC odeon_engine
  PRIVATE absl::strings fmt::fmt)
