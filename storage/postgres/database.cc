#include "odeon/storage/postgres/database.h"

#include <absl/strings/str_cat.h>

#include "odeon/storage/postgres/schema.h"

namespace odeon::postgres {
namespace {

constexpr size_t kMostIdle = 8;

// A plan that was made while a table was small would be kept when it is large, so the planner is
// left no choice but the indexes, which every statement is written for.
constexpr const char* kSettings =
    "SET search_path = odeon; SET synchronous_commit = on; SET jit = off; "
    "SET default_transaction_isolation = 'read committed'; SET enable_seqscan = off; "
    "SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; "
    "SET plan_cache_mode = force_generic_plan; ";

}  // namespace

absl::StatusOr<std::shared_ptr<Database>> Database::Open(Options options) {
  if (const absl::Status fit = CheckUrl(options.url); !fit.ok()) {
    return absl::InvalidArgumentError("the store " + std::string(fit.message()));
  }
  auto database = std::make_shared<Database>(std::move(options));
  absl::StatusOr<std::string> secret = database->InTransaction(Migrate);
  if (!secret.ok()) return secret.status();
  database->secret_ = *std::move(secret);
  return database;
}

absl::Status Database::Change(const char* revision, const std::function<void(Connection&)>& work) {
  absl::Status status = InTransaction([&](Connection& connection) {
    work(connection);
    connection.Run(absl::StrCat("UPDATE store SET ", revision, " = ", revision, " + 1"));
  });
  if (status.ok() && on_change_) on_change_();
  return status;
}

std::unique_ptr<Connection> Database::Take() {
  for (const std::scoped_lock lock(mutex_); !idle_.empty();) {
    std::unique_ptr<Connection> connection = std::move(idle_.back());
    idle_.pop_back();
    if (connection->IsAlive()) return connection;
  }
  auto connection = std::make_unique<Connection>(options_.url, options_.patience);
  // A session that waits for a lock does not notice that its client has given up.
  connection->RunScript(
      absl::StrCat(kSettings, "SET lock_timeout = ", options_.patience.count(),
                   "; SET idle_in_transaction_session_timeout = ", options_.idle_limit.count()));
  return connection;
}

void Database::GiveBack(std::unique_ptr<Connection> connection) {
  const std::scoped_lock lock(mutex_);
  if (idle_.size() < kMostIdle) idle_.push_back(std::move(connection));
}

}  // namespace odeon::postgres
