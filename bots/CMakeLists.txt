odeon_layer(bots
  SOURCES bot_spec.cc built_in.cc forward_model.cc local_turn.cc mcts.cc server_bot.cc towards.cc tree_search.cc
    scripted.cc scripted_arcade.cc scripted_skirmisher.cc scripted_trader.cc sprites.cc
  PUBLIC odeon_engine odeon_games
  PRIVATE absl::strings fmt::fmt)
