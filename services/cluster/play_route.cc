#include "odeon/services/cluster/play_route.h"

#include <algorithm>
#include <utility>

namespace odeon::cluster {
namespace {

constexpr size_t kMostWaiting = 65'536;

// Without whatever else a client may have put in it.
v1::Command Bare(const v1::Command& command) {
  v1::Command bare = command;
  bare.DiscardUnknownFields();
  return bare;
}

}  // namespace

// The client, as one shard sees it.
class PlayRoute::Mouth final : public Peer {
 public:
  Mouth(PlayRoute& route, uint8_t shard)
      : route_(route.weak_from_this()), client_(route.client_), shard_(shard) {}

  uint8_t shard() const { return shard_; }
  bool silent() const { return state_ == State::kSilent; }
  // True if the client has heard from it.
  bool Shut() { return state_.exchange(State::kShut) == State::kHeard; }

  void Send(std::string notices) override {
    State state = State::kSilent;
    state_.compare_exchange_strong(state, State::kHeard);
    if (state != State::kShut) client_->Send(std::move(notices));
  }

  void Close(absl::Status status) override {
    if (const auto route = route_.lock()) route->Break(*this, std::move(status));
  }

  void Supersede() override {
    const auto route = route_.lock();
    if (!route) return;
    const std::scoped_lock lock(route->mutex_);
    route->players_take_.reset();
  }

  bool closed() const override { return state_ == State::kShut; }
  const Caller& caller() const override { return client_->caller(); }

 private:
  enum class State : uint8_t { kSilent, kHeard, kShut };

  const std::weak_ptr<PlayRoute> route_;
  const std::shared_ptr<Peer> client_;
  const uint8_t shard_;
  std::atomic<State> state_ = State::kSilent;
};

void PlayRoute::Play(const std::shared_ptr<const hosting::Frame>& frame) {
  std::unique_lock lock(mutex_);
  absl::Status status = over_ ? absl::OkStatus() : Spread(frame);
  lock.unlock();
  if (!status.ok()) Fail(std::move(status));
}

absl::Status PlayRoute::Spread(const std::shared_ptr<const hosting::Frame>& frame) {
  if (!home_) {
    const absl::StatusOr<uint8_t> home = node_.Home();
    if (!home.ok() || Reach(*home) == nullptr) return Moving();
    home_ = *home;
  }
  const uint8_t home = *home_;
  const size_t were_waiting = waiting_.size();
  bool seats_player = false;
  std::map<uint8_t, std::vector<const v1::Command*>> by_shard;
  for (const v1::Command* command : frame->commands) {
    const v1::Take& take = command->take();
    uint8_t shard = home;
    if (!command->has_take()) {
      // A handle's last byte is its shard.
      if (branches_.contains(command->handle())) shard = command->handle();
    } else if (take.player_seats()) {
      if (!client_->caller().player.empty() && v1::Encoding_IsValid(take.encoding())) {
        players_take_ = Bare(*command);
        seats_player = true;
      }
    } else if (const std::optional<hosting::SeatId> seat = tokens_.Check(take.seat_token())) {
      shard = seat->match.shard();
      if (Reach(shard) == nullptr) {
        waiting_.push_back({Bare(*command), frame->arrival.steady});
        continue;
      }
    }
    by_shard[shard].push_back(command);
  }
  for (auto& [shard, list] : by_shard) {
    Send(branches_.at(shard), {std::move(list), frame, frame->arrival.steady});
  }
  if (seats_player) {
    for (auto& [shard, branch] : branches_) branch.has_player = shard == home;
    SeatPlayerEverywhere(*node_.map().census);
  }
  if (seats_player || waiting_.size() > were_waiting) followed_.reset();
  if (waiting_.size() > were_waiting) node_.Hurry();
  return waiting_.size() > kMostWaiting ? Moving() : absl::OkStatus();
}

PlayRoute::Branch* PlayRoute::Reach(uint8_t shard) {
  if (const auto found = branches_.find(shard); found != branches_.end()) return &found->second;
  Opening opening = OpeningFor(client_->caller());
  opening.set_play(true);
  auto mouth = std::make_shared<Mouth>(*this, shard);
  std::shared_ptr<Leg> leg = node_.Open(shard, std::move(opening), mouth);
  if (!leg) return nullptr;
  return &(branches_[shard] = {std::move(mouth), std::move(leg)});
}

void PlayRoute::Send(Branch& branch, Commands commands) {
  const uint8_t shard = branch.mouth->shard();
  if (!branch.mouth->silent() || shard == home_) {
    branch.unanswered_takes = {};
  } else {
    for (const v1::Command* command : commands.list) {
      if (command->take().has_seat_token()) branch.unanswered_takes.push_back(Bare(*command));
    }
  }
  branch.leg->Play(std::move(commands));
}

void PlayRoute::SendCopy(Branch& branch, const v1::Command& command, bool echo) {
  const auto copy = std::make_shared<const v1::Command>(command);
  Send(branch, {{copy.get()}, copy, hosting::SteadyNow(), echo});
}

void PlayRoute::SeatPlayerEverywhere(const postgres::Census& census) {
  if (!players_take_) return;
  const v1::Command take = *players_take_;
  for (const auto& [shard, holding] : census.shards) {
    Branch* const branch = Reach(shard);
    if (branch == nullptr) {
      followed_.reset();
    } else if (!std::exchange(branch->has_player, true)) {
      SendCopy(*branch, take, /*echo=*/true);
    }
  }
}

void PlayRoute::Follow(const Node::Map& map) {
  const auto& shards = map.census->shards;
  const std::scoped_lock lock(mutex_);
  if (followed_ == map.census || over_ || !home_) return;
  const uint8_t home = *home_;
  std::erase_if(waiting_, [&](const Waiting& each) {
    const uint8_t shard = hosting::SeatTokens::ShardOf(each.take.take().seat_token());
    // Where a shard holds nothing live, any can tell how its matches have ended.
    const bool vacant = !shards.contains(shard) && map.read_at > each.since;
    Branch* const branch = Reach(vacant ? home : shard);
    if (branch != nullptr) SendCopy(*branch, each.take, /*echo=*/false);
    return branch != nullptr;
  });
  followed_ = waiting_.empty() ? map.census : nullptr;
  SeatPlayerEverywhere(*map.census);
}

void PlayRoute::Break(const Mouth& mouth, absl::Status status) {
  std::unique_lock lock(mutex_);
  const auto found = branches_.find(mouth.shard());
  if (found == branches_.end() || found->second.mouth.get() != &mouth) return;
  if (found->second.mouth->Shut() || mouth.shard() == home_ || !absl::IsUnavailable(status)) {
    lock.unlock();
    return Fail(std::move(status));
  }
  Branch branch = std::move(branches_.extract(found).mapped());
  for (v1::Command& take : branch.unanswered_takes) {
    waiting_.push_back({std::move(take), hosting::SteadyNow()});
  }
  followed_.reset();
  lock.unlock();
  branch.leg->End(/*excused=*/true);
}

void PlayRoute::Fail(absl::Status status) {
  End(/*excused=*/absl::IsUnavailable(status));
  client_->Close(std::move(status));
}

void PlayRoute::End(bool excused) {
  std::unique_lock lock(mutex_);
  over_ = true;
  const std::map<uint8_t, Branch> branches = std::exchange(branches_, {});
  lock.unlock();
  for (const auto& [shard, branch] : branches) {
    branch.mouth->Shut();
    branch.leg->End(excused);
  }
}

}  // namespace odeon::cluster
