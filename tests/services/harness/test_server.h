#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "services/harness/client.h"
#include "services/harness/tapped_store.h"

namespace odeon {
class Server;
}

namespace odeon::harness {

// A server in this process, with the test games, on loopback and on SQLite in a folder of its own.
// `server->` reaches a client that is connected to it.
class TestServer {
 public:
  explicit TestServer(int workers = 1);
  TestServer(const TestServer&) = delete;
  TestServer& operator=(const TestServer&) = delete;
  ~TestServer();

  // Stops, and starts again on the same database and other ports.
  void Restart(int workers = 1);
  // The same on the database's files as they are now, which is what a killed server leaves behind.
  // No commit may be under way, unless it is held; `on_copied` is the time to release it.
  void Crash(const std::function<void()>& on_copied = [] {});

  const Client& operator*() const { return *client_; }
  const Client* operator->() const { return client_.get(); }
  TappedStore& store() const { return *store_; }
  std::string grpc_address() const;
  std::string http_address() const;

 private:
  void Start(int workers);
  void Stop();
  std::filesystem::path DataFolder() const { return folder_ / std::to_string(crashes_); }

  std::filesystem::path folder_;
  int crashes_ = 0;
  std::shared_ptr<TappedStore> store_;
  std::unique_ptr<Server> server_;
  std::unique_ptr<Client> client_;
};

}  // namespace odeon::harness
