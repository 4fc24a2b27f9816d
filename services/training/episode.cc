#include "odeon/services/training/episode.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "odeon/engine/prefetch.h"

namespace odeon::training {

void Episode::AddSeats() {
  seats_.reserve(game_->schema().seats());
  for (int seat = static_cast<int>(seats_.size()); seat < game_->schema().seats(); ++seat) {
    seats_.push_back({Viewer(*game_, seat)});
  }
}

void Episode::Prefetch() const {
  odeon::Prefetch(std::as_bytes(std::span(state_.cells())));
  odeon::Prefetch(std::as_bytes(std::span(seats_)));
  __builtin_prefetch(moves_.data());
}

void Episode::KeepEvents(int seat, bool keeps) {
  AddSeats();
  seats_[seat].keeps_events = keeps;
}

void Episode::ClearSeats() {
  AddSeats();
  for (Seat& seat : seats_) {
    if (!game_->rules().fog.empty()) seat.viewer = Viewer(*game_, seat.viewer.who());
    seat.forfeited = false;
    seat.decision = 0;
    seat.events.clear();
  }
}

void Episode::Reseed(const Seed& seed) {
  chance_ = KeyedChance(seed);
  order_ = Random(std::bit_cast<std::array<uint64_t, 2>>(seed)[0]);
}

void Episode::Begin(const Seed& seed) {
  Reseed(seed);
  ClearSeats();
  world_claim_.reset();
  game_->Start(state_, chance_, &happenings_);
  FinishStep();
}

void Episode::BeginAt(State state, const Seed& seed, int first,
                      std::shared_ptr<const Claim> world_claim) {
  Reseed(seed);
  ClearSeats();
  state_ = std::move(state);
  happenings_ = {};
  world_claim_ = std::move(world_claim);
  for (Seat& seat : seats_) {
    seat.viewer = Viewer::WithTrueNumbers(*game_, state_, seat.viewer.who());
  }
  FinishStep(first);
}

bool Episode::Answer(int seat, std::optional<Move> move) {
  seats_[seat].due = false;
  if (move) moves_.push_back({seat, *move});
  if (--due_ > 0) return false;
  if (!move && !unasked_.empty()) {
    AskNext();
    return true;
  }
  game_->Step(state_, moves_, chance_, &happenings_);
  FinishStep();
  return true;
}

std::shared_ptr<const World> Episode::MakeWorld(const Cancelled& cancelled) const {
  KeyedChance chance = chance_;
  return game_->MakeWorld(*Game::AwaitedWorld(state_), chance, cancelled);
}

void Episode::EnterWorld(std::shared_ptr<const World> world, std::shared_ptr<const Claim> claim) {
  game_->EnterWorld(state_, std::move(world), chance_, &happenings_);
  world_claim_ = std::move(claim);
  FinishStep();
}

void Episode::Ask(int seat) {
  seats_[seat].due = true;
  ++seats_[seat].decision;
  ++due_;
}

void Episode::AskNext() {
  std::swap(unasked_[order_.Below(unasked_.size())], unasked_.back());
  Ask(unasked_.back());
  unasked_.pop_back();
}

void Episode::FinishStep(std::optional<int> first) {
  moves_.clear();
  unasked_.clear();
  due_ = 0;
  const bool all_at_once = game_->schema().step_rule == StepRule::kWaitForAll;
  for (int index = 0; index < std::ssize(seats_); ++index) {
    Seat& seat = seats_[index];
    seat.due = false;
    seat.viewer.UpdateSightings(state_);
    if (seat.keeps_events && !happenings_.events.empty()) {
      seat.viewer.AddEvents(happenings_, seat.events);
      if (seat.events.size() > 2 * kMostKeptEvents) {
        seat.events.erase(seat.events.begin(), seat.events.end() - kMostKeptEvents);
      }
    }
    if (!game_->CanAct(state_, index)) continue;
    all_at_once || index == first ? Ask(index) : unasked_.push_back(index);
  }
  if (due_ == 0 && !unasked_.empty()) AskNext();

  switch (due_ > 0 ? Phase::kPlaying : game_->PhaseOf(state_)) {
    case Phase::kPlaying:
      if (due_ == 0) throw RuleError("a seat could not act, and then could");
      stage_ = Stage::kPlaying;
      break;
    case Phase::kAwaitingWorld:
      stage_ = Stage::kAwaitingWorld;
      break;
    case Phase::kAwaitingSeats:
      throw RuleError("the game waits for seats to join, which none does in training");
    case Phase::kFinished:
      stage_ = Stage::kFinished;
      break;
    case Phase::kTruncated:
      stage_ = Stage::kTruncated;
      break;
  }
}

void Episode::Forfeit(std::span<const int> seats) {
  stage_ = Stage::kForfeited;
  for (const int seat : seats) seats_[seat].forfeited = true;
}

int Episode::ReturnOf(int seat) const {
  if (stage_ != Stage::kForfeited) return state_.Get(game_->returns(), Actor::InSeat(seat));
  const Schema& schema = game_->schema();
  const bool team_lost = std::ranges::any_of(seats_, [&](const Seat& other) {
    return other.forfeited && schema.teams[other.viewer.who()] == schema.teams[seat];
  });
  return team_lost ? schema.min_return : schema.max_return;
}

}  // namespace odeon::training
