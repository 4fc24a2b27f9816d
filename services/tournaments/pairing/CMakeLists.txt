add_subdirectory(matching)

odeon_layer(pairing
  SOURCES balanced_tables.cc berger.cc bracket.cc ladder.cc later_rounds.cc swiss.cc
  PRIVATE odeon_matching odeon_worlds)
