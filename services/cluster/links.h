#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "odeon/services/cluster/leg.h"
#include "odeon/storage/postgres/shards.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace odeon::cluster {

// This node's visits to others. Safe on any thread.
class Links {
 public:
  Links(std::string identity, std::chrono::milliseconds lease)
      : identity_(std::move(identity)), lease_(lease) {}
  ~Links() { Stop(); }

  // It does not call the peer before it returns. Null once it has stopped. `epoch` is that of the
  // opening's shard, if it is for one.
  std::shared_ptr<Leg> Open(const std::string& address, std::optional<int64_t> epoch,
                            const Opening& opening, std::shared_ptr<Peer> peer);
  // Breaks the visits to shards that have moved, and forgets the nodes that hold none. One that has
  // lost the database still answers pings, and would keep its visitors waiting.
  void Follow(const postgres::Census& census);
  // Breaks all visits, and waits for them to end.
  void Stop();

 private:
  class Link;

  std::shared_ptr<grpc::Channel> ChannelTo(const std::string& address);

  const std::string identity_;
  const std::chrono::milliseconds lease_;
  std::mutex mutex_;
  std::condition_variable emptied_;
  std::map<std::string, std::shared_ptr<grpc::Channel>> channels_;
  std::set<std::shared_ptr<Link>> open_;
  bool stopped_ = false;
};

// The addresses of the nodes whose leases are good.
std::set<std::string> HoldersIn(const postgres::Census& census);

}  // namespace odeon::cluster
