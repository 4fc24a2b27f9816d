#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "games/test_games.h"
#include "odeon/services/server/server.h"
#include "services/harness/client.h"
#include "services/harness/tapped_store.h"
#include "temporary_folder.h"

namespace odeon::harness {

// A server in this process, with the test games, on loopback and on SQLite in a folder of its own.
// `server->` reaches a guest that is connected to it.
class TestServer {
 public:
  static constexpr const char* kAdminToken = "the_token_of_the_admin";

  explicit TestServer(int workers = 1) : TestServer(ServerOptions{.workers = workers}) {}
  // It sets the database, the HTTP port and the admin's token.
  explicit TestServer(ServerOptions options, Catalogue catalogue = TestGames());
  TestServer(const TestServer&) = delete;
  TestServer& operator=(const TestServer&) = delete;

  // Stops, and starts again on the same database and other ports.
  void Restart(int workers = 1);
  // The same on the database's files as they are now, which is what a killed server leaves behind.
  // No commit may be under way, unless it is held; `on_copied` is the time to release it.
  void Crash(const std::function<void()>& on_copied = [] {});
  // The same on a copy of its data folder that was made earlier.
  void RestartOn(const std::filesystem::path& copy);

  const Client& operator*() const { return *client_; }
  const Client* operator->() const { return client_.get(); }
  // For the next start.
  ServerOptions& options() { return options_; }
  Catalogue& catalogue() { return catalogue_; }
  Client admin() const { return client_->As(kAdminToken); }
  std::filesystem::path database() const { return DataFolder() / "odeon.db"; }
  TappedStore& store() const { return *store_; }
  std::string grpc_address() const;
  std::string http_address() const;

 private:
  void Start();
  void Stop();
  std::filesystem::path DataFolder() const { return folder_.path() / std::to_string(crashes_); }

  TemporaryFolder folder_;
  ServerOptions options_;
  Catalogue catalogue_;
  int crashes_ = 0;
  std::shared_ptr<TappedStore> store_;
  std::unique_ptr<Server> server_;
  std::unique_ptr<Client> client_;
};

}  // namespace odeon::harness
