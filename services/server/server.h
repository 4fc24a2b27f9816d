#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "odeon/engine/catalogue.h"
#include "odeon/storage/sqlite/sqlite_store.h"

namespace odeon {

struct ServerOptions {
  // The database's file. The caller sees to it that no other server has it open.
  std::filesystem::path database;
  Sync sync = Sync::kFull;
  // HOST:PORT. Port 0 picks a free one.
  std::string listen = "127.0.0.1:0";
  // The same for /metrics. Without it there is no HTTP listener.
  std::optional<std::string> http;
  // Threads that run matches. 0 is one for every two cores.
  int workers = 0;
};

// All services, running. Destroying it stores what was accepted, ends the streams and stops.
class Server {
 public:
  // Resumes the store's live matches and then listens. An error's message is one line for a user.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options,
                                                       Catalogue catalogue);
  // The same on a store of the caller's, in place of `options.database`.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options,
                                                       Catalogue catalogue,
                                                       std::shared_ptr<Store> store);

  virtual ~Server() = default;

  // HOST:PORT, with the port that was picked.
  virtual std::string grpc_address() const = 0;
  // Empty without an HTTP listener.
  virtual std::string http_address() const = 0;
};

}  // namespace odeon
