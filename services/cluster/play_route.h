#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "odeon/services/cluster/node.h"

namespace odeon::cluster {

// Spreads one Play stream over the shards of its seats, with a leg to each. A seat whose shard has
// no node waits to be taken. If a leg breaks that the client has heard from, the stream is closed,
// and the client takes its seats again as after a restart. Safe on any thread; nothing blocks.
class PlayRoute : public std::enable_shared_from_this<PlayRoute> {
 public:
  PlayRoute(Node& node, const hosting::SeatTokens& tokens, std::shared_ptr<Peer> client)
      : node_(node), tokens_(tokens), client_(std::move(client)) {}

  void Play(const std::shared_ptr<const hosting::Frame>& frame);
  // Call it whenever the map has been read.
  void Follow(const Node::Map& map);
  // Ends its legs, for good.
  void End(bool excused);

 private:
  class Mouth;

  struct Branch {
    std::shared_ptr<Mouth> mouth;
    std::shared_ptr<Leg> leg;
    std::vector<v1::Command> unanswered_takes;
    bool has_player = false;
  };

  struct Waiting {
    v1::Command take;
    Instant since;
  };

  void Break(const Mouth& mouth, absl::Status status);
  void Fail(absl::Status status);

  // These need the mutex.
  absl::Status Spread(const std::shared_ptr<const hosting::Frame>& frame);
  Branch* Reach(uint8_t shard);
  void Send(Branch& branch, Commands commands);
  void SendCopy(Branch& branch, const v1::Command& command, bool echo);
  void SeatPlayerEverywhere(const postgres::Census& census);

  Node& node_;
  const hosting::SeatTokens& tokens_;
  const std::shared_ptr<Peer> client_;
  std::mutex mutex_;
  bool over_ = false;
  std::optional<uint8_t> home_;  // It answers what is about no other shard.
  std::map<uint8_t, Branch> branches_;
  std::vector<Waiting> waiting_;
  std::optional<v1::Command> players_take_;
  std::shared_ptr<const postgres::Census> followed_;  // Null while something is left to try.
};

}  // namespace odeon::cluster
