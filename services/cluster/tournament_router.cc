#include "odeon/services/cluster/tournament_router.h"

#include <utility>

#include "odeon/services/cluster/watchers.h"
#include "odeon/services/runner/awaiting.h"

namespace odeon::cluster {
namespace {

class TournamentRouter final : public tournaments::Organiser {
 public:
  explicit TournamentRouter(Node& node) : node_(node) {}

  absl::Status Create(const v1::CreateTournamentRequest& request,
                      v1::CreateTournamentResponse& response) override {
    return Ask(request.plan().name(), &Opening::mutable_create_tournament, request, &response);
  }

  absl::Status Get(const v1::GetTournamentRequest& request,
                   v1::GetTournamentResponse& response) override {
    return Ask(request.name(), &Opening::mutable_get_tournament, request, &response);
  }

  absl::Status List(const v1::ListTournamentsRequest& request,
                    v1::ListTournamentsResponse& response) override {
    absl::Status status = Ask("", &Opening::mutable_list_tournaments, request, &response);
    // Of one that another shard conducts, this one knows only the name.
    for (v1::Tournament& each : *response.mutable_tournaments()) {
      if (!each.game().empty()) continue;
      v1::ListTournamentsRequest one;
      one.set_page_token(each.name());
      one.set_page_size(1);
      v1::ListTournamentsResponse page;
      const absl::Status asked = Ask(each.name(), &Opening::mutable_list_tournaments, one, &page);
      if (!asked.ok()) each.set_remark(std::string(asked.message()));
      if (!page.tournaments().empty() && page.tournaments(0).name() == each.name()) {
        each = page.tournaments(0);
      }
    }
    return status;
  }

  absl::Status GetCrossTable(const v1::GetCrossTableRequest& request,
                             v1::GetCrossTableResponse& response) override {
    return Ask(request.name(), &Opening::mutable_get_cross_table, request, &response);
  }

  absl::Status ListGames(const v1::ListTournamentGamesRequest& request,
                         v1::ListTournamentGamesResponse& response) override {
    return Ask(request.name(), &Opening::mutable_list_tournament_games, request, &response);
  }

  absl::Status Enter(const Caller& caller, const v1::EnterTournamentRequest& request) override {
    return Ask(request.name(), &Opening::mutable_enter_tournament, request, nullptr, caller);
  }

  absl::Status Change(const Caller& caller, const v1::ChangeEntrantRequest& request) override {
    return Ask(request.name(), &Opening::mutable_change_entrant, request, nullptr, caller);
  }

  absl::Status Control(const v1::ControlTournamentRequest& request,
                       v1::ControlTournamentResponse& response) override {
    return Ask(request.name(), &Opening::mutable_control_tournament, request, &response);
  }

  absl::Status Delete(const v1::DeleteTournamentRequest& request,
                      v1::DeleteTournamentResponse& response) override {
    return Ask(request.name(), &Opening::mutable_delete_tournament, request, &response);
  }

  absl::Status Watch(const v1::WatchTournamentRequest& request,
                     const std::shared_ptr<Peer>& peer) override {
    const absl::StatusOr<uint8_t> shard = ShardOf(request.name());
    if (!shard.ok()) return shard.status();
    Opening opening = OpeningFor(peer->caller());
    *opening.mutable_watch_tournament() = request;
    return watchers_.Add(node_, *shard, std::move(opening), peer);
  }

  void Unwatch(const std::string& /*name*/, const std::shared_ptr<Peer>& peer) override {
    watchers_.Remove(*peer);
  }

  int Conducted() override {
    int count = 0;
    for (const std::shared_ptr<Stage>& stage : node_.stages())
      count += stage->hall().tournaments().Conducted();
    return count;
  }

 private:
  // A home, for a name that no tournament has.
  absl::StatusOr<uint8_t> ShardOf(const std::string& name) {
    absl::StatusOr<uint8_t> shard = node_.Home();
    if (shard.ok()) shard = node_.shards().PlaceTournament(name, *shard);
    return shard.ok() ? node_.Locate(*shard) : shard;
  }

  template <class Request>
  absl::Status Ask(const std::string& name, Request* (Opening::*field)(), const Request& request,
                   google::protobuf::MessageLite* response, const Caller& caller = {}) {
    Opening opening = OpeningFor(caller);
    *(opening.*field)() = request;
    const bool changes = opening.has_enter_tournament() || opening.has_change_entrant() ||
                         opening.has_control_tournament() || opening.has_delete_tournament();
    return node_.Insist(changes, [&] {
      const absl::StatusOr<uint8_t> shard = ShardOf(name);
      if (!shard.ok()) return shard.status();
      return hosting::Await(
          [&](Reply reply) { node_.Ask(*shard, opening, response, std::move(reply)); });
    });
  }

  Node& node_;
  Watchers watchers_;
};

}  // namespace

std::unique_ptr<tournaments::Organiser> MakeTournamentRouter(Node& node) {
  return std::make_unique<TournamentRouter>(node);
}

}  // namespace odeon::cluster
