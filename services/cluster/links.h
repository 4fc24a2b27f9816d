#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "odeon/services/cluster/leg.h"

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

  // It does not call the peer before it returns. Null once it has stopped.
  std::shared_ptr<Leg> Open(const std::string& address, const Opening& opening,
                            std::shared_ptr<Peer> peer);
  // Forgets the connections to all others.
  void KeepOnly(const std::set<std::string>& addresses);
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

}  // namespace odeon::cluster
