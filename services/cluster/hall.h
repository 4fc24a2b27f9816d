#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "odeon/services/tournaments/registry.h"

namespace odeon::cluster {

// A runner, and the tournaments that play on it. A server on SQLite has one, and a node one for
// each of its shards. It borrows all that it is given.
class Hall {
 public:
  // What all halls of a server share.
  struct Grounds {
    hosting::GameCache& games;
    hosting::Metrics& metrics;
    hosting::Budget& budget;
    const hosting::Players& players;
    const hosting::Limits& limits;
    std::function<void()> on_health;
  };

  Hall(Grounds grounds, Store& store, hosting::LiveDeals::Sharing sharing = {})
      : grounds_(std::move(grounds)), store_(store), deals_(std::move(sharing)) {}
  ~Hall() { Stop(); }

  // Once each, in this order. They block.
  absl::Status ResumeMatches(int workers, std::optional<uint8_t> only_shard = std::nullopt);
  absl::Status ResumeTournaments();
  // Commits what it can, and drops what it is given later. It blocks.
  void Stop();

  hosting::LiveDeals& deals() { return deals_; }
  // Once the matches have resumed.
  hosting::Runner& runner() { return *runner_; }
  tournaments::Registry& tournaments() { return tournaments_; }

 private:
  const Grounds grounds_;
  Store& store_;
  hosting::LiveDeals deals_;
  hosting::TaskPool pool_{2};
  tournaments::Registry tournaments_;
  std::unique_ptr<hosting::Runner> runner_;
};

}  // namespace odeon::cluster
