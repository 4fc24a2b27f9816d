#include "odeon/cli/demo/steward.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <set>
#include <span>
#include <utility>

namespace odeon::cli {
namespace {

struct ShownMatch {
  const char* game;
  std::array<const char*, 2> bots;
  bool real_time = false;
};

constexpr std::array<ShownMatch, 4> kShownMatches = {{{"chess", {"mcts:100", "mcts:20"}},
                                                      {"pong", {"scripted", "scripted"}, true},
                                                      {"othello", {"mcts:20", "mcts:100"}},
                                                      {"goofspiel", {"mcts:100", "random"}}}};
constexpr int kKeptMatches = 40;  // Besides those of the tournaments that are kept.
constexpr int kKeptTournaments = 2;

int NumberOf(const v1::Tournament& tournament) {
  int number = 0;
  const std::string& name = tournament.name();
  return absl::SimpleAtoi(name.substr(name.rfind('-') + 1), &number) ? number : 0;
}

}  // namespace

absl::StatusOr<Steward> Steward::Connect(const ClientOptions& server, std::string_view mark) {
  const absl::StatusOr<Remote> remote = Remote::Connect(server);
  if (!remote.ok()) return remote.status();
  // The server is in this process, and a request to stop must not cut the clearing away short.
  return Steward(remote->Uninterrupted(std::chrono::seconds(10)),
                 "demo-" + std::string(mark) + "-");
}

absl::StatusOr<std::string> Steward::NewTokenFor(std::string_view bot) const {
  v1::RevokePlayerRequest revoke;
  revoke.set_name(prefix_ + std::string(bot));
  // The first time there is none.
  remote_.Call(revoke).IgnoreError();
  v1::AddPlayerRequest create;
  create.set_name(revoke.name());
  const auto created = remote_.Call(create);
  if (!created.ok()) return created.status();
  return created->token();
}

absl::Status Steward::KeepGoing() {
  const absl::StatusOr<bool> match = RenewMatches();
  if (!match.ok()) return match.status();
  const absl::StatusOr<bool> tournament = RenewTournament();
  if (!tournament.ok()) return tournament.status();
  return *match || *tournament ? Sweep() : absl::OkStatus();
}

absl::Status Steward::ClearAway() const {
  const absl::StatusOr<std::vector<v1::Tournament>> tournaments = OwnTournaments();
  if (!tournaments.ok()) return tournaments.status();
  for (const v1::Tournament& tournament : *tournaments) {
    if (tournament.stage() == v1::STAGE_FINISHED) continue;
    v1::DeleteTournamentRequest request;
    request.set_name(tournament.name());
    const auto deleted = remote_.Call(request);
    if (!deleted.ok()) return deleted.status();
  }
  const auto abort = [&](const v1::ListMatchesResponse& page) {
    for (const v1::Match& match : page.matches()) {
      v1::AbortMatchRequest request;
      request.set_match_id(match.id());
      // It may have ended meanwhile.
      if (IsOwn(match)) remote_.Call(request).IgnoreError();
    }
    return absl::OkStatus();
  };
  const absl::Status listed = remote_.ForEachPage(v1::ListMatchesRequest(), abort);
  return listed.ok() ? Sweep() : listed;
}

bool Steward::IsOwn(const v1::Match& match) const {
  const auto is_marked = [&](const v1::Seat& seat) { return seat.player().starts_with(prefix_); };
  return std::ranges::all_of(match.seats(), is_marked) && !match.seats().empty() &&
         !match.imported() && !match.has_fork() &&
         (match.has_tournament() ? match.tournament().name().starts_with(prefix_) : !match.keep());
}

absl::StatusOr<std::vector<v1::Tournament>> Steward::OwnTournaments() const {
  std::vector<v1::Tournament> own;
  const auto gather = [&](const v1::ListTournamentsResponse& page) {
    for (const v1::Tournament& each : page.tournaments()) {
      if (each.name().starts_with(prefix_)) own.push_back(each);
    }
    return absl::OkStatus();
  };
  absl::Status listed = remote_.ForEachPage(v1::ListTournamentsRequest(), gather);
  if (!listed.ok()) return listed;
  std::ranges::sort(own, {}, NumberOf);
  return own;
}

absl::StatusOr<bool> Steward::RenewMatches() {
  bool started = false;
  for (const ShownMatch& shown : kShownMatches) {
    v1::GetMatchRequest get;
    get.set_match_id(live_[shown.game]);
    const auto last = remote_.Call(get);
    if (last.ok() && !last->match().has_result()) continue;
    if (absl::IsUnavailable(last.status())) return last.status();

    v1::CreateMatchesRequest create;
    create.set_game(shown.game);
    if (shown.real_time) create.mutable_clock()->set_real_time(true);
    for (const char* bot : shown.bots) {
      v1::Seat& seat = *create.add_seats();
      seat.set_label(bot);
      seat.set_player(prefix_ + bot);
    }
    const auto created = remote_.Call(create);
    if (!created.ok()) return created.status();
    live_[shown.game] = created->matches(0).id();
    started = true;
  }
  return started;
}

absl::StatusOr<bool> Steward::RenewTournament() {
  v1::GetTournamentRequest get;
  get.set_name(tournament_);
  const auto last = remote_.Call(get);
  if (last.ok() && last->tournament().stage() != v1::STAGE_FINISHED) return false;
  if (absl::IsUnavailable(last.status())) return last.status();

  const absl::StatusOr<std::vector<v1::Tournament>> own = OwnTournaments();
  if (!own.ok()) return own.status();
  const int number = own->empty() ? 1 : NumberOf(own->back()) + 1;
  v1::CreateTournamentRequest create;
  v1::TournamentPlan& plan = *create.mutable_plan();
  plan.set_name(prefix_ + std::to_string(number));
  plan.set_game("connect_four");
  plan.set_format(number % 2 == 1 ? v1::FORMAT_ROUND_ROBIN : v1::FORMAT_KNOCKOUT);
  for (const char* bot : std::span(kDemonstrationBots).first(kDemonstrationBots.size() - 1)) {
    v1::Entrant& entrant = *plan.add_entrants();
    entrant.set_name(bot);
    entrant.set_player(prefix_ + bot);
  }
  const auto created = remote_.Call(create);
  if (!created.ok()) return created.status();
  if (!created->has_tournament()) return absl::InternalError(created->mistakes(0).problem());
  tournament_ = plan.name();
  return true;
}

absl::Status Steward::Sweep() const {
  const absl::StatusOr<std::vector<v1::Tournament>> tournaments = OwnTournaments();
  if (!tournaments.ok()) return tournaments.status();
  absl::Status status;
  std::set<std::string> kept;
  for (size_t place = tournaments->size(); place-- > 0;) {
    const std::string& name = (*tournaments)[place].name();
    v1::DeleteTournamentRequest request;
    request.set_name(name);
    if (kept.size() < kKeptTournaments) {
      kept.insert(name);
    } else {
      status.Update(remote_.Call(request).status());
    }
  }

  std::set<std::string, std::greater<>> played;  // Newest first, since ids sort by time.
  std::set<std::string, std::greater<>> old;
  const auto sort_out = [&](const v1::ListReplaysResponse& page) {
    for (const v1::Match& match : page.matches()) {
      if (!IsOwn(match) || kept.contains(match.tournament().name())) continue;
      const bool is_shown = !match.has_tournament() && match.result().end() != v1::END_ABORTED;
      (is_shown ? played : old).insert(match.id());
    }
    return absl::OkStatus();
  };
  for (const char* bot : kDemonstrationBots) {
    v1::ListReplaysRequest list;
    list.mutable_filter()->set_player(prefix_ + bot);
    status.Update(remote_.ForEachPage(list, sort_out));
  }
  old.insert(std::ranges::next(played.begin(), kKeptMatches, played.end()), played.end());
  // One that is left over goes the next time.
  v1::DeleteReplaysRequest request;
  request.mutable_match_ids()->Add(old.begin(),
                                   std::ranges::next(old.begin(), Remote::kPageSize, old.end()));
  if (!old.empty()) status.Update(remote_.Call(request).status());
  return status;
}

}  // namespace odeon::cli
