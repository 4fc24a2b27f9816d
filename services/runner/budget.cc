#include "odeon/services/runner/budget.h"

#include <fmt/core.h>

namespace odeon::hosting {

absl::Status Budget::Admit(const std::string& account, Load load) {
  const int64_t room = (limits_.memory_bytes - kBaseBytes) / 4 * 3;
  const auto refusal = [](const std::string& limit) {
    return absl::ResourceExhaustedError("this would pass " + limit);
  };
  const std::scoped_lock lock(mutex_);
  if (matches_.matches + load.matches > limits_.live_matches) {
    return refusal(fmt::format("the limit of {} live matches", limits_.live_matches));
  }
  if (matches_.bytes + load.bytes > room || bytes_ + load.bytes > limits_.memory_bytes) {
    return refusal(
        fmt::format("the server's memory budget of {} MiB", limits_.memory_bytes / kMiB));
  }
  if (!account.empty()) {
    const auto found = accounts_.find(account);
    const Load own = found == accounts_.end() ? Load{} : found->second;
    if (own.matches + load.matches > limits_.ShareOf(limits_.live_matches)) {
      return refusal(fmt::format("one client's share of {} live matches",
                                 limits_.ShareOf(limits_.live_matches)));
    }
    if (own.bytes + load.bytes > limits_.ShareOf(room)) {
      return refusal(
          fmt::format("one client's share of {}% of the memory budget", limits_.share_percent));
    }
  }
  Add(account, load);
  return absl::OkStatus();
}

void Budget::Adopt(const std::string& account, Load load) {
  const std::scoped_lock lock(mutex_);
  Add(account, load);
}

void Budget::Add(const std::string& account, Load load) {
  bytes_ += load.bytes;
  matches_.matches += load.matches;
  matches_.bytes += load.bytes;
  if (account.empty()) return;
  const auto own = accounts_.try_emplace(account).first;
  own->second.matches += load.matches;
  own->second.bytes += load.bytes;
  if (own->second.matches == 0) accounts_.erase(own);
}

}  // namespace odeon::hosting
