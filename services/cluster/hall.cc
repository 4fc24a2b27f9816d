#include "odeon/services/cluster/hall.h"

namespace odeon::cluster {

absl::Status Hall::ResumeMatches(int workers, std::optional<uint8_t> only_shard) {
  absl::StatusOr<std::unique_ptr<hosting::Runner>> runner =
      hosting::Runner::Start({.store = store_,
                              .games = grounds_.games,
                              .metrics = grounds_.metrics,
                              .pool = pool_,
                              .budget = grounds_.budget,
                              .deals = deals_,
                              .limits = grounds_.limits,
                              .workers = workers,
                              .on_health = grounds_.on_health,
                              .tidings = tournaments_.Tidings(),
                              .only_shard = only_shard});
  if (!runner.ok()) return runner.status();
  runner_ = *std::move(runner);
  return absl::OkStatus();
}

absl::Status Hall::ResumeTournaments() {
  return tournaments_.Start({store_, grounds_.games, *runner_, grounds_.players,
                             tournaments_.presence(), grounds_.budget, deals_, grounds_.limits});
}

void Hall::Stop() {
  tournaments_.Stop();
  if (runner_) runner_->Stop();
  pool_.Stop();
}

}  // namespace odeon::cluster
