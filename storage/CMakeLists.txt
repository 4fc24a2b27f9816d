odeon_layer(storage
  SOURCES
    journal.cc match_id.cc store.cc
    postgres/connection.cc postgres/copying.cc postgres/database.cc postgres/games.cc
    postgres/lease.cc postgres/postgres_store.cc postgres/recovery.cc postgres/schema.cc
    postgres/shards.cc postgres/tournaments.cc postgres/worlds.cc postgres/writing.cc
    sqlite/backup.cc sqlite/connection.cc sqlite/deleting.cc sqlite/games.cc sqlite/reader_pool.cc
    sqlite/reading.cc sqlite/schema.cc sqlite/sqlite_store.cc sqlite/tags.cc
    sqlite/tournaments.cc sqlite/worlds.cc sqlite/writing.cc
  PUBLIC absl::flat_hash_map absl::status absl::statusor
  PRIVATE absl::btree absl::cleanup absl::node_hash_map absl::strings absl::time PkgConfig::sodium SQLiteCpp
          SQLite::SQLite3 PkgConfig::pq)
