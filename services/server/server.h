#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "odeon/engine/catalogue.h"
#include "odeon/services/runner/limits.h"
#include "odeon/storage/sqlite/sqlite_store.h"

namespace odeon {

// PEM text.
struct TlsIdentity {
  std::string certificate_chain;
  std::string private_key;
};

// For one of several servers that share a PostgreSQL database.
struct NodeOptions {
  std::string store;  // Its URL. Without it the server is alone, on SQLite.
  // HOST:PORT, where it listens for the other nodes and where they look for it.
  std::string address = "127.0.0.1:0";
  // How long a node may be silent before the others take its shards.
  std::chrono::milliseconds lease = std::chrono::seconds(5);
};

struct ServerOptions {
  // The database's file. The caller sees to it that no other server has it open.
  std::filesystem::path database;
  Sync sync = Sync::kFull;
  NodeOptions node;
  // HOST:PORT. Port 0 picks a free one.
  std::string listen = "127.0.0.1:0";
  // The same for the page, its bridge and /metrics. Without it there is no HTTP listener.
  std::optional<std::string> http;
  // Other sites whose pages may use the bridge, and other names of this one: "https://example.org".
  std::vector<std::string> origins;
  // Threads that run matches. 0 is one for every two cores.
  int workers = 0;
  hosting::Limits limits;

  // Without it nobody is admin.
  std::string admin_token;
  std::optional<TlsIdentity> tls;
  // Allows an address other than loopback without TLS.
  bool insecure = false;
  // Whether callers without a token are served. Unless given: only if `listen` is loopback.
  std::optional<bool> guests;
  Retention retention;

  // A silent connection is pinged this often, and closed if it takes 20 seconds to answer.
  std::chrono::milliseconds keepalive = std::chrono::seconds(20);
  // How long a stream that is over `limits.unsent_bytes` may go without reading a frame.
  std::chrono::milliseconds reading_patience = std::chrono::seconds(5);
};

// InvalidArgument unless a server may listen on that address with those options.
absl::Status CheckListening(const ServerOptions& options);

// All services, running. Destroying it stores what was accepted, ends the streams and stops.
class Server {
 public:
  // Resumes the store's live matches and then listens. An error's message is one line for a user.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options,
                                                       Catalogue catalogue);
  // The same on a store of the caller's, in place of `options.database`, whose folder must still
  // exist.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const ServerOptions& options,
                                                       Catalogue catalogue,
                                                       std::shared_ptr<Store> store);

  virtual ~Server() = default;

  // HOST:PORT, with the port that was picked.
  virtual std::string grpc_address() const = 0;
  // The same for a listener on loopback that needs no TLS. It admits no more than the other.
  virtual std::string local_address() const = 0;
  // Empty without an HTTP listener.
  virtual std::string http_address() const = 0;
};

}  // namespace odeon
