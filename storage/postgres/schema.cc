#include "odeon/storage/postgres/schema.h"

#include <absl/strings/str_cat.h>
#include <sodium.h>

#include <array>

namespace odeon::postgres {
namespace {

constexpr int64_t kMigrationLock = 0x4f64656f;  // "Odeo"
constexpr size_t kSecretBytes = 32;

constexpr const char* kFirstTables = R"sql(
CREATE TABLE store (
  version bigint NOT NULL,
  secret bytea NOT NULL,
  node_identity bytea,
  players_revision bigint NOT NULL DEFAULT 0,
  worlds_revision bigint NOT NULL DEFAULT 0
);
INSERT INTO store VALUES (0, '');

CREATE TABLE shards (
  shard bigint PRIMARY KEY,
  epoch bigint NOT NULL DEFAULT 0,    -- Rises with each lease.
  commits bigint NOT NULL DEFAULT 0,  -- Within the epoch.
  holder bytea,                       -- The node's address. Null while it is free.
  held_until timestamptz,
  busy boolean NOT NULL DEFAULT false -- It may hold something that needs a node.
) WITH (fillfactor = 10);
INSERT INTO shards (shard) SELECT generate_series(0, 255);

-- Their sum is the size of the ended matches. Each writer has a row, so that none waits.
CREATE TABLE sizes (writer bigint PRIMARY KEY, bytes bigint NOT NULL DEFAULT 0)
  WITH (fillfactor = 10);
INSERT INTO sizes (writer) SELECT generate_series(0, 257);

CREATE TABLE journal (
  shard bigint,
  sequence bigint,
  parts bytea NOT NULL,
  PRIMARY KEY (shard, sequence)
);
-- Its rows are soon dropped, so packing them would be wasted.
ALTER TABLE journal ALTER parts SET STORAGE EXTERNAL;

CREATE TABLE segments (
  match_id bytea,
  start bigint,
  bytes bytea NOT NULL,
  PRIMARY KEY (match_id, start)
);

CREATE TABLE live_tails (
  match_id bytea PRIMARY KEY,
  start bigint NOT NULL,
  bytes bytea NOT NULL,
  cut bigint NOT NULL DEFAULT 0
);
CREATE INDEX live_tails_by_shard ON live_tails (get_byte(match_id, 6), match_id);

CREATE TABLE live_deals (deal bigint, shard bigint, PRIMARY KEY (deal, shard));

CREATE TABLE matches (
  id bytea PRIMARY KEY,
  game bytea NOT NULL,
  ending bigint NOT NULL,
  kept bigint NOT NULL,
  deal bigint NOT NULL,
  world bytea NOT NULL,
  summary bytea NOT NULL,
  tail_start bigint NOT NULL,
  tail bytea NOT NULL,
  ended_unix_ms bigint NOT NULL,
  position bigserial
);
CREATE INDEX matches_to_expire ON matches (position) WHERE kept = 0;
CREATE INDEX matches_by_world ON matches (world) WHERE world <> '';

-- A match has a row without a name, and one for each participant.
CREATE TABLE tagged (
  name bytea,
  game bytea,
  ending bigint,
  outcome bigint,
  match_id bytea,
  PRIMARY KEY (name, game, ending, outcome, match_id)
);
-- On an expression, so that no listing can be planned on it.
CREATE INDEX tagged_by_match ON tagged ((match_id || ''));

CREATE TABLE snapshots (
  match_id bytea,
  step bigint,
  start bigint NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (match_id, step)
);

CREATE TABLE requests (
  shard bigint NOT NULL,
  expires_unix_ms bigint NOT NULL,
  key bytea NOT NULL,
  reply bytea NOT NULL
);
CREATE INDEX requests_by_expiry ON requests (shard, expires_unix_ms);

-- The shard to which every repeat of a request goes.
CREATE TABLE request_shards (
  key bytea PRIMARY KEY,
  shard bigint NOT NULL,
  expires_unix_ms bigint NOT NULL
);
CREATE INDEX request_shards_by_expiry ON request_shards (expires_unix_ms);

CREATE TABLE players (
  name bytea PRIMARY KEY,
  created_unix_ms bigint NOT NULL,
  token_hash bytea NOT NULL
);

CREATE TABLE worlds (
  id bigserial PRIMARY KEY,
  digest bytea NOT NULL DEFAULT '',  -- Empty for a draft.
  summary bytea NOT NULL DEFAULT '',
  begun timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX worlds_by_digest ON worlds (digest) WHERE digest <> '';

CREATE TABLE world_rows (
  world bigint,
  level bigint,
  part bigint,
  bytes bytea NOT NULL,
  PRIMARY KEY (world, level, part)
);

CREATE TABLE games (
  name bytea,
  version bigint,
  creator bytea NOT NULL,
  summary bytea NOT NULL,
  source bytea NOT NULL,
  PRIMARY KEY (name, version)
);
CREATE INDEX games_by_creator ON games (creator);

CREATE TABLE game_names (
  name bytea PRIMARY KEY,
  version bigint NOT NULL,  -- The latest.
  owner bytea NOT NULL
);

CREATE TABLE tournaments (
  id bigserial PRIMARY KEY,
  name bytea NOT NULL,  -- Empty once it is deleted.
  shard bigint NOT NULL,
  finished bigint NOT NULL DEFAULT 0,
  outline bytea NOT NULL DEFAULT '',
  standings bytea NOT NULL DEFAULT ''
);
CREATE UNIQUE INDEX tournaments_by_name ON tournaments (name) WHERE name <> '';
CREATE INDEX unfinished_tournaments ON tournaments (shard) WHERE finished = 0;

CREATE TABLE tournament_acts (
  tournament bigint,
  sequence bigint,
  bytes bytea NOT NULL,
  PRIMARY KEY (tournament, sequence)
);

CREATE TABLE tournament_results (
  tournament bigint,
  match_id bytea,
  bytes bytea NOT NULL,
  PRIMARY KEY (tournament, match_id)
);
)sql";

// A released one never changes.
constexpr std::array kMigrations = {kFirstTables};

int64_t VersionOf(Connection& connection) {
  // Unlike a look-up by name, this sees what the last holder of the lock has made.
  Rows tables = connection.Run(
      "SELECT count(*), count(*) FILTER (WHERE tablename = 'store') FROM pg_tables "
      "WHERE schemaname = 'odeon'");
  tables.Next();
  if (tables.Integer(1) != 0) return connection.Integer("SELECT version FROM odeon.store");
  if (tables.Integer(0) != 0) {
    throw Failure(absl::FailedPreconditionError(
        "the database's schema odeon holds another program's tables; use another database"));
  }
  // An administrator may have made it for a role that cannot.
  if (connection.Integer("SELECT count(*) FROM pg_namespace WHERE nspname = 'odeon'") == 0) {
    connection.RunScript("CREATE SCHEMA odeon");
  }
  return 0;
}

}  // namespace

std::string Migrate(Connection& connection) {
  connection.Run("SELECT pg_advisory_xact_lock($1)", kMigrationLock);
  int64_t version = VersionOf(connection);
  if (version > std::ssize(kMigrations)) {
    throw Failure(absl::FailedPreconditionError(
        absl::StrCat("the database's format is version ", version, " and this program knows up to ",
                     kMigrations.size(), "; use a newer Odeon")));
  }
  for (; version < std::ssize(kMigrations); ++version) {
    connection.RunScript(kMigrations[version]);
    connection.Run("UPDATE store SET version = $1", version + 1);
  }
  std::string secret(kSecretBytes, '\0');
  randombytes_buf(secret.data(), secret.size());
  connection.Run("UPDATE store SET secret = $1 WHERE secret = ''", secret);
  Rows row = connection.Run("SELECT secret FROM store");
  if (!row.Next() || row.Bytes(0).size() != kSecretBytes) {
    throw Failure(absl::DataLossError("the database's secret is missing; restore a backup"));
  }
  return row.Text(0);
}

}  // namespace odeon::postgres
