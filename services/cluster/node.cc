#include "odeon/services/cluster/node.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <latch>
#include <set>
#include <thread>
#include <utility>

#include "odeon/services/cluster/identity.h"

namespace odeon::cluster {
namespace {

constexpr std::chrono::milliseconds kLongestRest(250);
constexpr std::chrono::milliseconds kHandoverTime(1'000);

// Turns what comes back on a leg into a reply.
class Answer final : public Peer {
 public:
  Answer(Caller caller, google::protobuf::MessageLite* response, Reply reply)
      : caller_(std::move(caller)), response_(response), reply_(std::move(reply)) {}

  void Send(std::string bytes) override { bytes_ += bytes; }
  void Close(absl::Status status) override {
    if (closed_.exchange(true)) return;
    const bool read = !status.ok() || response_ == nullptr || response_->ParseFromString(bytes_);
    reply_(read ? std::move(status) : absl::InternalError("another node's answer is malformed"));
  }
  bool closed() const override { return closed_; }
  const Caller& caller() const override { return caller_; }

 private:
  const Caller caller_;
  google::protobuf::MessageLite* const response_;
  Reply reply_;
  std::string bytes_;
  std::atomic<bool> closed_ = false;
};

// For a visit that needs no shard.
class Idle final : public Leg {
 public:
  void Play(Commands /*commands*/) override {}
  void End(bool /*excused*/) override {}
};

bool HasOrphans(const postgres::Census& census) {
  return std::ranges::any_of(census.shards, [](const auto& each) { return each.second.orphaned; });
}

absl::Status DatabaseAway() {
  return absl::UnavailableError("its database is away; matches are paused until it is back");
}

}  // namespace

absl::Status Node::Start() {
  absl::StatusOr<std::string> identity = NewIdentity();
  if (identity.ok()) identity = shards().ShareIdentity(*identity);
  if (!identity.ok()) return identity.status();
  links_.emplace(*identity, parts_.lease);
  auto guests = Guests::Listen(parts_.address, *identity, parts_.lease,
                               std::bind_front(&Node::Receive, this));
  if (!guests.ok()) return guests.status();
  guests_ = *std::move(guests);
  address_ = guests_->address();
  if (absl::Status read = Survey(); !read.ok()) return read;

  const std::chrono::milliseconds rest = std::min(parts_.lease / 8, kLongestRest);
  renewer_.Start(rest, [this] { Renew(); });
  while (Homes() < parts_.homes) {
    const absl::StatusOr<bool> claimed = Claim(/*as_home=*/true);
    if (!claimed.ok()) return claimed.status();
    if (!*claimed) break;
  }
  if (Homes() == 0) return absl::ResourceExhaustedError("other nodes hold all 256 shards");
  Announce();
  surveyor_.Start(rest, [this] {
    Survey().IgnoreError();
    parts_.on_census();
  });
  tender_.Start(rest, [this] { Tend(); });
  return absl::OkStatus();
}

void Node::Stop() {
  if (stopped_.exchange(true)) return;
  parts_.grounds.database->GiveUp();
  tender_.Stop();
  surveyor_.Stop();
  for (const std::shared_ptr<Stage>& stage : stages()) Drop(stage->lease().shard());
  renewer_.Stop();
  if (guests_) Announce();
  guests_.reset();
  pool_.Stop();
  if (links_) links_->Stop();
}

absl::Status Node::health() const {
  const auto works = [](const auto& stage) { return stage->hall().runner().health().ok(); };
  if (away_ || !std::ranges::all_of(stages(), works)) return DatabaseAway();
  return Homes() > 0 ? absl::OkStatus() : Moving();
}

std::vector<std::shared_ptr<Stage>> Node::stages() const {
  std::vector<std::shared_ptr<Stage>> open;
  const std::scoped_lock lock(mutex_);
  for (const auto& [shard, holding] : holdings_) {
    if (holding.stage) open.push_back(holding.stage);
  }
  return open;
}

int Node::Homes() const {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(
      std::ranges::count_if(holdings_, [](const auto& each) { return each.second.home; }));
}

absl::StatusOr<uint8_t> Node::Home() {
  std::vector<uint8_t> homes;
  const std::scoped_lock lock(mutex_);
  for (const auto& [shard, holding] : holdings_) {
    if (holding.home) homes.push_back(shard);
  }
  if (homes.empty()) return Moving();
  return homes[next_home_++ % homes.size()];
}

Node::Map Node::map() const {
  const std::scoped_lock lock(mutex_);
  return map_;
}

std::shared_ptr<Stage> Node::StageOf(uint8_t shard) const {
  const std::scoped_lock lock(mutex_);
  const auto found = holdings_.find(shard);
  return found == holdings_.end() ? nullptr : found->second.stage;
}

absl::StatusOr<uint8_t> Node::Locate(uint8_t shard) {
  const Map known = map();
  const auto holding = known.census->shards.find(shard);
  if (StageOf(shard) || (holding != known.census->shards.end() && !holding->second.orphaned)) {
    return shard;
  }
  if (absl::Status read = Survey(); !read.ok()) return read;
  return map().census->shards.contains(shard) ? shard : Home();
}

std::shared_ptr<Leg> Node::Open(uint8_t shard, Opening opening, std::shared_ptr<Peer> peer) {
  if (const std::shared_ptr<Stage> stage = StageOf(shard)) {
    return stage->Receive(std::move(opening), std::move(peer));
  }
  const Map known = map();
  const auto found = known.census->shards.find(shard);
  if (found == known.census->shards.end()) return nullptr;
  const postgres::Census::Holding& holding = found->second;
  if (holding.orphaned || holding.holder == address_) return nullptr;
  opening.set_shard(shard);
  return links_->Open(holding.holder, holding.epoch, opening, std::move(peer));
}

void Node::Ask(uint8_t shard, Opening opening, google::protobuf::MessageLite* response,
               Reply reply) {
  const auto answer = std::make_shared<Answer>(CallerOf(opening), response, std::move(reply));
  if (!Open(shard, std::move(opening), answer)) answer->Close(Moving());
}

absl::Status Node::Insist(bool changes, const std::function<absl::Status()>& attempt) {
  for (const Instant end = hosting::SteadyNow() + kHandoverTime;;) {
    absl::Status status = attempt();
    const bool again = changes ? status == Moving() : absl::IsUnavailable(status);
    if (!again || stopped_ || hosting::SteadyNow() > end || !Survey().ok()) return status;
    std::this_thread::sleep_for(kHandoverTime / 50);
  }
}

std::shared_ptr<Leg> Node::Receive(Opening opening, std::shared_ptr<Peer> peer) {
  if (opening.has_refresh()) {
    Reply reply([peer = std::move(peer)](absl::Status status) { peer->Close(std::move(status)); });
    pool_.Post([this, reply = std::move(reply)]() mutable {
      reply(Survey());
      Hurry();
    });
    return std::make_shared<Idle>();
  }
  const std::shared_ptr<Stage> stage = StageOf(opening.shard());
  return stage ? stage->Receive(std::move(opening), std::move(peer)) : nullptr;
}

// One that does not answer reads them by itself, within a moment of its return.
void Node::Announce() {
  Survey().IgnoreError();
  std::set<std::string> others = HoldersIn(*map().census);
  others.erase(address_);
  Opening opening;
  opening.set_refresh(true);
  const auto waiting = std::make_shared<std::latch>(std::ssize(others));
  for (const std::string& address : others) {
    Reply reply([waiting](const absl::Status&) { waiting->count_down(); });
    links_->Open(address, std::nullopt, opening,
                 std::make_shared<Answer>(Caller(), nullptr, std::move(reply)));
  }
  waiting->wait();
}

absl::Status Node::Survey() {
  const std::scoped_lock surveying(survey_mutex_);
  const Instant began = hosting::SteadyNow();
  const std::shared_ptr<const postgres::Census> last = map().census;
  absl::StatusOr<postgres::Census> census = shards().Survey();
  absl::Status status = census.status();
  if (status.ok() && census->players_revision != last->players_revision) {
    status = parts_.read_players();
  }
  if (status.ok() && census->worlds_revision != last->worlds_revision) {
    status = parts_.read_worlds();
  }
  if (away_.exchange(!status.ok()) == status.ok()) parts_.grounds.hall.on_health();
  if (!status.ok()) return status;

  links_->Follow(*census);
  const bool has_orphans = HasOrphans(*census);
  {
    const std::scoped_lock lock(mutex_);
    map_ = {*census == *last ? last : std::make_shared<postgres::Census>(*std::move(census)),
            began};
  }
  if (has_orphans && !HasOrphans(*last)) tender_.Hurry();
  return absl::OkStatus();
}

void Node::Renew() {
  // So clocks stop when the database goes away, though nobody moves.
  for (const std::shared_ptr<Stage>& stage : stages()) stage->hall().runner().TouchStore();
  std::vector<std::shared_ptr<postgres::Lease>> leases;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [shard, holding] : holdings_) leases.push_back(holding.lease);
  }
  shards().Renew(leases).IgnoreError();
  if (std::ranges::any_of(leases, &postgres::Lease::lost)) tender_.Hurry();
}

void Node::Tend() {
  std::unique_lock lock(mutex_);
  const std::map<uint8_t, Holding> holdings = holdings_;
  lock.unlock();
  for (const auto& [shard, holding] : holdings) {
    if (holding.lease->lost()) {
      spdlog::warn("shard {} has passed to another node", shard);
      Drop(shard);
    } else if (!holding.home && !away_ && !shards().HasDuties(shard).value_or(true)) {
      Drop(shard);
    }
  }
  // One at a time, which leaves some of a lost node's shards to the others.
  const bool needs_home = Homes() < parts_.homes;
  if (away_ || (!needs_home && !HasOrphans(*map().census))) return;
  const absl::StatusOr<bool> claimed = Claim(needs_home);
  if (claimed.value_or(false)) Hurry();
  if (!claimed.ok() && !absl::IsUnavailable(claimed.status())) {
    spdlog::error("cannot take a shard over: {}", std::string(claimed.status().message()));
  }
}

absl::StatusOr<bool> Node::Claim(bool as_home) {
  const absl::StatusOr<std::shared_ptr<postgres::Lease>> lease = shards().Claim(address_, as_home);
  if (!lease.ok()) return lease.status();
  if (!*lease) return false;
  const uint8_t shard = (*lease)->shard();
  // It may have been this node's own, and have run out.
  if (StageOf(shard)) Drop(shard);
  std::unique_lock lock(mutex_);
  holdings_[shard] = {*lease};
  lock.unlock();

  parts_.on_recovery(true);
  absl::StatusOr<std::shared_ptr<Stage>> stage =
      Survey().ok() ? Stage::Open(parts_.grounds, *lease) : DatabaseAway();
  parts_.on_recovery(false);
  lock.lock();
  if (!stage.ok()) {
    holdings_.erase(shard);
    return stage.status();
  }
  holdings_[shard] = {*lease, *std::move(stage), as_home};
  lock.unlock();
  spdlog::info("this node, at {}, holds shard {}", address_, shard);
  parts_.grounds.hall.on_health();
  return true;
}

void Node::Drop(uint8_t shard) {
  std::unique_lock lock(mutex_);
  Holding& holding = holdings_.at(shard);
  holding.home = false;
  const std::shared_ptr<Stage> stage = std::exchange(holding.stage, nullptr);
  lock.unlock();
  stage->Close();
  // If this fails, the lease runs out.
  if (!stage->lease().lost()) shards().Release(stage->lease()).IgnoreError();
  lock.lock();
  holdings_.erase(shard);
  lock.unlock();
  parts_.grounds.hall.on_health();
}

}  // namespace odeon::cluster
