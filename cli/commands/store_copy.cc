#include <fmt/core.h>

#include "odeon/cli/command.h"
#include "odeon/cli/data_folder.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/store_url.h"
#include "odeon/storage/postgres/copying.h"

namespace odeon::cli {
namespace {

class StoreCopy final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "URL",
               .help = "A PostgreSQL database that no server has used.",
               .read = StoreUrl(url_),
               .required = true,
               .environment = "ODEON_STORE"});
    usage.details =
        "Stop the data folder's server first. Every row is read back and compared, and all is "
        "kept or\nnothing. The folder stays usable.";
    usage.examples = {"store copy postgres://odeon@db.example.org/odeon --data /var/lib/odeon"};
  }

  absl::Status Run(Context& context) override {
    const auto path = DataFolder::Locate(context.flags().data);
    if (!path.ok()) return path.status();
    if (std::error_code ignored; !exists(*path / DataFolder::kDatabaseFile, ignored)) {
      return absl::FailedPreconditionError(
          fmt::format("{} holds no {}; name the data folder with --data", path->string(),
                      DataFolder::kDatabaseFile));
    }
    const absl::StatusOr<std::unique_ptr<DataFolder>> folder = DataFolder::Open(*path);
    if (!folder.ok()) return folder.status();
    if (!(*folder)->TryTake(DataFolder::Lock::kServer)) {
      return absl::FailedPreconditionError(
          fmt::format("a server is using {}; stop it first", path->string()));
    }
    const auto rows = postgres::CopyFromSqlite((*folder)->database(), url_);
    if (!rows.ok()) return rows.status();
    Json counts;
    Table table;
    for (const auto& [name, source] : kShown) {
      counts.Add(name, rows->at(source));
      table.push_back({name, std::to_string(rows->at(source))});
    }
    context.output().Print(counts, "Copied and checked:\n" + Aligned(table, /*indent=*/2));
    return absl::OkStatus();
  }

 private:
  // What each is called, and its table.
  static constexpr std::array<std::pair<const char*, const char*>, 6> kShown = {
      {{"replays", "matches"},
       {"live_matches", "live_tails"},
       {"players", "players"},
       {"worlds", "worlds"},
       {"games", "games"},
       {"tournaments", "tournaments"}}};

  std::string url_;
};

}  // namespace

std::unique_ptr<Command> StoreCopyCommand() { return std::make_unique<StoreCopy>(); }

}  // namespace odeon::cli
