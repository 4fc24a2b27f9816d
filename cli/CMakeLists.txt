odeon_layer(cli PRECOMPILED messages
  SOURCES
    bot_choice.cc bot_matches.cc child_process.cc clock_flags.cc command_line.cc commands.cc
    context.cc data_folder.cc destination.cc filter_flags.cc folder_server.cc game_choice.cc
    game_file.cc input_file.cc interruption.cc json.cc json_log.cc keyboard.cc layout.cc
    limit_flags.cc line_of_play.cc machine.cc main.cc match_report.cc move_entry.cc output.cc
    parameters.cc person.cc printable.cc progress.cc quantities.cc real_number.cc remote.cc
    replay_source.cc results_table.cc scoreboard.cc settings.cc sights.cc spawning.cc sprt_report.cc
    step_report.cc text_lines.cc toml_value.cc usage.cc world_choice.cc world_report.cc
    commands/backup.cc commands/bot.cc commands/completion.cc commands/duel.cc commands/game_add.cc
    commands/game_check.cc commands/game_list.cc commands/game_perft.cc commands/game_playouts.cc
    commands/game_schema.cc commands/game_show.cc commands/game_source.cc commands/game_step.cc
    commands/live_abort.cc commands/live_create.cc commands/live_list.cc commands/live_watch.cc
    commands/match.cc commands/play.cc commands/player.cc commands/rate.cc commands/replay_delete.cc
    commands/replay_export.cc commands/replay_fork.cc commands/replay_import.cc
    commands/replay_list.cc commands/replay_show.cc commands/replay_verify.cc commands/serve.cc
    commands/sprt.cc commands/store_copy.cc commands/tournament_control.cc
    commands/tournament_entrant.cc commands/tournament_export.cc commands/tournament_run.cc
    commands/tournament_show.cc commands/world_add.cc commands/world_delete.cc
    commands/world_download.cc commands/world_generate.cc commands/world_generators.cc
    commands/world_list.cc commands/world_path.cc commands/world_render.cc commands/world_show.cc
    demo/demonstration.cc demo/steward.cc
    entrants/entrant_log.cc entrants/entrant_process.cc entrants/file_access.cc entrants/launch.cc
    entrants/sandbox.cc entrants/stable.cc
    openings/book_entry.cc openings/opening_book.cc openings/opening_check.cc
    pgn/chess_move.cc pgn/pgn_game.cc pgn/pgn_reader.cc pgn/pgn_text.cc
    results/rating_warnings.cc results/result_sums.cc results/result_text.cc results/results_file.cc
    tables/csv_records.cc tables/csv_writer.cc tables/table_header.cc tables/table_reader.cc
    tournaments/clocks.cc tournaments/cross_table.cc tournaments/exports.cc tournaments/following.cc
    tournaments/hosted_entrants.cc tournaments/lineup.cc tournaments/live_table.cc
    tournaments/mistakes.cc tournaments/roster.cc tournaments/section.cc tournaments/setup.cc
    tournaments/standings.cc tournaments/tokens.cc tournaments/tournament_file.cc
    uci/engine.cc uci/engine_controller.cc uci/engine_pool.cc uci/game_history.cc uci/messages.cc
    uci/search_limits.cc uci/uci_bot.cc
  PUBLIC odeon_engine
  PRIVATE odeon_games odeon_proto odeon_replays odeon_sdk odeon_server odeon_storage odeon_stubs
          odeon_ratings odeon_stored_worlds
          absl::strings absl::synchronization absl::time Odeon::libcsv
          CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog Threads::Threads
          tomlplusplus::tomlplusplus)
set_source_files_properties(command_line.cc PROPERTIES
  COMPILE_DEFINITIONS ODEON_VERSION="${PROJECT_VERSION}")
# CLI11 runs once, and is slow to optimise. Clang wants the level of its precompiled headers.
set_source_files_properties(parameters.cc PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-O1>)

add_executable(odeon odeon.cc)
target_link_libraries(odeon PRIVATE odeon_cli odeon_warnings)
set_target_properties(odeon PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
