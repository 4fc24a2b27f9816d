#include "odeon/services/runner/world_loads.h"

#include <utility>

namespace odeon::hosting {

LoadTicket WorldLoads::InterestIn(const std::string& key) {
  if (key.empty()) return std::make_shared<const char>();
  const std::scoped_lock lock(mutex_);
  if (interests_.size() >= sweep_at_) {
    absl::erase_if(interests_, [](const auto& each) { return each.second.expired(); });
    sweep_at_ = 2 * interests_.size() + kThreads;
  }
  std::weak_ptr<const void>& shared = interests_[key];
  LoadTicket interest = shared.lock();
  if (!interest) shared = interest = std::make_shared<const char>();
  return interest;
}

LoadTicket WorldLoads::Post(WorldLoad load) {
  const auto ticket = std::make_shared<const LoadTicket>(InterestIn(load.key));
  pool_.Post(
      [this, run = std::move(load.run), own = std::weak_ptr(ticket),
       anyones = std::weak_ptr(*ticket)]() mutable {
        if (!own.expired() && !stopping_) run([&] { return anyones.expired() || stopping_; });
      },
      load.key.empty() ? load.account : load.key);
  return ticket;
}

void WorldLoads::Stop() {
  stopping_ = true;
  pool_.Stop();
}

}  // namespace odeon::hosting
