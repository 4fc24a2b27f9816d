#include <absl/strings/str_cat.h>

#include "odeon/storage/postgres/postgres_store.h"

namespace odeon::postgres {
namespace {

class Games final : public GameStore {
 public:
  explicit Games(Database& database) : database_(database) {}

  absl::Status AddGame(const GameRecord& game) override {
    return database_.InTransaction([&](Connection& connection) {
      connection.Run("INSERT INTO games VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
                     game.name, game.version, game.creator, game.summary, game.source);
      if (connection.Integer("SELECT 1 FROM games WHERE name = $1 AND version = $2 AND source = $3",
                             game.name, game.version, game.source) == 0) {
        throw Failure(absl::AlreadyExistsError(
            absl::StrCat(game.name, " version ", game.version, " has another source")));
      }
      connection.Run("INSERT INTO game_names VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", game.name,
                     game.version, game.creator);
    });
  }

  absl::Status MakeLatest(const std::string& name, int version) override {
    return database_.With([&](Connection& connection) {
      const Rows changed = connection.Run(
          "UPDATE game_names SET version = $2 WHERE name = $1 "
          "AND EXISTS (SELECT FROM games WHERE name = $1 AND version = $2)",
          name, version);
      if (changed.count() != 0) return;
      throw Failure(absl::NotFoundError(absl::StrCat(name, " has no version ", version)));
    });
  }

  absl::StatusOr<std::optional<GameRecord>> FindGame(const std::string& name,
                                                     int version) override {
    return database_.Patiently([&](Connection& connection) -> std::optional<GameRecord> {
      Rows row = connection.Run(
          "SELECT summary, creator, source FROM games WHERE name = $1 AND version = $2", name,
          version);
      if (!row.Next()) return std::nullopt;
      return GameRecord{name, version, row.Text(0), row.Text(1), row.Text(2)};
    });
  }

  absl::StatusOr<std::vector<LatestGame>> LatestGames(const std::string& first,
                                                      int limit) override {
    return database_.With([&](Connection& connection) {
      return connection
          .Run(
              "SELECT name, version, summary, owner FROM game_names JOIN games "
              "USING (name, version) WHERE name >= $1 ORDER BY name LIMIT $2",
              first, limit)
          .Each([](Rows& row) {
            return LatestGame{row.Text(0), static_cast<int>(row.Integer(1)), row.Text(2),
                              row.Text(3)};
          });
    });
  }

  absl::StatusOr<GameTotals> Totals(const std::optional<std::string>& creator) override {
    return database_.With([&](Connection& connection) {
      const std::string sql = "SELECT count(*), sum(length(source)) FROM games";
      Rows row =
          creator ? connection.Run(sql + " WHERE creator = $1", *creator) : connection.Run(sql);
      row.Next();
      return GameTotals{row.Integer(0), row.Integer(1)};
    });
  }

 private:
  Database& database_;
};

}  // namespace

std::unique_ptr<GameStore> GamesOn(Database& database) { return std::make_unique<Games>(database); }

}  // namespace odeon::postgres
