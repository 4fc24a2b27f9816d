#include "odeon/services/tournaments/arbiter.h"

#include <algorithm>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/services/tournaments/plan_check.h"

namespace odeon::tournaments {
namespace {

using hosting::Caller;

absl::Status Finished() { return absl::FailedPreconditionError("the tournament has finished"); }

absl::Status Disqualified() {
  return absl::FailedPreconditionError(
      "the entrant is disqualified, and comes back only if its games are played again");
}

}  // namespace

Arbiter::Arbiter(Chronicle& chronicle, const Grounds& grounds)
    : chronicle_(chronicle), ledger_(chronicle.ledger()), grounds_(grounds) {
  for (uint32_t game = 0; game < ledger_.games().size(); ++game) NoteAbsences(game);
}

absl::StatusOr<int> Arbiter::Find(const Caller& caller, const std::string& name) const {
  std::vector<std::string> names;
  for (const Ledger::Entrant& entrant : ledger_.entrants()) {
    const bool own = caller.role == Caller::Role::kPlayer && entrant.plan.player() == caller.player;
    const bool named = entrant.plan.name() == name;
    if (caller.is_admin() ? named : own && (named || name.empty())) {
      return static_cast<int>(names.size());
    }
    names.push_back(entrant.plan.name());
  }
  if (!caller.is_admin()) {
    return absl::PermissionDeniedError("only the admin and an entrant's own player may do that");
  }
  const std::vector<std::string> near = Nearest(name, names);
  return absl::NotFoundError(near.empty() ? "there is no entrant " + Quoted(name)
                                          : UnknownName("entrant", name, near));
}

absl::Status Arbiter::Enter(const Caller& caller, const v1::EnterTournamentRequest& request) {
  const Terms& terms = ledger_.terms();
  v1::Entrant entrant = request.entrant();
  if (!caller.is_admin()) {
    if (caller.role != Caller::Role::kPlayer || request.has_entrant() || !terms.open()) {
      return absl::PermissionDeniedError(
          "only the admin enters others, and a player enters itself only in an open tournament");
    }
    entrant.set_name(caller.player);
    entrant.set_player(caller.player);
  }
  if (ledger_.finished()) return Finished();
  const absl::StatusOr<int> known = Find(caller, caller.is_admin() ? entrant.name() : "");
  if (known.ok()) {
    const v1::Entrant& was = ledger_.entrants()[*known].plan;
    const bool same = was.bot() == entrant.bot() && was.player() == entrant.player();
    if (same || (entrant.bot().empty() && entrant.player().empty())) return BringBack(*known);
  }
  if (terms.plan().has_sprt() || (ledger_.started() && !terms.has_open_field())) {
    return absl::FailedPreconditionError(
        "it takes no more entrants: after the start only a Swiss and a ladder do");
  }
  if (absl::Status fit = CheckNewcomer(ledger_, entrant, grounds_); !fit.ok()) return fit;
  log::v1::Act act;
  *act.mutable_entry() = std::move(entrant);
  chronicle_.Add(std::move(act));
  return absl::OkStatus();
}

absl::Status Arbiter::BringBack(int entrant) {
  const Ledger::Entrant& own = ledger_.entrants()[entrant];
  if (own.disqualified()) return Disqualified();
  if (!own.has_left()) return absl::OkStatus();
  if (ledger_.started() && !ledger_.terms().has_open_field()) {
    return absl::FailedPreconditionError(
        "in this format an entrant comes back only if its games are played again");
  }
  SetStatus(entrant,
            own.plan.bot().empty() ? v1::ENTRANT_STATUS_ENTERED : v1::ENTRANT_STATUS_ACTIVE);
  return absl::OkStatus();
}

absl::Status Arbiter::Change(const Caller& caller, const v1::ChangeEntrantRequest& request) {
  const absl::StatusOr<int> entrant = Find(caller, request.entrant());
  if (!entrant.ok()) return entrant.status();
  const Ledger::Entrant& own = ledger_.entrants()[*entrant];
  const bool for_players = request.change() == v1::ENTRANT_CHANGE_CHECK_IN ||
                           request.change() == v1::ENTRANT_CHANGE_WITHDRAW;
  if (!for_players && !caller.is_admin()) {
    return absl::PermissionDeniedError("a player may only check in and withdraw");
  }
  if (for_players && ledger_.finished()) return Finished();
  if (for_players && own.disqualified()) return Disqualified();
  switch (request.change()) {
    case v1::ENTRANT_CHANGE_CHECK_IN:
      if (own.has_left()) {
        return absl::FailedPreconditionError("the entrant has withdrawn, and must enter again");
      }
      SetStatus(*entrant, v1::ENTRANT_STATUS_ACTIVE);
      return absl::OkStatus();
    case v1::ENTRANT_CHANGE_WITHDRAW:
      Dismiss(*entrant, v1::ENTRANT_STATUS_WITHDRAWN);
      return absl::OkStatus();
    case v1::ENTRANT_CHANGE_DISQUALIFY:
      Dismiss(*entrant, v1::ENTRANT_STATUS_DISQUALIFIED);
      return absl::OkStatus();
    case v1::ENTRANT_CHANGE_PLAY_AGAIN:
      return PlayAgain(*entrant);
    default:
      return absl::InvalidArgumentError("say what is to be done about the entrant");
  }
}

absl::Status Arbiter::PlayAgain(int entrant) {
  const bool knockout = ledger_.terms().format() == v1::FORMAT_KNOCKOUT;
  std::vector<uint32_t> games;
  for (uint32_t number = 0; number < ledger_.games().size(); ++number) {
    const Ledger::Game& game = ledger_.games()[number];
    const int seat = ledger_.SeatOf(number, entrant);
    if (seat < 0 || (knockout && ledger_.sets()[game.set].round < ledger_.drawn_rounds())) continue;
    // An opponent who has left since keeps what it earned.
    std::vector<uint32_t> gone = SeatsOfThoseWhoLeft(number);
    std::erase(gone, seat);
    if (game.status != v1::GAME_STATUS_PLAYED || gone.empty()) games.push_back(number);
  }
  if (knockout && ledger_.started() && games.empty()) {
    return absl::FailedPreconditionError(
        "the entrant has no game to play again in the latest round");
  }
  SetStatus(entrant, v1::ENTRANT_STATUS_ACTIVE);
  Redo(games);
  ConcedeFrom(0);
  return absl::OkStatus();
}

absl::Status Arbiter::Control(v1::Control control) {
  if (ledger_.finished()) return control == v1::CONTROL_STOP ? absl::OkStatus() : Finished();
  switch (control) {
    case v1::CONTROL_START:
      if (!ledger_.started()) Start();
      return absl::OkStatus();
    case v1::CONTROL_PAUSE:
    case v1::CONTROL_RESUME: {
      log::v1::Act act;
      act.set_pause(control == v1::CONTROL_PAUSE);
      if (act.pause() != ledger_.paused()) chronicle_.Add(std::move(act));
      return absl::OkStatus();
    }
    case v1::CONTROL_STOP:
      Finish("the organiser stopped it", ledger_.games().size(), /*stopped=*/true);
      return absl::OkStatus();
    default:
      return absl::InvalidArgumentError("say what is to be done about the tournament");
  }
}

void Arbiter::CallRoll(bool time_is_up) {
  if (ledger_.finished()) return;
  bool awaited = false;
  for (int each = 0; each < std::ssize(ledger_.entrants()); ++each) {
    const Ledger::Entrant& entrant = ledger_.entrants()[each];
    if (entrant.status != v1::ENTRANT_STATUS_ENTERED) continue;
    if (grounds_.presence.Has(entrant.plan)) {
      SetStatus(each, v1::ENTRANT_STATUS_ACTIVE);
    } else if (!time_is_up || entrant.plan.hosted()) {
      awaited = true;
    }
  }
  if (ledger_.started()) return;
  const Terms& terms = ledger_.terms();
  const bool ready = terms.format() == v1::FORMAT_LADDER
                         ? time_is_up || !terms.plan().has_check_in()
                         : !awaited && (time_is_up || !terms.open());
  if (ready) Start();
}

void Arbiter::Start() {
  for (int each = 0; each < std::ssize(ledger_.entrants()); ++each) {
    const bool missing = ledger_.entrants()[each].status == v1::ENTRANT_STATUS_ENTERED;
    if (missing && ledger_.terms().format() != v1::FORMAT_LADDER) {
      SetStatus(each, v1::ENTRANT_STATUS_WITHDRAWN);
    }
  }
  log::v1::Act act;
  act.set_start(true);
  chronicle_.Add(std::move(act));
}

void Arbiter::CountAbsences(std::span<const uint32_t> games) {
  for (const uint32_t game : games) {
    for (const int entrant : NoteAbsences(game)) {
      if (ledger_.entrants()[entrant].active()) Dismiss(entrant, v1::ENTRANT_STATUS_WITHDRAWN);
    }
  }
}

std::vector<int> Arbiter::NoteAbsences(uint32_t game) {
  const uint32_t most = ledger_.terms().plan().no_shows();
  if (most == 0 || ledger_.games()[game].status != v1::GAME_STATUS_PLAYED) return {};
  absences_.resize(ledger_.entrants().size());
  std::vector<int> truants;
  for (int seat = 0; seat < ledger_.terms().seats(); ++seat) {
    const int entrant = ledger_.EntrantAt(game, seat);
    const bool absent = ledger_.ResultsOf(game)[seat].fault == Ledger::Fault::kAbsence;
    absences_[entrant] = absent ? absences_[entrant] + 1 : 0;
    if (absences_[entrant] >= most) truants.push_back(entrant);
  }
  return truants;
}

void Arbiter::RecallHostedGames() {
  std::vector<uint32_t> games;
  for (uint32_t game = 0; game < ledger_.games().size(); ++game) {
    if (ledger_.games()[game].status != v1::GAME_STATUS_LIVE) continue;
    for (int seat = 0; seat < ledger_.terms().seats(); ++seat) {
      if (!ledger_.entrants()[ledger_.EntrantAt(game, seat)].plan.hosted()) continue;
      games.push_back(game);
      break;
    }
  }
  Redo(games);
}

void Arbiter::AddDraw(log::v1::Draw draw) {
  const auto first = static_cast<uint32_t>(ledger_.games().size());
  log::v1::Act act;
  *act.mutable_draw() = std::move(draw);
  chronicle_.Add(std::move(act));
  ConcedeFrom(first);
}

void Arbiter::Finish(const std::string& remark, uint32_t first_void, bool stopped) {
  log::v1::Act act;
  log::v1::Finish& finish = *act.mutable_finish();
  finish.set_remark(remark);
  finish.set_stopped(stopped);
  for (uint32_t game = 0; game < ledger_.games().size(); ++game) {
    if (game >= first_void || !ledger_.games()[game].settled()) finish.add_void_games(game);
  }
  chronicle_.Add(std::move(act));
}

void Arbiter::Dismiss(int entrant, v1::EntrantStatus status) {
  SetStatus(entrant, status);
  ConcedeFrom(0);
}

void Arbiter::SetStatus(int entrant, v1::EntrantStatus status) {
  if (entrant < std::ssize(absences_)) absences_[entrant] = 0;
  if (ledger_.entrants()[entrant].status == status) return;
  log::v1::Act act;
  act.mutable_status_change()->set_entrant(entrant);
  act.mutable_status_change()->set_status(status);
  chronicle_.Add(std::move(act));
}

void Arbiter::Redo(std::span<const uint32_t> games) {
  if (games.empty()) return;
  log::v1::Act act;
  act.mutable_redo()->mutable_games()->Add(games.begin(), games.end());
  chronicle_.Add(std::move(act));
}

std::vector<uint32_t> Arbiter::SeatsOfThoseWhoLeft(uint32_t game) const {
  std::vector<uint32_t> seats;
  for (int seat = 0; seat < ledger_.terms().seats(); ++seat) {
    if (ledger_.entrants()[ledger_.EntrantAt(game, seat)].has_left()) seats.push_back(seat);
  }
  return seats;
}

void Arbiter::ConcedeFrom(uint32_t first_game) {
  for (uint32_t game = first_game; game < ledger_.games().size(); ++game) {
    if (ledger_.games()[game].settled()) continue;
    const std::vector<uint32_t> seats = SeatsOfThoseWhoLeft(game);
    if (seats.empty()) continue;
    log::v1::Act act;
    act.mutable_walkover()->set_game(game);
    act.mutable_walkover()->mutable_seats()->Add(seats.begin(), seats.end());
    chronicle_.Add(std::move(act));
  }
}

}  // namespace odeon::tournaments
