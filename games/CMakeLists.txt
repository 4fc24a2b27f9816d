# The arcade games go into the program as text.
set(texts "")
foreach(name asteroids breakout invaders kaboom maze_chase orbital pong)
  file(READ arcade/games/${name}.json text)
  string(APPEND texts "R\"json(${text})json\",\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS arcade/games/${name}.json)
endforeach()
configure_file(arcade/built_in.cc.in arcade_built_in.cc @ONLY)

# Each has the folder's names to itself, and is rebuilt alone.
set(small_games
  connect_four.cc goofspiel.cc kuhn_poker.cc leduc_poker.cc othello.cc tic_tac_toe.cc)
set_source_files_properties(${small_games} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

odeon_layer(games
  SOURCES
    built_in.cc generators.cc ${small_games}
    chess/chess.cc chess/evaluation.cc chess/fen.cc chess/position.cc chess/san.cc
    skirmish/arena.cc skirmish/deeds.cc skirmish/interactable.cc skirmish/skirmish.cc
    skirmish/tuning.cc skirmish/upkeep.cc
    coffee_market/coffee_market.cc coffee_market/district.cc coffee_market/market.cc
    sokoban/level.cc sokoban/made_level.cc sokoban/progress.cc sokoban/sokoban.cc
    arcade/game_file.cc ${CMAKE_CURRENT_BINARY_DIR}/arcade_built_in.cc
    arcade/file/grammar.cc arcade/file/json_text.cc arcade/file/plan.cc arcade/file/read_activator.cc
    arcade/file/read_component.cc arcade/file/read_game.cc arcade/file/read_look.cc
    arcade/file/read_objects.cc arcade/file/read_quantity.cc arcade/file/read_rule.cc
    arcade/file/schema.cc arcade/file/scope.cc arcade/file/value.cc
    arcade/play/activate.cc arcade/play/course.cc arcade/play/declare.cc arcade/play/evaluate.cc
    arcade/play/finder.cc arcade/play/join.cc arcade/play/physics.cc arcade/play/setup.cc
    arcade/play/spawn.cc arcade/play/stage.cc arcade/play/steer.cc arcade/play/trigger.cc
    arcade/play/walk.cc
  PUBLIC odeon_engine
  PRIVATE absl::flat_hash_set absl::inlined_vector absl::strings fmt::fmt nlohmann_json::nlohmann_json
          odeon_arcade_geometry PkgConfig::xxhash)
