#include "odeon/storage/postgres/postgres_store.h"
#include "odeon/storage/world_store.h"

namespace odeon::postgres {
namespace {

constexpr int kPartsInErasure = 256;

class Worlds final : public WorldStore {
 public:
  explicit Worlds(Database& database) : database_(database) {}

  absl::StatusOr<std::vector<WorldRecord>> Records() override {
    return database_.With([&](Connection& connection) {
      return connection
          .Run(
              "SELECT id, digest, summary FROM worlds WHERE digest <> '' OR $1 = 0 "
              "OR begun < now() - interval '1 day' ORDER BY id",
              database_.options().shared)
          .Each([](Rows& row) { return WorldRecord{row.Integer(0), row.Text(1), row.Text(2)}; });
    });
  }

  absl::StatusOr<std::optional<std::string>> Row(int64_t id, int level, int part) override {
    return database_.Patiently([&](Connection& connection) {
      Rows row = connection.Run(
          "SELECT bytes FROM world_rows WHERE world = $1 AND level = $2 AND part = $3", id, level,
          part);
      return row.Next() ? std::optional(row.Text(0)) : std::nullopt;
    });
  }

  absl::StatusOr<bool> WasPlayedIn(const std::string& digest) override {
    return database_.With([&](Connection& connection) {
      return connection.Integer("SELECT 1 FROM matches WHERE world = $1 AND world <> '' LIMIT 1",
                                digest) != 0;
    });
  }

  absl::StatusOr<int64_t> Begin() override {
    return database_.With([&](Connection& connection) {
      return connection.Integer("INSERT INTO worlds DEFAULT VALUES RETURNING id");
    });
  }

  absl::Status Append(int64_t id, std::span<const WorldRow> rows) override {
    Batch batch;
    for (const WorldRow& row : rows) batch.Add(row.level, row.part, row.bytes);
    return database_.With([&](Connection& connection) {
      connection.RunOn(batch, "INSERT INTO world_rows SELECT $4, * FROM unnest($1, $2, $3)", id);
    });
  }

  absl::Status Save(const WorldRecord& record) override {
    return database_.Change("worlds_revision", [&](Connection& connection) {
      connection.Run("UPDATE worlds SET digest = $2, summary = $3 WHERE id = $1", record.id,
                     record.digest, record.summary);
    });
  }

  absl::StatusOr<bool> Erase(int64_t id) override {
    return database_.InTransaction([&](Connection& connection) {
      // A save whose reply was lost has made it whole after all, and other nodes may be using it.
      const Rows draft = connection.Run(
          "UPDATE worlds SET digest = '', summary = '' WHERE id = $1 AND (digest = '' OR $2 = 0)",
          id, database_.options().shared);
      if (draft.count() == 0) return false;
      const Rows erased = connection.Run(
          "DELETE FROM world_rows WHERE ctid = ANY "
          "(ARRAY (SELECT ctid FROM world_rows WHERE world = $1 LIMIT $2))",
          id, kPartsInErasure);
      if (erased.count() == kPartsInErasure) return true;
      connection.Run("DELETE FROM worlds WHERE id = $1", id);
      return false;
    });
  }

 private:
  Database& database_;
};

}  // namespace

std::unique_ptr<WorldStore> WorldsOn(Database& database) {
  return std::make_unique<Worlds>(database);
}

}  // namespace odeon::postgres
