#include "odeon/cli/context.h"

#include <odeon/client.h>

#include <utility>

#include "odeon/cli/folder_server.h"
#include "odeon/cli/interruption.h"

namespace odeon::cli {

Context::Context(std::string program, CommonFlags flags, Catalogue catalogue, Output& output)
    : program_(std::move(program)),
      flags_(std::move(flags)),
      catalogue_(std::move(catalogue)),
      output_(output) {}

Context::~Context() = default;

absl::StatusOr<ClientOptions> Context::FindServer() {
  CatchInterruptions();
  if (!flags_.server.empty()) return ClientOptions{.server = flags_.server};
  if (!folder_server_) {
    auto joined = FolderServer::Join(flags_.data, catalogue_, output_);
    if (!joined.ok()) return joined.status();
    folder_server_ = *std::move(joined);
  }
  return ClientOptions{.server = folder_server_->address()};
}

absl::StatusOr<Client> Context::Connect() {
  const absl::StatusOr<ClientOptions> server = FindServer();
  if (!server.ok()) return server.status();
  return Client::Connect(*server);
}

}  // namespace odeon::cli
