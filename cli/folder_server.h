#pragma once

#include <absl/status/statusor.h>
#include <odeon/client.h>

#include <memory>
#include <string>

#include "odeon/cli/data_folder.h"
#include "odeon/cli/output.h"
#include "odeon/services/server/server.h"

namespace odeon::cli {

// The one server of a data folder, in this process or in another. It borrows the output. `folder`
// is as for DataFolder::Open.
class FolderServer {
 public:
  // Starts the server here, or fails if the folder has one. It stops when this object ends.
  static absl::StatusOr<std::unique_ptr<FolderServer>> Host(const std::string& folder,
                                                            const ServerOptions& options,
                                                            const Catalogue& catalogue,
                                                            Output& output);
  // Becomes a guest of the folder's server, or starts one here on a free loopback port. Such a
  // server stops when this object ends, which then waits for the guests to leave.
  static absl::StatusOr<std::unique_ptr<FolderServer>> Join(const std::string& folder,
                                                            const Catalogue& catalogue,
                                                            Output& output);

  FolderServer(std::unique_ptr<DataFolder> folder, Output& output)
      : folder_(std::move(folder)), output_(output) {}
  ~FolderServer();

  // For the admin, on this machine. They borrow this object, and have no patience with a server
  // that nobody would start again.
  const ClientOptions& client_options() const { return client_options_; }
  const DataFolder& folder() const { return *folder_; }
  // Null for a guest.
  const Server* server() const { return server_.get(); }

 private:
  static absl::StatusOr<std::unique_ptr<FolderServer>> Enter(const std::string& folder,
                                                             Output& output);
  absl::Status Start(ServerOptions options, const Catalogue& catalogue);
  absl::Status Visit();
  void AwaitLastTurnAtTheDoor();

  std::unique_ptr<DataFolder> folder_;
  Output& output_;
  std::unique_ptr<Server> server_;
  ClientOptions client_options_;
  bool waits_for_guests_ = false;
};

}  // namespace odeon::cli
