#include "odeon/storage/postgres/postgres_store.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "odeon/storage/journal.h"
#include "odeon/storage/postgres/recovery.h"
#include "odeon/storage/postgres/writing.h"
#include "odeon/storage/tournament_store.h"
#include "odeon/storage/world_store.h"

namespace odeon::postgres {
namespace {

constexpr const char* kRecord = "m.id, m.game, m.ending, m.summary, m.deal, m.kept, m.world";

MatchRecord RecordOf(const Rows& row) {
  return {.id = row.Id(0),
          .game = row.Text(1),
          .end = static_cast<int>(row.Integer(2)),
          .summary = row.Text(3),
          .deal = static_cast<uint64_t>(row.Integer(4)),
          .kept = row.Integer(5) != 0,
          .world = row.Text(6)};
}

// It hops through the index from one of the name's tags to the next, and reads a page of each that
// fits the filter.
std::string ListingSql(bool newest_first) {
  const char* const order = newest_first ? "ORDER BY match_id DESC" : "ORDER BY match_id";
  return absl::StrCat(
      "WITH RECURSIVE tags AS ((SELECT game, ending, outcome FROM tagged WHERE name = $1 "
      "ORDER BY game, ending, outcome LIMIT 1) UNION ALL SELECT n.* FROM tags t, LATERAL "
      "(SELECT game, ending, outcome FROM tagged WHERE name = $1 AND (game, ending, outcome) > "
      "(t.game, t.ending, t.outcome) ORDER BY game, ending, outcome LIMIT 1) n) SELECT ",
      kRecord,
      " FROM (SELECT DISTINCT match_id FROM tags t, LATERAL (SELECT match_id FROM tagged WHERE "
      "(name, game, ending, outcome) = ($1, t.game, t.ending, t.outcome) "
      "AND match_id > $5 AND match_id < $6 ",
      order,
      " LIMIT $7) p WHERE $2 IN ('', t.game) AND $3 IN (0, t.ending) AND $4 IN (0, t.outcome) ",
      order, " LIMIT $7) ids JOIN matches m ON m.id = match_id ", order);
}

std::multiset<uint64_t> DealsEnding(std::span<const Writes* const> writes) {
  std::multiset<uint64_t> deals;
  for (const Writes* const each : writes) {
    for (const EndedMatch& match : each->ended) {
      if (match.record.deal != 0) deals.insert(match.record.deal);
    }
  }
  return deals;
}

class PostgresStore final : public Store {
 public:
  PostgresStore(std::shared_ptr<Database> database, std::shared_ptr<Lease> lease)
      : database_(std::move(database)), lease_(std::move(lease)) {}

  absl::Status Commit(std::span<const Writes* const> writes) override {
    if (!lease_) {
      return database_->InTransaction(
          [&](Connection& connection) { Apply(connection, writes, kWriterWithoutLease); });
    }
    absl::Status status = database_->With([&](Connection& connection) {
      if (std::ranges::all_of(writes, &Writes::empty)) return lease_->Confirm(connection);
      lease_->Commit(connection, DealsEnding(writes),
                     [&] { Apply(connection, writes, lease_->shard()); });
    });
    const bool hopeless = !status.ok() && (lease_->lost() || database_->given_up());
    return hopeless ? absl::AbortedError(status.message()) : status;
  }

  absl::Status Recover(const LiveVisitor& visit) override {
    return database_->With([&](Connection& connection) {
      FoldJournal(connection, lease_.get());
      VisitLive(connection, lease_.get(), visit);
    });
  }

  absl::StatusOr<std::vector<RequestRecord>> UnexpiredRequests(int64_t now_unix_ms) override {
    return database_->With([&](Connection& connection) {
      return connection
          .Run(
              "SELECT key, expires_unix_ms, reply FROM requests WHERE shard BETWEEN $1 AND $2 "
              "AND expires_unix_ms >= $3 ORDER BY expires_unix_ms",
              lease_ ? lease_->shard() : 0, lease_ ? lease_->shard() : UINT8_MAX, now_unix_ms)
          .Each([](Rows& row) { return RequestRecord{row.Text(0), row.Integer(1), row.Text(2)}; });
    });
  }

  absl::StatusOr<std::vector<std::optional<MatchRecord>>> Find(
      std::span<const MatchId> ids) override {
    return database_->With([&](Connection& connection) {
      Batch batch;
      for (const MatchId& id : ids) batch.Add(id);
      std::vector<std::optional<MatchRecord>> records(ids.size());
      std::optional<Rows> rows =
          connection.RunOn(batch, absl::StrCat("SELECT ", kRecord,
                                               ", place FROM unnest($1) WITH ORDINALITY "
                                               "asked(id, place) JOIN matches m USING (id)"));
      while (rows && rows->Next()) records.at(rows->Integer(7) - 1) = RecordOf(*rows);
      return records;
    });
  }

  absl::StatusOr<std::vector<MatchRecord>> List(const MatchFilter& filter, int limit) override {
    MatchId last;
    last.bytes.fill(0xff);
    return database_->With([&](Connection& connection) {
      return connection
          .Run(ListingSql(filter.newest_first), filter.name, filter.game, filter.end,
               filter.outcome, filter.after, filter.before.value_or(last), std::max(limit, 0))
          .Each(RecordOf);
    });
  }

  absl::Status ReadLog(const MatchId& id, uint64_t from,
                       const std::function<bool(std::string_view part)>& visit) override {
    const auto tail = [&] {
      return database_->With([&](Connection& connection) -> std::optional<LogPart> {
        Rows row = connection.Run("SELECT tail_start, tail FROM matches WHERE id = $1", id);
        if (!row.Next()) return std::nullopt;
        return LogPart{id, static_cast<uint64_t>(row.Integer(0)), row.Text(1)};
      });
    };
    const auto segment = [&](uint64_t offset, uint64_t limit) {
      return database_->With([&](Connection& connection) {
        Rows row = connection.Run(
            "SELECT start, bytes FROM segments WHERE match_id = $1 AND start <= $2 "
            "ORDER BY start DESC LIMIT 1",
            id, offset);
        const uint64_t end = row.Next() ? row.Integer(0) + row.Bytes(1).size() : 0;
        if (end > offset && end <= limit) return row.Text(1).substr(offset - row.Integer(0));
        throw Failure(absl::DataLossError(
            absl::StrCat("the log of match ", id.text(), " has a gap at byte ", offset)));
      });
    };
    return VisitLog(id, tail, segment, from, visit);
  }

  absl::StatusOr<std::optional<Snapshot>> SnapshotBefore(const MatchId& id,
                                                         uint32_t step) override {
    return database_->With([&](Connection& connection) -> std::optional<Snapshot> {
      Rows row = connection.Run(
          "SELECT step, start, bytes FROM snapshots WHERE match_id = $1 AND step < $2 "
          "ORDER BY step DESC LIMIT 1",
          id, step);
      if (!row.Next()) return std::nullopt;
      return Snapshot{id, static_cast<uint32_t>(row.Integer(0)),
                      static_cast<uint64_t>(row.Integer(1)), row.Text(2)};
    });
  }

  absl::StatusOr<int> Delete(std::span<const MatchId> ids) override {
    return database_->InTransaction(
        [&](Connection& connection) { return postgres::Delete(connection, ids); });
  }

  absl::StatusOr<bool> Expire(const Retention& retention, int64_t now_unix_ms) override {
    return database_->InTransaction([&](Connection& connection) {
      return postgres::Expire(connection, retention, now_unix_ms);
    });
  }

  // PostgreSQL does not tell how much disk it has left. A full one shows itself in the commits.
  absl::Status CheckRoom(int64_t /*bytes*/) override { return absl::OkStatus(); }

  absl::Status Backup(const std::function<bool(std::string_view part)>& /*write*/) override {
    return absl::FailedPreconditionError("the store is PostgreSQL; copy it with pg_dump");
  }

  absl::StatusOr<std::vector<PlayerRecord>> Players() override {
    return database_->With([&](Connection& connection) {
      return connection.Run("SELECT name, created_unix_ms, token_hash FROM players ORDER BY name")
          .Each([](Rows& row) { return PlayerRecord{row.Text(0), row.Integer(1), row.Text(2)}; });
    });
  }

  absl::Status SavePlayer(const PlayerRecord& player) override {
    return database_->Change("players_revision", [&](Connection& connection) {
      const Rows changed = connection.Run(
          "INSERT INTO players VALUES ($1, $2, $3) ON CONFLICT (name) DO UPDATE "
          "SET created_unix_ms = $2, token_hash = $3 WHERE ''::bytea IN (players.token_hash, $3)",
          player.name, player.created_unix_ms, player.token_hash);
      if (changed.count() != 0) return;
      throw Failure(absl::AlreadyExistsError("a player of that name has a token"));
    });
  }

  WorldStore& worlds() override { return *worlds_; }
  GameStore& games() override { return *games_; }
  TournamentStore& tournaments() override { return *tournaments_; }
  const std::string& secret() const override { return database_->secret(); }

 private:
  const std::shared_ptr<Database> database_;
  const std::shared_ptr<Lease> lease_;
  const std::unique_ptr<WorldStore> worlds_ = WorldsOn(*database_);
  const std::unique_ptr<GameStore> games_ = GamesOn(*database_);
  const std::unique_ptr<TournamentStore> tournaments_ = TournamentsOn(*database_, lease_.get());
};

}  // namespace

std::unique_ptr<Store> StoreOn(std::shared_ptr<Database> database, std::shared_ptr<Lease> lease) {
  return std::make_unique<PostgresStore>(std::move(database), std::move(lease));
}

}  // namespace odeon::postgres
