#include "odeon/services/tournaments/ledger.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <utility>

namespace odeon::tournaments {
namespace {

template <class Numbers>
bool AllBelow(const Numbers& numbers, size_t limit) {
  return std::ranges::all_of(numbers, [&](uint32_t number) { return number < limit; });
}

}  // namespace

Ledger::Ledger(log::v1::Founding founding) : terms_(std::move(founding)) {
  for (const v1::Entrant& entrant : terms_.plan().entrants()) Enter(entrant);
}

bool Ledger::Apply(const log::v1::Act& act) {
  switch (act.decision_case()) {
    case log::v1::Act::kEntry:
      Enter(act.entry());
      return true;
    case log::v1::Act::kStatusChange:
      return Change(act.status_change());
    case log::v1::Act::kStart:
      Start();
      return true;
    case log::v1::Act::kPause:
      paused_ = act.pause();
      return true;
    case log::v1::Act::kDraw:
      return Add(act.draw());
    case log::v1::Act::kWalkover:
      return Concede(act.walkover());
    case log::v1::Act::kRedo:
      return Reopen(act.redo());
    case log::v1::Act::kFinish:
      return Finish(act.finish());
    default:
      return false;
  }
}

void Ledger::Enter(const v1::Entrant& entrant) {
  entrants_.push_back(
      {entrant, entrant.bot().empty() ? v1::ENTRANT_STATUS_ENTERED : v1::ENTRANT_STATUS_ACTIVE});
}

bool Ledger::Change(const log::v1::StatusChange& change) {
  if (change.entrant() >= entrants_.size()) return false;
  Entrant& entrant = entrants_[change.entrant()];
  const bool was_disqualified = entrant.disqualified();
  entrant.status = change.status();
  if (entrant.disqualified() != was_disqualified) news_.rewritten = true;
  return true;
}

void Ledger::Start() {
  started_ = news_.rewritten = true;
  for (int entrant = 0; entrant < std::ssize(entrants_); ++entrant) {
    if (entrants_[entrant].active()) field_.push_back(entrant);
  }
}

bool Ledger::Add(const log::v1::Draw& draw) {
  ++draws_;
  if (draw.has_bye()) {
    if (draw.bye() >= entrants_.size()) return false;
    ++entrants_[draw.bye()].byes;
  }
  for (const log::v1::Set& set : draw.sets()) {
    const auto members = static_cast<uint32_t>(set.entrants_size());
    const bool fits = terms_.solo()
                          ? set.games() == members
                          : set.entrants_size() == terms_.seats() && set.games() <= members;
    if (!fits || set.games() == 0 || !AllBelow(set.entrants(), entrants_.size())) return false;
    const auto number = static_cast<uint32_t>(sets_.size());
    sets_.push_back({.round = draw.round(),
                     .opening = set.opening(),
                     .first_game = static_cast<uint32_t>(games_.size()),
                     .games = set.games(),
                     .first_member = static_cast<uint32_t>(members_.size()),
                     .members = members});
    members_.insert(members_.end(), set.entrants().begin(), set.entrants().end());
    games_.insert(games_.end(), set.games(), Game{.set = number});
    counts_[v1::GAME_STATUS_WAITING] += set.games();
    CountUnsettled(number, static_cast<int>(set.games()));
  }
  results_.resize(games_.size() * terms_.seats());
  return true;
}

bool Ledger::Concede(const log::v1::Walkover& walkover) {
  if (walkover.game() >= games_.size() || !AllBelow(walkover.seats(), terms_.seats())) return false;
  Discard(walkover.game(), v1::GAME_STATUS_WALKOVER);
  for (const uint32_t seat : walkover.seats()) {
    ResultAt(walkover.game(), seat).fault = Fault::kAbsence;
  }
  return true;
}

bool Ledger::Reopen(const log::v1::Redo& redo) {
  if (!AllBelow(redo.games(), games_.size())) return false;
  finished_ = false;
  absl::flat_hash_map<uint32_t, uint32_t> named;
  for (const uint32_t number : redo.games()) {
    Discard(number, v1::GAME_STATUS_WAITING);
    Game& game = games_[number];
    ++game.edition;
    game.attempt = 0;
    if (Set& set = sets_[game.set]; ++named[game.set] == set.games) ++set.edition;
  }
  return true;
}

bool Ledger::Finish(const log::v1::Finish& finish) {
  if (!AllBelow(finish.void_games(), games_.size())) return false;
  for (const uint32_t game : finish.void_games()) Discard(game, v1::GAME_STATUS_VOID);
  finished_ = true;
  paused_ = false;
  stopped_ = stopped_ || finish.stopped();
  closing_remark_ = finish.remark();
  return true;
}

bool Ledger::Awaits(uint32_t game, uint32_t edition, uint32_t attempt) const {
  if (game >= games_.size()) return false;
  const Game& own = games_[game];
  return !own.settled() && own.edition == edition && own.attempt <= attempt;
}

bool Ledger::Apply(const log::v1::GameResult& result) {
  const uint32_t number = result.game();
  if (!Awaits(number, result.edition(), result.attempt())) return false;
  Game& game = games_[number];
  const bool sound = result.returns_size() == terms_.seats() &&
                     result.match_id().size() == game.match.bytes.size() &&
                     AllBelow(result.forfeited_seats(), terms_.seats()) &&
                     AllBelow(result.absent_seats(), terms_.seats());
  if (result.aborted() || !sound) {
    game.attempt = result.attempt() + 1;
    game.match = {};
    SetStatus(number, game.attempt < kAttempts ? v1::GAME_STATUS_WAITING : v1::GAME_STATUS_VOID);
    return true;
  }
  std::ranges::copy(result.match_id(), game.match.bytes.begin());
  for (int seat = 0; seat < terms_.seats(); ++seat) ResultAt(number, seat) = {result.returns(seat)};
  for (const uint32_t seat : result.forfeited_seats())
    ResultAt(number, seat).fault = Fault::kForfeit;
  for (const uint32_t seat : result.absent_seats()) ResultAt(number, seat).fault = Fault::kAbsence;
  SetStatus(number, v1::GAME_STATUS_PLAYED);
  return true;
}

void Ledger::MarkLive(uint32_t game, const MatchId& match) {
  games_[game].match = match;
  SetStatus(game, v1::GAME_STATUS_LIVE);
}

void Ledger::Discard(uint32_t game, v1::GameStatus status) {
  Game& own = games_[game];
  if (own.settled()) news_.rewritten = true;
  if (!own.settled() && own.match != MatchId{}) news_.orphans.push_back(own.match);
  own.match = {};
  for (int seat = 0; seat < terms_.seats(); ++seat) ResultAt(game, seat) = {};
  SetStatus(game, status);
}

void Ledger::SetStatus(uint32_t game, v1::GameStatus status) {
  Game& own = games_[game];
  const bool was_live = own.status == v1::GAME_STATUS_LIVE;
  const bool was_settled = own.settled();
  --counts_[std::exchange(own.status, status)];
  ++counts_[status];

  const bool live = status == v1::GAME_STATUS_LIVE;
  for (int seat = 0; live != was_live && seat < terms_.seats(); ++seat) {
    const int entrant = EntrantAt(game, seat);
    entrants_[entrant].live_games += live ? 1 : -1;
    if (!live) news_.freed.push_back(entrant);
  }
  if (live || status == v1::GAME_STATUS_PLAYED) round_ = std::max(round_, sets_[own.set].round);
  if (status == v1::GAME_STATUS_WAITING) news_.requeued.push_back(game);
  if (own.settled() == was_settled) return;
  if (own.settled()) news_.settled.push_back(game);
  CountUnsettled(own.set, was_settled ? 1 : -1);
}

void Ledger::CountUnsettled(uint32_t set, int change) {
  Set& own = sets_[set];
  const bool was_open = own.unsettled > 0;
  own.unsettled += change;
  if ((own.unsettled > 0) == was_open) return;
  for (const int entrant : MembersOf(own)) entrants_[entrant].open_sets += was_open ? -1 : 1;
  if (was_open) news_.closed.push_back(set);
}

int Ledger::EntrantAt(uint32_t game, int seat) const {
  const Set& set = sets_[games_[game].set];
  return members_[set.first_member + (game - set.first_game + seat) % set.members];
}

int Ledger::SeatOf(uint32_t game, int entrant) const {
  for (int seat = 0; seat < terms_.seats(); ++seat) {
    if (EntrantAt(game, seat) == entrant) return seat;
  }
  return -1;
}

v1::Stage Ledger::stage() const {
  if (finished_) return v1::STAGE_FINISHED;
  if (!started_) return v1::STAGE_CHECK_IN;
  return paused_ ? v1::STAGE_PAUSED : v1::STAGE_RUNNING;
}

int64_t Ledger::bytes() const {
  return static_cast<int64_t>(sets_.size() * sizeof(Set) + games_.size() * sizeof(Game) +
                              members_.capacity() * sizeof(int) +
                              results_.capacity() * sizeof(SeatResult));
}

}  // namespace odeon::tournaments
