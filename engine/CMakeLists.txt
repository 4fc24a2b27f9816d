odeon_layer(engine
  SOURCES
    arena_drawing.cc belief.cc board.cc catalogue.cc chance.cc drawing.cc fog.cc game.cc game_builder.cc game_tree.cc
    impact.cc information_state.cc layout.cc metadata.cc move_text.cc nearest.cc notation.cc playout.cc
    schema.cc settings.cc view.cc viewer.cc
    generator.cc happenings.cc map_drawing.cc world_order.cc
    conformance/failure.cc conformance/kit.cc conformance/legality.cc conformance/repeatability.cc
    conformance/secrecy.cc conformance/walk.cc
  PUBLIC odeon_worlds absl::status absl::statusor
  PRIVATE fmt::fmt absl::strings PkgConfig::sodium PkgConfig::xxhash)
