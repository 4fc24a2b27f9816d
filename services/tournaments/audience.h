#pragma once

#include <memory>
#include <vector>

#include "odeon/services/runner/peer.h"
#include "odeon/v1/tournaments.pb.h"

namespace odeon::tournaments {

// Sends one update, and ends the stream if the tournament has finished.
void Show(v1::Tournament tournament, const std::shared_ptr<hosting::Peer>& peer);

// A tournament's watchers, who are told of changes a few times a second.
class Audience {
 public:
  void Add(std::shared_ptr<hosting::Peer> peer) { peers_.push_back(std::move(peer)); }
  void Remove(const std::shared_ptr<hosting::Peer>& peer) { std::erase(peers_, peer); }
  void Dismiss(const absl::Status& status);

  void NoteChange() { behind_ = true; }
  // When the next update is to go out. Instant::max() where there is nothing to tell.
  hosting::Instant due() const {
    return behind_ && !peers_.empty() ? next_ : hosting::Instant::max();
  }
  void Tell(v1::Tournament tournament);

 private:
  std::vector<std::shared_ptr<hosting::Peer>> peers_;
  bool behind_ = false;
  hosting::Instant next_;
};

}  // namespace odeon::tournaments
