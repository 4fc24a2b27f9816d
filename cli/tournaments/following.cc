#include "odeon/cli/tournaments/following.h"

#include <fmt/core.h>
#include <odeon/client.h>

#include "odeon/cli/interruption.h"
#include "odeon/cli/remote.h"
#include "odeon/cli/tournaments/hosted_entrants.h"
#include "odeon/cli/tournaments/live_table.h"
#include "odeon/engine/nearest.h"
#include "odeon/sdk/cpp/backoff.h"

namespace odeon::cli {
namespace {

// For the server to notice that the run before this one has ended.
constexpr std::chrono::seconds kHandoverTime(2);

// Why it has stopped trying.
absl::Status Explained(const absl::Status& last, const std::string& name,
                       const std::string& program) {
  if (StopToken().stop_requested()) return Interrupted();
  if (!absl::IsAlreadyExists(last)) return last;
  return absl::AlreadyExistsError(
      fmt::format(R"(another run has the commands of {}; "{} tournament show" gives its table)",
                  Quoted(name), program));
}

}  // namespace

absl::Status FollowTournament(Context& context, const TournamentSetup& setup,
                              std::chrono::microseconds patience, v1::Tournament& latest) {
  const absl::StatusOr<ClientOptions> server = context.FindServer();
  if (!server.ok()) return server.status();
  const absl::StatusOr<Remote> remote = Remote::Connect(context);
  if (!remote.ok()) return remote.status();
  Output& output = context.output();
  // It outlives each stream, so the server never holds a stopped command to its clock.
  HostedEntrants hosted(setup, *remote, context);
  LiveTable table(output);
  v1::WatchTournamentRequest request;
  request.set_name(setup.plan.name());
  request.set_host(!setup.commands.empty());

  const auto millis = std::chrono::ceil<std::chrono::milliseconds>(patience);
  sdk::Backoff backoff(server->patience.count() > 0 ? millis : server->patience);
  sdk::Backoff handover(kHandoverTime);
  std::string address;  // Empty until a stream has answered.
  bool lost = false;
  const auto visit = [&](const v1::Tournament& update) {
    if (address.empty()) {
      address = server->locate ? server->locate().value_or(server->server) : server->server;
      if (std::exchange(lost, false)) output.Note("The server is back.");
      backoff.Reset();
    }
    latest = update;
    table.Show(latest);
    return hosted.Update(latest, address);
  };
  while (true) {
    absl::Status status = remote->Watch(request, visit);
    if (status.ok() && latest.stage() == v1::STAGE_FINISHED) return status;
    if (StopToken().stop_requested()) return Interrupted();
    if (status.ok()) status = absl::UnavailableError("the server has ended the stream");
    hosted.LoseServer();
    address.clear();
    // After a lost link, the other host is this run's own earlier stream.
    const bool taken = absl::IsAlreadyExists(status);
    if (!taken && !absl::IsUnavailable(status)) return status;
    if (!taken && !std::exchange(lost, true)) {
      output.Note("Trying again, since " + std::string(status.message()));
    }
    if ((lost ? backoff : handover).Wait(StopToken())) continue;
    return Explained(status, request.name(), context.program());
  }
}

}  // namespace odeon::cli
