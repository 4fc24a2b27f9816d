#include "odeon/services/cluster/links.h"

#include <utility>
#include <vector>

#include "odeon/node/v1/node.grpc.pb.h"
#include "odeon/services/cluster/duplex.h"
#include "odeon/services/cluster/identity.h"

namespace odeon::cluster {

using node::v1::VisitRequest;
using node::v1::VisitResponse;

class Links::Link final : public Duplex<grpc::ClientBidiReactor<VisitRequest, VisitResponse>,
                                        VisitResponse, VisitRequest>,
                          public Leg,
                          public std::enable_shared_from_this<Link> {
 public:
  Link(Links& links, const std::shared_ptr<grpc::Channel>& channel, uint8_t shard,
       std::optional<int64_t> epoch, std::shared_ptr<Peer> peer)
      : links_(links), shard_(shard), epoch_(epoch), stub_(channel), peer_(std::move(peer)) {}

  bool IsOutdatedBy(const postgres::Census& census) const {
    const auto now = census.shards.find(shard_);
    return epoch_ && (now == census.shards.end() || now->second.epoch != *epoch_);
  }

  void Start(const Opening& opening) {
    stub_.async()->Visit(&context_, this);
    // For the writes, which come from outside gRPC's reactions.
    AddHold();
    Send([&](VisitRequest& request) { *request.mutable_opening() = opening; });
    Listen();
    StartCall();
  }

  void Play(Commands commands) override {
    const std::scoped_lock lock(mutex_);
    if (done_) return;
    unanswered_.push_back(commands.owner);
    Send([&](VisitRequest& request) {
      for (const v1::Command* command : commands.list) *request.add_commands() = *command;
      request.set_echo(commands.echo);
    });
  }

  void End(bool excused) override {
    if (excused) return context_.TryCancel();
    Send([](VisitRequest& request) { request.set_leave(true); });
  }

 private:
  template <class Fill>
  void Send(const Fill& fill) {
    Say([](const VisitRequest&) { return false; }, fill);
  }

  void Hear(VisitResponse response) override {
    if (response.hold_back_micros() != 0) peer_->HoldBack(Micros(response.hold_back_micros()));
    if (response.has_answer()) peer_->Send(std::move(*response.mutable_answer()));
    if (response.superseded()) peer_->Supersede();
    for (uint32_t each = 0; each < response.answered(); ++each) {
      std::shared_ptr<const void> owner;  // Its end may bring more commands.
      const std::scoped_lock lock(mutex_);
      if (unanswered_.empty()) break;
      owner = std::move(unanswered_.front());
      unanswered_.pop_front();
    }
    if (!response.has_end()) return;
    ended_ = true;
    peer_->Close({static_cast<absl::StatusCode>(response.end().code()), response.end().message()});
    context_.TryCancel();
  }

  void HangUp() override { RemoveHold(); }

  void OnDone(const grpc::Status& /*status*/) override {
    const std::shared_ptr<Link> self = shared_from_this();
    if (!ended_) peer_->Close(Unanswered());
    peer_.reset();
    {
      std::deque<std::shared_ptr<const void>> owners;
      const std::scoped_lock lock(mutex_);
      done_ = true;
      owners.swap(unanswered_);
    }
    const std::scoped_lock lock(links_.mutex_);
    links_.open_.erase(self);
    links_.emptied_.notify_all();
  }

  Links& links_;
  const uint8_t shard_;
  const std::optional<int64_t> epoch_;
  node::v1::Node::Stub stub_;
  grpc::ClientContext context_;
  std::shared_ptr<Peer> peer_;
  bool ended_ = false;
  std::mutex mutex_;
  std::deque<std::shared_ptr<const void>> unanswered_;
  bool done_ = false;
};

std::shared_ptr<grpc::Channel> Links::ChannelTo(const std::string& address) {
  std::shared_ptr<grpc::Channel>& channel = channels_[address];
  if (channel) return channel;
  grpc::ChannelArguments arguments;
  for (const auto& [name, value] : LinkArguments(lease_)) arguments.SetInt(name, value);
  arguments.SetSslTargetNameOverride(kNodeName);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 250);
  // Despite its name, this is how long an attempt to connect may take.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, static_cast<int>(lease_.count() / 2));
  channel = grpc::CreateCustomChannel(
      "dns:///" + address, grpc::SslCredentials({identity_, identity_, identity_}), arguments);
  return channel;
}

std::shared_ptr<Leg> Links::Open(const std::string& address, std::optional<int64_t> epoch,
                                 const Opening& opening, std::shared_ptr<Peer> peer) {
  std::unique_lock lock(mutex_);
  if (stopped_) return nullptr;
  auto link =
      std::make_shared<Link>(*this, ChannelTo(address), opening.shard(), epoch, std::move(peer));
  open_.insert(link);
  lock.unlock();
  link->Start(opening);
  return link;
}

void Links::Follow(const postgres::Census& census) {
  const std::set<std::string> holders = HoldersIn(census);
  std::vector<std::shared_ptr<Link>> outdated;
  std::unique_lock lock(mutex_);
  std::erase_if(channels_, [&](const auto& each) { return !holders.contains(each.first); });
  for (const std::shared_ptr<Link>& link : open_) {
    if (link->IsOutdatedBy(census)) outdated.push_back(link);
  }
  lock.unlock();
  for (const std::shared_ptr<Link>& link : outdated) link->End(/*excused=*/true);
}

void Links::Stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  const std::set<std::shared_ptr<Link>> open = open_;
  lock.unlock();
  for (const std::shared_ptr<Link>& link : open) link->End(/*excused=*/true);
  lock.lock();
  emptied_.wait(lock, [&] { return open_.empty(); });
}

std::set<std::string> HoldersIn(const postgres::Census& census) {
  std::set<std::string> holders;
  for (const auto& [shard, holding] : census.shards) {
    if (!holding.orphaned) holders.insert(holding.holder);
  }
  return holders;
}

}  // namespace odeon::cluster
