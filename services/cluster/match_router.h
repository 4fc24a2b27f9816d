#pragma once

#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <memory>
#include <mutex>

#include "odeon/services/cluster/play_route.h"
#include "odeon/services/cluster/watchers.h"
#include "odeon/services/runner/host.h"

namespace odeon::cluster {

// Takes each call about matches to the shard that it is for. It borrows the node.
class MatchRouter final : public hosting::Host {
 public:
  MatchRouter(Node& node, std::string_view secret) : node_(node), tokens_(secret) {}

  // Call it whenever the node has read its map.
  void FollowMap();
  // From now on, streams end by the server's doing.
  void BeginStopping() { stopping_ = true; }
  // Call it once the node has stopped.
  void Stop() {
    pool_.Stop();
    waiting_pool_.Stop();
  }

  hosting::Moment Now() override;
  const hosting::SeatTokens& tokens() const override { return tokens_; }
  absl::Status health() const override { return node_.health(); }

  void Create(Caller caller, const v1::CreateMatchesRequest& request,
              v1::CreateMatchesResponse& response, Reply reply) override;
  void Abort(Caller caller, const MatchId& id, const v1::AbortMatchRequest& request,
             Reply reply) override;
  void Get(Caller caller, const MatchId& id, v1::Match& match, Reply reply) override;
  void List(const MatchId& after, int limit, std::map<MatchId, v1::Match>& matches,
            Reply reply) override;
  void Play(const std::shared_ptr<const hosting::Frame>& frame) override;
  void Leave(const std::shared_ptr<Peer>& peer) override;
  void Watch(const MatchId& id, int who, bool compact, std::shared_ptr<Peer> peer) override;
  void Unwatch(const MatchId& id, std::shared_ptr<Peer> peer) override;

 private:
  void AskAbout(const MatchId& id, Opening opening, google::protobuf::MessageLite* response,
                Reply reply);
  absl::Status ListAll(const Opening& opening, std::map<MatchId, v1::Match>& matches);

  Node& node_;
  const hosting::SeatTokens tokens_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  absl::flat_hash_map<const Peer*, std::shared_ptr<PlayRoute>> routes_;
  Watchers watchers_;
  hosting::TaskPool pool_{2};
  hosting::TaskPool waiting_pool_{8};  // For calls that wait for another node.
};

}  // namespace odeon::cluster
