#include "odeon/services/tournaments/audience.h"

#include <span>
#include <string>
#include <utility>

namespace odeon::tournaments {
namespace {

constexpr std::chrono::milliseconds kBetweenUpdates(250);

void ShowAll(v1::Tournament tournament, std::span<const std::shared_ptr<hosting::Peer>> peers) {
  const bool last = tournament.stage() == v1::STAGE_FINISHED;
  v1::WatchTournamentResponse response;
  *response.add_updates() = std::move(tournament);
  const std::string frame = response.SerializeAsString();
  for (const std::shared_ptr<hosting::Peer>& peer : peers) {
    peer->Send(frame);
    if (last) peer->Close(absl::OkStatus());
  }
}

}  // namespace

void Show(v1::Tournament tournament, const std::shared_ptr<hosting::Peer>& peer) {
  ShowAll(std::move(tournament), {&peer, 1});
}

void Audience::Dismiss(const absl::Status& status) {
  for (const std::shared_ptr<hosting::Peer>& peer : std::exchange(peers_, {})) peer->Close(status);
}

void Audience::Tell(v1::Tournament tournament) {
  ShowAll(std::move(tournament), peers_);
  behind_ = false;
  next_ = hosting::SteadyNow() + kBetweenUpdates;
}

}  // namespace odeon::tournaments
