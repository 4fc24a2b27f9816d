#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "odeon/cli/output.h"
#include "odeon/cli/usage.h"
#include "odeon/engine/catalogue.h"

namespace odeon {
class Client;
struct ClientOptions;
}  // namespace odeon

namespace odeon::cli {

class FolderServer;

// Empty where not given.
struct CommonFlags {
  bool json = false;
  std::string data;
  std::string server;
  std::string token;
  bool tls = false;
  std::string tls_ca;
  bool insecure = false;
};

// What every command has to work with. It borrows the output.
class Context {
 public:
  Context(std::string program, CommonFlags flags, Catalogue catalogue, Output& output);
  ~Context();

  const std::string& program() const { return program_; }
  const CommonFlags& flags() const { return flags_; }
  // This program's own games. A server may have others.
  const Catalogue& catalogue() const { return catalogue_; }
  Output& output() const { return output_; }

  // How to reach the server that --server names, or else the data folder's, which is started in
  // this process if there is none. From here on a command must heed StopToken().
  absl::StatusOr<ClientOptions> FindServer();
  // For playing on that server. It tells the user when the link is lost and when it is back.
  absl::StatusOr<Client> Connect(std::optional<std::chrono::microseconds> patience = std::nullopt);

 private:
  std::string program_;
  CommonFlags flags_;
  Catalogue catalogue_;
  Output& output_;
  std::unique_ptr<FolderServer> folder_server_;
};

// The flag --patience, for a command that plays. It borrows `patience`.
Parameter PatienceFlag(std::chrono::microseconds& patience);

}  // namespace odeon::cli
