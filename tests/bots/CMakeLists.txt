odeon_test(bots_test
  SOURCES arcade_test.cc built_in_test.cc forward_model_test.cc local_turn_test.cc mcts_test.cc
    server_bot_test.cc skirmisher_test.cc world_games_test.cc
  LIBRARIES odeon_bots odeon_test_table)
