#include "odeon/services/training/environment.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "odeon/bots/local_turn.h"
#include "odeon/engine/prefetch.h"
#include "odeon/services/runner/rule_failure.h"
#include "odeon/services/training/masks.h"

namespace odeon::training {
namespace {

using Stage = Episode::Stage;

constexpr int kMostPassedOver = 100;

uint64_t NumberOf(const Seed& seed) { return std::bit_cast<std::array<uint64_t, 2>>(seed)[0]; }

// No hosted match has this deal, whatever its seed.
Seed EpisodeSeed(uint64_t number) { return DeriveSeed(number, "training", 0); }

class BotsTurn final : public LocalTurn {
 public:
  BotsTurn(const Episode& episode, int seat, const Cancelled& cancelled)
      : LocalTurn(episode.game(), episode.state(), episode.seat(seat).viewer,
                  episode.seat(seat).events),
        cancelled_(cancelled) {}

  bool cancelled() const override { return cancelled_(); }

 private:
  const Cancelled& cancelled_;
};

// "seat 1 resigned; seat 2 played an illegal action"
std::string Blame(std::span<const int> seats, std::span<const Environment::Stance> stances) {
  constexpr size_t kMostNamed = 8;
  if (seats.size() > kMostNamed) return fmt::format("{} seats forfeited", seats.size());
  std::vector<std::string> deeds;
  for (const int seat : seats) {
    deeds.push_back(fmt::format("seat {} {}", seat,
                                stances[seat].illegal ? "played an illegal action" : "resigned"));
  }
  return fmt::format("{}", fmt::join(deeds, "; "));
}

}  // namespace

Environment::Environment(const Plan& plan, uint32_t index)
    : plan_(&plan),
      index_(index),
      position_{Episode(plan.game()), {}, Random(0)},
      // So that the share is met from the first episodes on.
      credit_(index * plan.record_share % Plan::kEveryEpisode) {}

void Environment::Prefetch(size_t depth) const {
  if (depth == 0) return odeon::Prefetch(std::as_bytes(std::span(this, 1)));
  if (depth == 1) {
    episode().Prefetch();
    odeon::Prefetch(std::as_bytes(std::span(position_.stances)));
    return __builtin_prefetch(bots_.data());
  }
  if (bots_.size() == 2) __builtin_prefetch(bots_[1 - learner_].get());
}

// False if the episode has failed.
template <class Work>
bool Environment::Guard(Harvest& harvest, Work work) {
  const size_t rows = harvest.rows.size();
  const std::optional<std::string> failure = hosting::FailureOf(work);
  if (!failure) return true;
  harvest.rows.Keep(*plan_, rows);
  Fail(*failure, harvest);
  return false;
}

void Environment::Fail(const std::string& reason, Harvest& harvest) {
  position_.episode.Fail();
  if (recording_) recording_->Stop(reason);
  if (harvest.failure.empty()) harvest.failure = fmt::format("environment {}: {}", index_, reason);
}

// Without a seed, one that has never begun takes any.
void Environment::TakeSeed(std::optional<uint64_t> seed) {
  if (!seed && episode().stage() != Stage::kUnbegun) return;
  seed_given_ = seed.has_value();
  const uint64_t number = seed ? *seed : NumberOf(RandomSeed());
  position_.seeds = Random(NumberOf(DeriveSeed(number, "environment", 0)));
  next_learner_ = static_cast<int>(seed.value_or(index_) % plan_->seats());
}

void Environment::Reset(std::optional<uint64_t> seed) {
  TakeSeed(seed);
  passed_over_ = 0;
  begins_ = true;
}

// Whatever episode there was is given up.
void Environment::Renew() {
  ++number_;
  recording_.reset();
  position_.stances.assign(plan_->seats(), {});
  next_unasked_ = 0;
  begins_ = learner_asked_ = copied_ = false;
  moved_on_ = true;
}

void Environment::Begin() {
  Renew();
  const uint64_t number = position_.seeds.Next();
  if (!plan_->opponents.empty()) SeatOpponent(number);
  for (int seat = 0; seat < plan_->seats(); ++seat) {
    position_.episode.KeepEvents(seat, plan_->keep_events || !IsClients(seat));
  }
  const Seed seed = EpisodeSeed(number);
  if (credit_ + plan_->record_share >= Plan::kEveryEpisode) BeginRecording(seed);
  position_.episode.Begin(seed);
}

void Environment::SeatOpponent(uint64_t number) {
  learner_ = plan_->seat.value_or(next_learner_);
  next_learner_ = (next_learner_ + 1) % plan_->seats();
  const double drawn = static_cast<double>(Random(number).Next() >> 11U) * 0x1p-53;
  const auto opponent = std::ranges::upper_bound(plan_->opponents, drawn, {}, &Opponent::up_to);
  opponent_ = static_cast<int>(opponent - plan_->opponents.begin()) + 1;
  bots_.clear();
  if (!opponent->bot) return;
  bots_.resize(plan_->seats());
  for (int seat = 0; seat < plan_->seats(); ++seat) {
    if (seat == learner_) continue;
    bots_[seat] = opponent->bot->make({.seat = seat, .seed = DeriveSeed(number, "bot", seat)});
  }
}

void Environment::BeginRecording(const Seed& seed) {
  std::vector<std::string> labels(plan_->seats(), "learner");
  for (int seat = 0; seat < plan_->seats(); ++seat) {
    if (!IsLearners(seat)) labels[seat] = plan_->opponents[opponent_ - 1].label;
  }
  recording_ = Recording::Begin(*plan_, seed, seed_given_, labels);
}

void Environment::Replace(const Position& position, std::optional<uint64_t> seed) {
  Renew();
  position_ = position;
  learner_asked_ = copied_ = true;
  for (Stance& stance : position_.stances) stance.asked = false;
  if (!seed) return;
  TakeSeed(seed);
  position_.episode.Reseed(EpisodeSeed(position_.seeds.Next()));
}

void Environment::Sample(const Belief& belief, int seat, std::shared_ptr<const Claim> world_claim,
                         std::optional<uint64_t> seed, Harvest& harvest) {
  TakeSeed(seed);
  Renew();
  learner_asked_ = copied_ = true;
  Episode& episode = position_.episode;
  for (int each = 0; each < plan_->seats(); ++each) episode.KeepEvents(each, plan_->keep_events);
  FastChance chance(position_.seeds.Next());
  Guard(harvest, [&] {
    State state;
    belief.Draw(state, chance);
    episode.BeginAt(std::move(state), EpisodeSeed(position_.seeds.Next()), seat,
                    std::move(world_claim));
    for (int each = 0; each < plan_->seats(); ++each) {
      position_.stances[each].reported_return = episode.ReturnOf(each);
    }
  });
}

uint64_t Environment::ActionsOf(int seat) const {
  if (Picks(seat)) return plan_->layout.actions();
  return plan_->schema().move_count() + (plan_->layout.has_decline() ? 1 : 0);
}

bool Environment::IsLegal(int seat, int64_t action) const {
  if (Picks(seat)) {
    return AllowsPick(*plan_, episode(), seat, position_.stances[seat].picks,
                      static_cast<int32_t>(action));
  }
  const Move move{static_cast<uint64_t>(action)};
  return move.index == plan_->schema().move_count() ||
         episode().seat(seat).viewer.TrueMove(episode().state(), move);
}

void Environment::Step(std::span<const Act> acts, Harvest& harvest) {
  begins_ = episode().ended();
  if (begins_) return;
  copied_ = false;
  Guard(harvest, [&] {
    std::vector<int> losers;
    for (const Act& act : acts) {
      if (act.action != Act::kResign && IsLegal(act.seat, act.action)) continue;
      position_.stances[act.seat].illegal = act.action != Act::kResign;
      losers.push_back(act.seat);
    }
    if (!losers.empty()) return Forfeit(losers);
    for (const Act& act : acts) Take(act.seat, act.action, harvest);
  });
}

// The action is legal.
void Environment::Take(int seat, int64_t action, Harvest& harvest) {
  Stance& stance = position_.stances[seat];
  stance.asked = false;
  Answer answer = Move{static_cast<uint64_t>(action)};
  if (!Picks(seat)) {
    if (answer->index == plan_->schema().move_count()) answer = kDecline;
  } else if (stance.picks.empty() && action == std::ssize(plan_->schema().actions)) {
    answer = kDecline;
  } else {
    stance.picks.push_back(static_cast<int32_t>(action));
    answer = MoveOfPicks(*plan_, stance.picks);
    if (!answer) return;
    stance.picks.clear();
  }
  if (!Give(seat, answer, harvest)) throw RuleError("a move was offered, and then was not legal");
  stance.repeats = IsLearners(seat) ? plan_->frame_skip - 1 : 0;
  stance.repeated = answer;
}

// False, with nothing changed, if the answer is not legal.
bool Environment::Give(int seat, Answer answer, Harvest& harvest) {
  Episode& episode = position_.episode;
  std::optional<Move> move;
  if (answer) move = episode.seat(seat).viewer.TrueMove(episode.state(), *answer);
  if (!move && (answer || !plan_->layout.has_decline())) return false;
  if (recording_) recording_->Answer(seat, answer);
  const int steps = episode.state().steps();
  if (episode.Answer(seat, move)) {
    moved_on_ = true;
    next_unasked_ = 0;
  }
  harvest.steps += episode.state().steps() - steps;
  return true;
}

void Environment::Forfeit(std::span<const int> seats) {
  if (recording_) recording_->Forfeit(seats, Blame(seats, position_.stances));
  position_.episode.Forfeit(seats);
}

void Environment::AskBot(int seat, const Shift& shift) {
  BotsTurn turn(episode(), seat, shift.cancelled);
  const Answer answer = bots_[seat]->Act(turn);
  position_.episode.ForgetEvents(seat);
  if (turn.resigned()) return Forfeit({&seat, 1});
  if (!Give(seat, answer, shift.harvest)) {
    Fail(fmt::format("the bot in seat {} gave an illegal answer", seat), shift.harvest);
  }
}

// Gives the next answer that the client is not needed for: a bot's, or a repeat. False if there is
// none.
bool Environment::AnswerUnasked(const Shift& shift) {
  while (next_unasked_ < plan_->seats()) {
    const int seat = next_unasked_++;
    if (!episode().IsDue(seat)) continue;
    if (!IsClients(seat)) {
      AskBot(seat, shift);
      return true;
    }
    Stance& stance = position_.stances[seat];
    if (stance.repeats == 0) continue;
    --stance.repeats;
    if (Give(seat, stance.repeated, shift.harvest)) return true;
    stance.repeats = 0;
  }
  return false;
}

void Environment::EnterWorld(const Shift& shift) {
  std::shared_ptr<const World> world = episode().MakeWorld(shift.cancelled);
  auto claim = std::make_shared<Claim>(plan_->account);
  // A stored world is counted once, where it is kept.
  if (!plan_->schema().world) {
    const absl::Status room = claim->Add(world->bytes());
    if (!room.ok()) throw WorldError(std::string(room.message()));
  }
  if (recording_) recording_->EnterWorld(world);
  position_.episode.EnterWorld(std::move(world), std::move(claim));
  next_unasked_ = 0;
}

// False if the shift is over before the client is needed or the episode has ended.
bool Environment::PlayOn(const Shift& shift) {
  for (int deeds = 1; !episode().ended(); ++deeds) {
    if (episode().stage() == Stage::kAwaitingWorld) {
      EnterWorld(shift);
    } else if (!AnswerUnasked(shift)) {
      break;
    }
    // Mostly one answer is all, and the lane reads the clock after that anyway.
    if (deeds > 1 && shift.over()) return false;
  }
  return true;
}

bool Environment::Run(const Shift& shift) {
  Harvest& harvest = shift.harvest;
  do {
    if (begins_) Guard(harvest, [&] { Begin(); });
    bool rests = true;
    Guard(harvest, [&] { rests = PlayOn(shift); });
    if (!rests) return false;
    if (!episode().ended() && Guard(harvest, [&] { ReportTurn(harvest); })) return true;
    Conclude(harvest);
  } while (begins_ && !shift.over());
  return !begins_;
}

void Environment::AddRow(int seat, v1::Standing standing, Harvest& harvest) {
  Stance& stance = position_.stances[seat];
  const bool failed = standing == v1::STANDING_FAILED;
  const int returned = failed ? stance.reported_return : episode().ReturnOf(seat);
  const RowList::Room room = harvest.rows.Add(
      *plan_, {.environment = index_,
               .episode = number_,
               .reward = static_cast<float>(int64_t{returned} - stance.reported_return),
               .returned = static_cast<float>(returned),
               .seat = static_cast<uint16_t>(seat),
               .policy = static_cast<uint8_t>(IsLearners(seat) ? 0 : opponent_),
               .opponent = static_cast<uint8_t>(opponent_),
               .standing = static_cast<uint8_t>(standing)});
  if (failed) return;
  const bool acts = standing == v1::STANDING_ACTS;
  if (!acts) stance.picks.clear();
  // Kept between calls for its memory alone.
  thread_local std::vector<Cell> cells;
  cells.clear();
  episode().seat(seat).viewer.AddCells(episode().state(), cells);
  plan_->encoder.Encode(seat, cells, stance.picks, room.flags, room.numbers);
  if (acts) WriteMask(*plan_, episode(), seat, stance.picks, room.mask);
}

void Environment::ReportTurn(Harvest& harvest) {
  const auto has_row = [&](int seat) {
    if (!IsClients(seat)) return false;
    return episode().IsDue(seat) ? !position_.stances[seat].asked : plan_->report_all && moved_on_;
  };
  for (int seat = 0; seat < plan_->seats(); ++seat) {
    if (!has_row(seat)) continue;
    AddRow(seat, episode().IsDue(seat) ? v1::STANDING_ACTS : v1::STANDING_WAITS, harvest);
  }
  // Only now is it sure that the rows will be sent.
  for (int seat = 0; seat < plan_->seats(); ++seat) {
    if (!has_row(seat)) continue;
    Stance& stance = position_.stances[seat];
    stance.reported_return = episode().ReturnOf(seat);
    stance.asked = episode().IsDue(seat);
    learner_asked_ = learner_asked_ || (stance.asked && IsLearners(seat));
  }
  moved_on_ = false;
}

void Environment::ReportEnd(Harvest& harvest) {
  const Stage stage = episode().stage();
  for (int seat = 0; seat < plan_->seats(); ++seat) {
    if (!IsClients(seat)) continue;
    if (stage == Stage::kFailed) {
      AddRow(seat, v1::STANDING_FAILED, harvest);
    } else if (learner_asked_ || !IsLearners(seat)) {
      const v1::Standing standing = position_.stances[seat].illegal ? v1::STANDING_ILLEGAL
                                    : stage == Stage::kTruncated    ? v1::STANDING_TRUNCATED
                                                                    : v1::STANDING_TERMINATED;
      AddRow(seat, standing, harvest);
    }
  }
}

// Tells of the end, and says whether another episode begins at once.
void Environment::Conclude(Harvest& harvest) {
  if (!learner_asked_ && episode().stage() != Stage::kFailed && ++passed_over_ > kMostPassedOver) {
    Fail(fmt::format("over {} episodes in a row have ended before the learner's first turn",
                     kMostPassedOver),
         harvest);
  }
  if (!Guard(harvest, [&] { ReportEnd(harvest); })) ReportEnd(harvest);
  if (!learner_asked_ && episode().stage() != Stage::kFailed) {
    begins_ = true;
    return;
  }
  passed_over_ = 0;
  credit_ = (credit_ + plan_->record_share) % Plan::kEveryEpisode;
  if (recording_) harvest.recordings.push_back(std::move(recording_));
  if (episode().stage() != Stage::kFailed) {
    for (int seat = 0; seat < plan_->seats(); ++seat) {
      position_.stances[seat].reported_return = episode().ReturnOf(seat);
    }
  }
  // One that fails before anyone is asked would do so for ever.
  begins_ = plan_->autoreset == v1::AUTORESET_SAME_STEP && learner_asked_ && !copied_;
}

}  // namespace odeon::training
