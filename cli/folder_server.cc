#include "odeon/cli/folder_server.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "odeon/cli/interruption.h"
#include "odeon/cli/limit_flags.h"

namespace odeon::cli {
namespace {

using Lock = DataFolder::Lock;

// Locks are polled, since a wait in the kernel could not heed a request to stop.
constexpr std::chrono::milliseconds kLockPollTime(10);
constexpr int kPollsBeforeNote = 100;

// For a server inside a command. The players of the matches that it resumes cannot reach it, so
// their time to come back must not run out.
ServerOptions PassingOptions() {
  ServerOptions options{.limits = DefaultLimits()};
  options.limits.rejoin_millis = std::chrono::milliseconds(std::chrono::days(365)).count();
  return options;
}

}  // namespace

absl::StatusOr<std::unique_ptr<FolderServer>> FolderServer::Host(const std::string& folder,
                                                                 const ServerOptions& options,
                                                                 const Catalogue& catalogue,
                                                                 Output& output) {
  absl::StatusOr<std::unique_ptr<FolderServer>> entered = Enter(folder, output);
  if (!entered.ok()) return entered;
  FolderServer& host = **entered;
  if (!host.folder_->TryTake(Lock::kServer)) {
    return absl::FailedPreconditionError(fmt::format(
        "the data folder {} is in use by the server at {} (process {}); stop that one, or name "
        "another folder with --data",
        host.folder_->path().string(),
        host.folder_->ReadNotice().value_or(DataFolder::Notice()).address,
        host.folder_->Holder(Lock::kServer).value_or(0)));
  }
  if (absl::Status started = host.Start(options, catalogue); !started.ok()) return started;
  host.folder_->Release(Lock::kDoor);
  return entered;
}

absl::StatusOr<std::unique_ptr<FolderServer>> FolderServer::Join(const std::string& folder,
                                                                 const Catalogue& catalogue,
                                                                 Output& output) {
  absl::StatusOr<std::unique_ptr<FolderServer>> entered = Enter(folder, output);
  if (!entered.ok()) return entered;
  FolderServer& joiner = **entered;
  const bool hosts = joiner.folder_->TryTake(Lock::kServer);
  joiner.waits_for_guests_ = hosts;
  absl::Status joined = hosts ? joiner.Start(PassingOptions(), catalogue) : joiner.Visit();
  if (!joined.ok()) return joined;
  joiner.folder_->Release(Lock::kDoor);
  return entered;
}

FolderServer::~FolderServer() {
  if (!server_) return;
  AwaitLastTurnAtTheDoor();
  folder_->RemoveNotice();
  server_.reset();
}

absl::StatusOr<std::unique_ptr<FolderServer>> FolderServer::Enter(const std::string& folder,
                                                                  Output& output) {
  absl::StatusOr<std::unique_ptr<DataFolder>> opened = DataFolder::Open(folder);
  if (!opened.ok()) return opened.status();
  for (int polls = 1; !(*opened)->TryTake(Lock::kDoor); ++polls) {
    if (polls == kPollsBeforeNote) {
      output.Note(fmt::format("Waiting for the server of {} to start or stop.",
                              (*opened)->path().string()));
    }
    if (!Pause(kLockPollTime)) return Interrupted();
  }
  return std::make_unique<FolderServer>(*std::move(opened), output);
}

absl::Status FolderServer::Start(ServerOptions options, const Catalogue& catalogue) {
  folder_->RemoveNotice();
  absl::StatusOr<std::string> token = folder_->ProvideAdminToken(options.admin_token);
  if (!token.ok()) return token.status();
  options.admin_token = *token;
  options.database = folder_->database();
  absl::StatusOr<std::unique_ptr<Server>> started = Server::Start(options, catalogue);
  if (!started.ok()) return started.status();
  server_ = *std::move(started);
  client_options_ = {.server = server_->local_address(), .token = *std::move(token)};
  return folder_->WriteNotice(
      {server_->local_address(), server_->grpc_address(), waits_for_guests_});
}

absl::Status FolderServer::Visit() {
  const std::optional<DataFolder::Notice> notice = folder_->ReadNotice();
  if (!notice) {
    return absl::FailedPreconditionError(
        fmt::format("a server holds {}, but its address is gone from there; name it with --server",
                    folder_->path().string()));
  }
  absl::StatusOr<std::string> token = folder_->ReadAdminToken();
  if (!token.ok()) return token.status();
  client_options_ = {.server = notice->local_address, .token = *std::move(token)};
  if (notice->waits_for_guests) {
    client_options_.patience = {};
    if (folder_->TryShare(Lock::kGuests)) return absl::OkStatus();
    return absl::UnavailableError("cannot take a lock in " + folder_->path().string());
  }
  // It may come back on another port. A server inside a command would leave again at once.
  client_options_.locate = [this]() -> std::optional<std::string> {
    const std::optional<DataFolder::Notice> now = folder_->ReadNotice();
    if (!now || now->waits_for_guests) return std::nullopt;
    return now->local_address;
  };
  return absl::OkStatus();
}

// Guests come in by the door, so none can arrive once it is held. A command that was itself
// interrupted still serves its guests: it takes another signal to cut them off.
void FolderServer::AwaitLastTurnAtTheDoor() {
  const std::stop_token stop = StopToken().stop_requested() ? std::stop_token() : StopToken();
  for (int polls = 1; !stop.stop_requested(); ++polls) {
    if (folder_->TryTake(Lock::kDoor)) {
      if (!waits_for_guests_ || !folder_->Holder(Lock::kGuests)) return;
      folder_->Release(Lock::kDoor);
    }
    if (polls == kPollsBeforeNote) {
      output_.Note(fmt::format("Waiting for the other commands that use {}. Ctrl-C cuts them off.",
                               folder_->path().string()));
    }
    Pause(kLockPollTime, stop);
  }
}

}  // namespace odeon::cli
