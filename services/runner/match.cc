#include "odeon/services/runner/match.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace odeon::hosting {

Match::Match(const Game& game, const Seed& seed) : game_(&game), chance_(seed) {
  seats_.reserve(game.schema().seats());
  for (int seat = 0; seat < game.schema().seats(); ++seat) seats_.push_back({Viewer(game, seat)});
  if (!game.rules().fog.empty()) public_.emplace(game, Viewer::kPublic);
}

void Match::Start(News& news) {
  game_->Start(state_, chance_, &happenings_);
  FinishStep(news);
}

bool Match::Answer(const log::v1::Answer& answer, News& news) {
  Seat& seat = seats_[answer.seat()];
  seat.prompted = false;
  --open_prompts_;
  if (!answer.opening()) ++seat.answers;
  seat.spent_micros += answer.charged_micros();
  if (!answer.late() && !answer.opening()) {
    seat.answered = {seat.decision, std::nullopt, answer.charged_micros()};
    if (answer.has_move()) seat.answered.move = Move{answer.move()};
    seat.events.clear();
  }
  if (answer.has_move()) {
    const std::optional<Move> move = seat.viewer.TrueMove(state_, Move{answer.move()});
    if (!move) throw RuleError("a move was legal when it was checked, and then was not");
    moves_.push_back({static_cast<int>(answer.seat()), *move});
  }

  const bool takes_step = answer.has_move() && game_->schema().step_rule == StepRule::kFirstAnswer;
  if (open_prompts_ > 0 && !takes_step) return false;
  Step(news);
  return true;
}

bool Match::ChangeRoster(const log::v1::RosterChange& change, News& news) {
  roster_changes_[static_cast<int>(change.seat())] = change.joins() ? kJoin : kLeave;
  if (!change.joins() && std::exchange(seats_[change.seat()].prompted, false)) --open_prompts_;
  if (open_prompts_ > 0 || AwaitedWorld()) return false;
  Step(news);
  return true;
}

void Match::Step(News& news) {
  for (const auto& [seat, change] : roster_changes_) moves_.push_back({seat, change});
  roster_changes_.clear();
  game_->Step(state_, moves_, chance_, &happenings_);
  moves_.clear();
  FinishStep(news);
}

bool Match::Allows(int seat, std::optional<Move> move) const {
  if (!move) return game_->schema().step_rule == StepRule::kFirstAnswer;
  return seats_[seat].viewer.TrueMove(state_, *move).has_value();
}

bool Match::WillBeIn(int seat) const {
  const auto change = roster_changes_.find(seat);
  if (change != roster_changes_.end()) return change->second == kJoin;
  return game_->rules().open_seats->is_in(state_, Actor::InSeat(seat));
}

std::optional<log::v1::RosterChange> Match::StalledChange() const {
  if (roster_changes_.empty() || open_prompts_ > 0 || ended() || AwaitedWorld())
    return std::nullopt;
  log::v1::RosterChange change;
  change.set_seat(roster_changes_.begin()->first);
  change.set_joins(roster_changes_.begin()->second == kJoin);
  return change;
}

void Match::EnterWorld(std::shared_ptr<const World> world, News& news) {
  entered_ = Game::AwaitedWorld(state_);
  game_->EnterWorld(state_, std::move(world), chance_, &happenings_);
  FinishStep(news);
}

void Match::FinishStep(News& news) {
  news.seats.resize(std::max(news.seats.size(), seats_.size()));
  open_prompts_ = 0;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) Show(seat, news.seats[seat]);
  if (Observation unused; public_) public_->Look(state_, happenings_, unused);
  const Phase phase = open_prompts_ > 0 ? Phase::kPlaying : game_->PhaseOf(state_);
  if (phase == Phase::kFinished) end_ = v1::END_FINISHED;
  if (phase == Phase::kTruncated) end_ = v1::END_TRUNCATED;
  steps_ = state_.steps();
  digest_ = game_->Digest(state_);
}

void Match::Show(int seat, News::ForSeat& news) {
  Seat& own = seats_[seat];
  own.viewer.Look(state_, happenings_, news.observation);
  const std::vector<Event>& events = news.observation.events;
  own.events.insert(own.events.end(), events.begin(), events.end());
  own.event_count += events.size();
  if (own.events.size() > 2 * kMaxKeptEvents) {
    own.events.erase(own.events.begin(), own.events.end() - kMaxKeptEvents);
  }

  const bool can_act = game_->CanAct(state_, seat) && (roster_changes_.empty() || WillBeIn(seat));
  news.prompting = News::Prompting::kUnchanged;
  // A prompt outlives a step that showed its seat nothing: a new one would give that step away.
  if (can_act && !(own.prompted && news.observation.empty())) {
    news.prompting = News::Prompting::kOpened;
    ++own.decision;
  } else if (!can_act && own.prompted) {
    news.prompting = News::Prompting::kLapsed;
  }
  own.prompted = can_act;
  if (can_act) ++open_prompts_;
}

int64_t Match::CostOf(const log::v1::Note& note) {
  // Even an empty note takes room in the log.
  constexpr int64_t kLeastCost = 64;
  return std::max(std::ssize(note.key()) + std::ssize(note.value()), kLeastCost);
}

void Match::Annotate(const log::v1::Note& note) {
  const int seat = static_cast<int>(note.seat());
  const Metadata metadata{{Subject::Type::kSeat, seat}, note.key(), note.value()};
  const bool removes = note.value().empty();
  if (removes || note.public_()) happenings_.metadata.Write(metadata, kEveryone);
  if (removes || !note.public_()) happenings_.metadata.Write(metadata, Only(Actor::InSeat(seat)));
  seats_[seat].metadata_bytes += CostOf(note);
  has_unshown_notes_ = true;
}

void Match::ShowNotes(News& news) {
  has_unshown_notes_ = false;
  news.seats.resize(std::max(news.seats.size(), seats_.size()));
  for (size_t seat = 0; seat < seats_.size(); ++seat) {
    seats_[seat].viewer.LookAtMetadata(state_, happenings_.metadata, news.seats[seat].observation);
    news.seats[seat].prompting = News::Prompting::kUnchanged;
  }
}

void Match::HandOver() {
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    Seat& own = seats_[seat];
    own.answered = {};
    own.answers = 0;
    own.spent_micros = 0;
    own.metadata_bytes = 0;
    happenings_.metadata.EraseAbout({Subject::Type::kSeat, seat});
  }
  News unused;
  ShowNotes(unused);
}

Viewer Match::ViewerFor(int who) const {
  const bool followed = who >= 0 || (who == Viewer::kPublic && public_);
  Viewer viewer = who >= 0 ? seats_[who].viewer : followed ? *public_ : Viewer(*game_, who);
  Observation unused;
  followed ? viewer.LookAtMetadata(state_, happenings_.metadata, unused)
           : viewer.Look(state_, happenings_, unused);
  return viewer;
}

void Match::Stop(std::string reason) {
  end_ = v1::END_ABORTED;
  reason_ = std::move(reason);
  forfeited_.clear();
  absent_.clear();
}

void Match::Forfeit(const log::v1::Forfeit& forfeit) {
  end_ = v1::END_FORFEIT;
  reason_ = forfeit.reason();
  forfeited_.assign(forfeit.seats().begin(), forfeit.seats().end());
  absent_.assign(forfeit.absent().begin(), forfeit.absent().end());
}

void Match::Adjudicate(const log::v1::Ruling& ruling) {
  end_ = v1::END_ADJUDICATED;
  reason_ = ruling.reason();
  if (ruling.has_winner()) winner_ = ruling.winner();
}

int Match::ReturnOf(int seat) const {
  const Schema& schema = game_->schema();
  if (end_ == v1::END_ABORTED) return 0;
  if (end_ == v1::END_ADJUDICATED) {
    if (!winner_) return std::midpoint(schema.min_return, schema.max_return);
    return std::cmp_equal(*winner_, seat) ? schema.max_return : schema.min_return;
  }
  if (end_ != v1::END_FORFEIT) return state_.Get(game_->returns(), Actor::InSeat(seat));
  // Else a team that is losing would have one of its seats resign.
  const auto is_teammate = [&](uint32_t other) {
    return schema.teams[other] == schema.teams[seat];
  };
  return std::ranges::any_of(forfeited_, is_teammate) ? schema.min_return : schema.max_return;
}

std::optional<WorldRequest> Match::AwaitedWorld() const {
  return ended() || open_prompts_ > 0 ? std::nullopt : Game::AwaitedWorld(state_);
}

std::shared_ptr<const World> Match::MakeWorld(WorldRequest request) const {
  KeyedChance chance = chance_;
  return game_->MakeWorld(request, chance);
}

void Match::WriteResult(v1::Result& result) const {
  result.set_end(end_);
  result.set_reason(reason_);
  result.set_steps(steps_);
  result.set_digest(DigestText(digest_));
  for (int seat = 0; seat < std::ssize(seats_); ++seat) result.add_returns(ReturnOf(seat));
  result.mutable_forfeited_seats()->Add(forfeited_.begin(), forfeited_.end());
  result.mutable_absent_seats()->Add(absent_.begin(), absent_.end());
}

std::string DigestText(uint64_t digest) { return fmt::format("{:016x}", digest); }

}  // namespace odeon::hosting
