#include "odeon/cli/folder_server.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "odeon/cli/interruption.h"

namespace odeon::cli {
namespace {

using Lock = DataFolder::Lock;

// Locks are polled, since a wait in the kernel could not heed a request to stop.
constexpr std::chrono::milliseconds kPollTime(10);
constexpr int kPollsBeforeNote = 100;

// A server that listens on every address is reached on loopback.
std::string Reachable(const std::string& address) {
  const size_t colon = address.rfind(':');
  const std::string host = address.substr(0, colon);
  return host == "0.0.0.0" || host == "[::]" ? "127.0.0.1" + address.substr(colon) : address;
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
        host.folder_->path().string(), host.folder_->ReadAddress().value_or("an unknown address"),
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
  if (absl::Status joined = hosts ? joiner.Start({}, catalogue) : joiner.Visit(); !joined.ok()) {
    return joined;
  }
  joiner.waits_for_guests_ = hosts;
  joiner.folder_->Release(Lock::kDoor);
  return entered;
}

FolderServer::~FolderServer() {
  if (!server_) return;
  AwaitLastTurnAtTheDoor();
  folder_->RemoveAddress();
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
    if (!Pause(kPollTime)) return Interrupted();
  }
  return std::make_unique<FolderServer>(*std::move(opened), output);
}

absl::Status FolderServer::Start(ServerOptions options, const Catalogue& catalogue) {
  options.database = folder_->database();
  absl::StatusOr<std::unique_ptr<Server>> started = Server::Start(options, catalogue);
  // Whatever its code, this is no wrong usage.
  if (!started.ok()) return absl::UnavailableError(started.status().message());
  server_ = *std::move(started);
  address_ = Reachable(server_->grpc_address());
  return folder_->WriteAddress(address_);
}

absl::Status FolderServer::Visit() {
  absl::StatusOr<std::string> address = folder_->ReadAddress();
  if (!address.ok()) return address.status();
  address_ = *std::move(address);
  if (folder_->TryShare(Lock::kGuests)) return absl::OkStatus();
  return absl::UnavailableError("cannot take a lock in " + folder_->path().string());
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
    Pause(kPollTime, stop);
  }
}

}  // namespace odeon::cli
