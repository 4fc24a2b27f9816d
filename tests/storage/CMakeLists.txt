odeon_test(storage_test
  SOURCES journal_test.cc match_id_test.cc postgres_store_test.cc sqlite_store_test.cc
          store_contract.cc store_contract_of_games.cc store_contract_of_history.cc
          store_contract_of_tournaments.cc store_contract_of_worlds.cc
  LIBRARIES odeon_storage SQLiteCpp SQLite::SQLite3 absl::node_hash_map)
