#include "odeon/services/cluster/stage.h"

#include <functional>
#include <utility>

#include "odeon/storage/postgres/postgres_store.h"

namespace odeon::cluster {
namespace {

using tournaments::Registry;

MatchId IdOf(const std::string& text) { return MatchId::FromText(text).value_or(MatchId()); }

struct OwnFrame : hosting::Frame {
  Commands held;
};

}  // namespace

class Stage::Visit final : public Leg, public std::enable_shared_from_this<Visit> {
 public:
  Visit(std::shared_ptr<Stage> stage, Opening opening, std::shared_ptr<Peer> peer)
      : stage_(std::move(stage)), opening_(std::move(opening)), peer_(std::move(peer)) {}

  const Opening& opening() const { return opening_; }
  const std::shared_ptr<Peer>& peer() const { return peer_; }
  bool is_stream() const {
    return opening_.has_play() || opening_.has_watch() || opening_.has_watch_tournament();
  }

  // For a call with one answer, which `response` holds by the time of the reply.
  Reply ReplyWith(std::shared_ptr<const google::protobuf::MessageLite> response) {
    return Reply([self = shared_from_this(), response = std::move(response)](absl::Status status) {
      if (status.ok() && response) self->peer_->Send(response->SerializeAsString());
      self->peer_->Close(std::move(status));
    });
  }

  void Play(Commands commands) override {
    const hosting::Moment now = stage_->hall_.runner().Now();
    const auto frame = std::make_shared<OwnFrame>();
    frame->peer = peer_;
    frame->arrival = {commands.arrival, now.match_time - (now.steady - commands.arrival)};
    frame->echo = commands.echo;
    frame->held = std::move(commands);
    frame->commands = frame->held.list;
    stage_->hall_.runner().Play(frame);
  }

  void End(bool excused) override {
    hosting::Runner& runner = stage_->hall_.runner();
    if (opening_.has_play()) {
      // A load balancer may cut the clients of a node whose database is away.
      runner.Dismiss(peer_, excused || !runner.health().ok());
    } else if (opening_.has_watch()) {
      runner.Unwatch(IdOf(opening_.watch().match_id()), peer_);
    } else if (opening_.has_watch_tournament()) {
      stage_->hall_.tournaments().Unwatch(opening_.watch_tournament().name(), peer_);
    }
    const std::scoped_lock lock(stage_->mutex_);
    stage_->streams_.erase(peer_);
  }

 private:
  const std::shared_ptr<Stage> stage_;
  const Opening opening_;
  const std::shared_ptr<Peer> peer_;
};

std::function<bool(uint64_t)> DealsOf(postgres::Shards& shards) {
  return [&shards](uint64_t deal) { return shards.IsDealLive(deal).value_or(true); };
}

Stage::Stage(const Grounds& grounds, std::shared_ptr<postgres::Lease> lease)
    : lease_(std::move(lease)),
      store_(postgres::StoreOn(grounds.database, lease_)),
      hall_(grounds.hall, *store_,
            {.is_live_elsewhere = DealsOf(grounds.shards),
             .on_change = [this](uint64_t deal, int change) {
               // What ends with the stage goes on with the next.
               if (!closed_) lease_->CountDeal(deal, change);
             }}) {}

absl::StatusOr<std::shared_ptr<Stage>> Stage::Open(const Grounds& grounds,
                                                   std::shared_ptr<postgres::Lease> lease) {
  auto stage = std::make_shared<Stage>(grounds, std::move(lease));
  absl::Status resumed = stage->hall_.ResumeMatches(/*workers=*/1, stage->lease_->shard());
  if (resumed.ok()) resumed = stage->hall_.ResumeTournaments();
  if (!resumed.ok()) {
    stage->Close();
    return resumed;
  }
  stage->lease_->ReplaceDeals();
  return stage;
}

void Stage::Close() {
  closed_ = true;
  hall_.Stop();
  tournament_pool_.Stop();
  std::unique_lock lock(mutex_);
  const std::set<std::shared_ptr<Peer>> streams = std::exchange(streams_, {});
  lock.unlock();
  for (const std::shared_ptr<Peer>& peer : streams) peer->Close(Moving());
}

std::shared_ptr<Leg> Stage::Receive(Opening opening, std::shared_ptr<Peer> peer) {
  auto visit = std::make_shared<Visit>(shared_from_this(), std::move(opening), std::move(peer));
  {
    const std::scoped_lock lock(mutex_);
    if (closed_) return nullptr;
    if (visit->is_stream()) streams_.insert(visit->peer());
  }
  Begin(visit);
  return visit;
}

void Stage::Begin(const std::shared_ptr<Visit>& visit) {
  const Opening& opening = visit->opening();
  const Caller& caller = visit->peer()->caller();
  if (opening.has_play()) return;
  hosting::Runner& runner = hall_.runner();
  if (opening.has_watch()) {
    const node::v1::Watching& watch = opening.watch();
    runner.Watch(IdOf(watch.match_id()), watch.who(), watch.compact(), visit->peer());
  } else if (opening.has_create_matches()) {
    const auto response = std::make_shared<v1::CreateMatchesResponse>();
    runner.Create(caller, opening.create_matches(), *response, visit->ReplyWith(response));
  } else if (opening.has_get_match()) {
    const auto match = std::make_shared<v1::Match>();
    runner.Get(caller, IdOf(opening.get_match().match_id()), *match, visit->ReplyWith(match));
  } else if (opening.has_abort_match()) {
    const v1::AbortMatchRequest& request = opening.abort_match();
    runner.Abort(caller, IdOf(request.match_id()), request, visit->ReplyWith(nullptr));
  } else if (opening.has_list_matches()) {
    const auto found = std::make_shared<std::map<MatchId, v1::Match>>();
    const auto page = std::make_shared<v1::ListMatchesResponse>();
    Reply fill([found, page, reply = visit->ReplyWith(page)](absl::Status status) mutable {
      for (auto& [id, match] : *found) *page->add_matches() = std::move(match);
      reply(std::move(status));
    });
    const v1::ListMatchesRequest& request = opening.list_matches();
    runner.List(IdOf(request.page_token()), static_cast<int>(request.page_size()), *found,
                std::move(fill));
  } else {
    BeginForTournament(visit);
  }
}

void Stage::BeginForTournament(const std::shared_ptr<Visit>& visit) {
  const Opening& opening = visit->opening();
  const Caller& caller = visit->peer()->caller();
  const auto answer = [&]<class Request, class Response>(
                          absl::Status (Registry::*method)(const Request&, Response&),
                          const Request& request) {
    const auto response = std::make_shared<Response>();
    tournament_pool_.Post(
        [this, method, &request, response, reply = visit->ReplyWith(response)]() mutable {
          reply(std::invoke(method, hall_.tournaments(), request, *response));
        });
  };
  const auto obey = [&](auto method, const auto& request) {
    tournament_pool_.Post(
        [this, method, &caller, &request, reply = visit->ReplyWith(nullptr)]() mutable {
          reply(std::invoke(method, hall_.tournaments(), caller, request));
        });
  };
  switch (opening.errand_case()) {
    case Opening::kCreateTournament:
      return answer(&Registry::Create, opening.create_tournament());
    case Opening::kGetTournament:
      return answer(&Registry::Get, opening.get_tournament());
    case Opening::kListTournaments:
      return answer(&Registry::List, opening.list_tournaments());
    case Opening::kGetCrossTable:
      return answer(&Registry::GetCrossTable, opening.get_cross_table());
    case Opening::kListTournamentGames:
      return answer(&Registry::ListGames, opening.list_tournament_games());
    case Opening::kEnterTournament:
      return obey(&Registry::Enter, opening.enter_tournament());
    case Opening::kChangeEntrant:
      return obey(&Registry::Change, opening.change_entrant());
    case Opening::kControlTournament:
      return answer(&Registry::Control, opening.control_tournament());
    case Opening::kDeleteTournament:
      return answer(&Registry::Delete, opening.delete_tournament());
    case Opening::kWatchTournament:
      return tournament_pool_.Post([this, visit] {
        absl::Status status =
            hall_.tournaments().Watch(visit->opening().watch_tournament(), visit->peer());
        if (!status.ok()) visit->peer()->Close(std::move(status));
      });
    default:
      return visit->peer()->Close(absl::UnavailableError(
          "the node that this is for is of an older release; try again after the upgrade"));
  }
}

}  // namespace odeon::cluster
