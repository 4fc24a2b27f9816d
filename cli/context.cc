#include "odeon/cli/context.h"

#include <fmt/core.h>
#include <odeon/client.h>

#include <utility>

#include "odeon/cli/folder_server.h"
#include "odeon/cli/input_file.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/quantities.h"

namespace odeon::cli {
namespace {

// The admin's token goes only to the server that holds the data folder.
std::string AdminTokenFor(const CommonFlags& flags) {
  const std::unique_ptr<DataFolder> folder = DataFolder::OpenIfUsed(flags.data);
  const std::optional<DataFolder::Notice> notice = folder ? folder->ReadNotice() : std::nullopt;
  if (!notice || (flags.server != notice->address && flags.server != notice->local_address))
    return "";
  return folder->ReadAdminToken().value_or("");
}

absl::StatusOr<ClientOptions> NamedServer(const CommonFlags& flags) {
  if (flags.insecure && flags.tls) {
    return absl::InvalidArgumentError("give --tls or --insecure, not both");
  }
  ClientOptions options{.server = flags.server,
                        .token = flags.token.empty() ? AdminTokenFor(flags) : flags.token};
  if (flags.tls) options.security = Security::kTls;
  if (flags.insecure) {
    options.security = Security::kPlain;
  } else if (!flags.tls_ca.empty()) {
    absl::StatusOr<std::string> certificates = ReadSmallFile(flags.tls_ca);
    if (!certificates.ok()) return certificates.status();
    if (certificates->empty()) return absl::FailedPreconditionError(flags.tls_ca + " is empty");
    options.trusted_certificates = *std::move(certificates);
  }
  return options;
}

}  // namespace

Context::Context(std::string program, CommonFlags flags, Catalogue catalogue, Output& output)
    : program_(std::move(program)),
      flags_(std::move(flags)),
      catalogue_(std::move(catalogue)),
      output_(output) {}

Context::~Context() = default;

absl::StatusOr<ClientOptions> Context::FindServer() {
  CatchInterruptions();
  if (!flags_.server.empty()) return NamedServer(flags_);
  if (!folder_server_) {
    auto joined = FolderServer::Join(flags_.data, catalogue_, output_);
    if (!joined.ok()) return joined.status();
    folder_server_ = *std::move(joined);
  }
  ClientOptions options = folder_server_->client_options();
  if (!flags_.token.empty()) options.token = flags_.token;
  return options;
}

absl::StatusOr<Client> Context::Connect(std::optional<std::chrono::microseconds> patience) {
  absl::StatusOr<ClientOptions> server = FindServer();
  if (!server.ok()) return server.status();
  if (patience && server->patience.count() > 0) {
    server->patience = std::chrono::ceil<std::chrono::milliseconds>(*patience);
  }
  server->on_link = [this](bool up, std::string_view why) {
    output_.Note(up ? "The server is back." : fmt::format("Trying again, since {}", why));
  };
  if (server->patience.count() == 0) server->on_link = nullptr;
  return Client::Connect(*server);
}

Parameter PatienceFlag(std::chrono::microseconds& patience) {
  return {.name = "--patience",
          .value = "TIME",
          .help = fmt::format("How long a lost server is tried again. {} unless given.",
                              TimeText(patience)),
          .read = Time(patience, {}, std::chrono::days(365))};
}

}  // namespace odeon::cli
