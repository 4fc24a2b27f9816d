#include <absl/strings/str_cat.h>

#include "odeon/storage/postgres/postgres_store.h"
#include "odeon/storage/tournament_store.h"

namespace odeon::postgres {
namespace {

constexpr int kRowsInErasure = 16'384;

TournamentRecord TournamentOf(const Rows& row) {
  return {row.Integer(0), row.Text(1), row.Integer(2) != 0, row.Text(3)};
}

class Tournaments final : public TournamentStore {
 public:
  Tournaments(Database& database, Lease* lease) : database_(database), lease_(lease) {}

  absl::StatusOr<int64_t> AddTournament(const std::string& name,
                                        const std::string& first_acts) override {
    return database_.InTransaction([&](Connection& connection) {
      if (lease_ != nullptr) lease_->Hold(connection);
      const int64_t id = connection.Integer(
          "INSERT INTO tournaments (name, shard) VALUES ($1, $2) ON CONFLICT DO NOTHING "
          "RETURNING id",
          name, lease_ != nullptr ? lease_->shard() : 0);
      if (id == 0) throw Failure(absl::AlreadyExistsError("a tournament has that name"));
      connection.Run("INSERT INTO tournament_acts VALUES ($1, 0, $2)", id, first_acts);
      return id;
    });
  }

  absl::Status AddActs(int64_t id, int64_t sequence, const std::string& acts,
                       const TournamentArchive* archive) override {
    return database_.InTransaction([&](Connection& connection) {
      Hold(connection, id);
      // After a reply that was lost the same acts come again, perhaps with later ones.
      connection.Run(
          "INSERT INTO tournament_acts VALUES ($1, $2, $3) "
          "ON CONFLICT (tournament, sequence) DO UPDATE SET bytes = $3",
          id, sequence, acts);
      const TournamentArchive none;
      const TournamentArchive& kept = archive != nullptr ? *archive : none;
      connection.Run(
          "UPDATE tournaments SET finished = $2, outline = $3, standings = $4 "
          "WHERE id = $1 AND finished + $2 > 0",
          id, archive != nullptr, kept.outline, kept.standings);
    });
  }

  absl::StatusOr<bool> EraseTournament(int64_t id) override {
    return database_.InTransaction([&](Connection& connection) {
      Hold(connection, id);
      connection.Run("UPDATE tournaments SET name = '', finished = 0 WHERE id = $1", id);
      for (const std::string table : {"tournament_results", "tournament_acts"}) {
        const Rows erased =
            connection.Run(absl::StrCat("DELETE FROM ", table, " WHERE ctid = ANY (ARRAY (SELECT ",
                                        "ctid FROM ", table, " WHERE tournament = $1 LIMIT $2))"),
                           id, kRowsInErasure);
        if (erased.count() == kRowsInErasure) return true;
      }
      connection.Run("DELETE FROM tournaments WHERE id = $1", id);
      return false;
    });
  }

  absl::StatusOr<std::vector<TournamentRecord>> ListTournaments(const std::string& first,
                                                                int limit) override {
    return database_.With([&](Connection& connection) {
      return connection
          .Run(
              "SELECT id, name, finished, outline FROM tournaments "
              "WHERE name >= $1 AND name <> '' ORDER BY name LIMIT $2",
              first, limit)
          .Each(TournamentOf);
    });
  }

  absl::StatusOr<std::vector<TournamentRecord>> UnfinishedTournaments() override {
    return database_.With([&](Connection& connection) {
      return connection
          .Run(
              "SELECT id, name, finished, ''::bytea FROM tournaments "
              "WHERE finished = 0 AND shard BETWEEN $1 AND $2 ORDER BY id",
              lease_ != nullptr ? lease_->shard() : 0,
              lease_ != nullptr ? lease_->shard() : UINT8_MAX)
          .Each(TournamentOf);
    });
  }

  absl::StatusOr<std::string> ArchivedStandings(int64_t id) override {
    return database_.With([&](Connection& connection) {
      Rows row = connection.Run("SELECT standings FROM tournaments WHERE id = $1", id);
      return row.Next() ? row.Text(0) : "";
    });
  }

  absl::StatusOr<std::vector<std::string>> Acts(int64_t id, int64_t first, int limit) override {
    return database_.With([&](Connection& connection) {
      // Whoever reads the acts means to conduct.
      CheckOwn(connection, id);
      return connection
          .Run(
              "SELECT bytes FROM tournament_acts WHERE tournament = $1 AND sequence >= $2 "
              "ORDER BY sequence LIMIT $3",
              id, first, limit)
          .Each([](Rows& row) { return row.Text(0); });
    });
  }

  absl::StatusOr<std::vector<TournamentResult>> Results(int64_t id, const MatchId& after,
                                                        int limit) override {
    return database_.With([&](Connection& connection) {
      return connection
          .Run(
              "SELECT match_id, bytes FROM tournament_results WHERE tournament = $1 "
              "AND match_id > $2 ORDER BY match_id LIMIT $3",
              id, after, limit)
          .Each([](Rows& row) { return TournamentResult{row.Id(0), row.Text(1)}; });
    });
  }

 private:
  void Hold(Connection& connection, int64_t id) const {
    if (lease_ != nullptr) lease_->Hold(connection);
    CheckOwn(connection, id);
  }

  void CheckOwn(Connection& connection, int64_t id) const {
    if (lease_ == nullptr ||
        connection.Integer("SELECT 1 FROM tournaments WHERE id = $1 AND shard <> $2", id,
                           lease_->shard()) == 0) {
      return;
    }
    throw Failure(absl::UnavailableError("another node conducts the tournament; try again"));
  }

  Database& database_;
  Lease* lease_;
};

}  // namespace

std::unique_ptr<TournamentStore> TournamentsOn(Database& database, Lease* lease) {
  return std::make_unique<Tournaments>(database, lease);
}

}  // namespace odeon::postgres
