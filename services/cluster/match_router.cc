#include "odeon/services/cluster/match_router.h"

#include <utility>
#include <vector>

#include "odeon/services/runner/awaiting.h"
#include "odeon/services/runner/recent_requests.h"

namespace odeon::cluster {

// Each shard has its own match time, and its leg stamps the frame again.
hosting::Moment MatchRouter::Now() { return {.steady = hosting::SteadyNow()}; }

void MatchRouter::Create(Caller caller, const v1::CreateMatchesRequest& request,
                         v1::CreateMatchesResponse& response, Reply reply) {
  pool_.Post(
      [this, caller, &request, &response, reply = std::move(reply)]() mutable {
        absl::StatusOr<uint8_t> shard = node_.Home();
        const std::optional<hosting::RequestKey> key = hosting::KeyOf(request, caller);
        if (shard.ok() && key) {
          shard = node_.shards().PlaceRequest(std::string(key->begin(), key->end()),
                                              hosting::RecentRequests::kLifeMillis, *shard);
        }
        if (!shard.ok()) return reply(shard.status());
        Opening opening = OpeningFor(caller);
        *opening.mutable_create_matches() = request;
        node_.Ask(*shard, std::move(opening), &response, std::move(reply));
      },
      caller.account);
}

void MatchRouter::AskAbout(const MatchId& id, Opening opening,
                           google::protobuf::MessageLite* response, Reply reply) {
  const std::string account = opening.caller().account();
  waiting_pool_.Post(
      [this, id, response, opening = std::move(opening), reply = std::move(reply)]() mutable {
        reply(node_.Insist(/*changes=*/opening.has_abort_match(), [&] {
          const absl::StatusOr<uint8_t> shard = node_.Locate(id.shard());
          if (!shard.ok()) return shard.status();
          return hosting::Await(
              [&](Reply done) { node_.Ask(*shard, opening, response, std::move(done)); });
        }));
      },
      account);
}

void MatchRouter::Abort(Caller caller, const MatchId& id, const v1::AbortMatchRequest& request,
                        Reply reply) {
  Opening opening = OpeningFor(caller);
  *opening.mutable_abort_match() = request;
  AskAbout(id, std::move(opening), nullptr, std::move(reply));
}

void MatchRouter::Get(Caller caller, const MatchId& id, v1::Match& match, Reply reply) {
  Opening opening = OpeningFor(caller);
  opening.mutable_get_match()->set_match_id(id.text());
  AskAbout(id, std::move(opening), &match, std::move(reply));
}

void MatchRouter::List(const MatchId& after, int limit, std::map<MatchId, v1::Match>& matches,
                       Reply reply) {
  Opening opening;
  opening.mutable_list_matches()->set_page_token(after.text());
  opening.mutable_list_matches()->set_page_size(limit);
  // They take turns, since each keeps its thread for as long as the slowest node takes.
  waiting_pool_.Post(
      [this, &matches, opening, reply = std::move(reply)]() mutable {
        reply(node_.Insist(/*changes=*/false, [&] { return ListAll(opening, matches); }));
      },
      "listings");
}

absl::Status MatchRouter::ListAll(const Opening& opening, std::map<MatchId, v1::Match>& matches) {
  const Node::Map map = node_.map();
  for (const auto& entry : map.census->shards) {
    v1::ListMatchesResponse page;
    absl::Status status = hosting::Await(
        [&](Reply reply) { node_.Ask(entry.first, opening, &page, std::move(reply)); });
    if (!status.ok()) return status;
    for (v1::Match& match : *page.mutable_matches()) {
      const MatchId id = MatchId::FromText(match.id()).value_or(MatchId());
      matches[id] = std::move(match);
    }
  }
  return absl::OkStatus();
}

void MatchRouter::Play(const std::shared_ptr<const hosting::Frame>& frame) {
  std::unique_lock lock(mutex_);
  // Its Leave() may have come already.
  if (frame->peer->closed()) return;
  std::shared_ptr<PlayRoute>& kept = routes_[frame->peer.get()];
  if (!kept) kept = std::make_shared<PlayRoute>(node_, tokens_, frame->peer);
  const std::shared_ptr<PlayRoute> route = kept;
  lock.unlock();
  route->Play(frame);
}

void MatchRouter::Leave(const std::shared_ptr<Peer>& peer) {
  std::unique_lock lock(mutex_);
  const auto entry = routes_.extract(peer.get());
  lock.unlock();
  if (entry) entry.mapped()->End(/*excused=*/stopping_);
}

void MatchRouter::FollowMap() {
  std::vector<std::shared_ptr<PlayRoute>> routes;
  {
    const std::scoped_lock lock(mutex_);
    routes.reserve(routes_.size());
    for (const auto& [peer, route] : routes_) routes.push_back(route);
  }
  const Node::Map map = node_.map();
  for (const std::shared_ptr<PlayRoute>& route : routes) route->Follow(map);
}

void MatchRouter::Watch(const MatchId& id, int who, bool compact, std::shared_ptr<Peer> peer) {
  Opening opening = OpeningFor(peer->caller());
  opening.mutable_watch()->set_match_id(id.text());
  opening.mutable_watch()->set_who(who);
  opening.mutable_watch()->set_compact(compact);
  pool_.Post(
      [this, id, opening, peer] {
        const absl::StatusOr<uint8_t> shard = node_.Locate(id.shard());
        absl::Status status =
            shard.ok() ? watchers_.Add(node_, *shard, opening, peer) : shard.status();
        if (!status.ok()) peer->Close(std::move(status));
      },
      peer->caller().account);
}

void MatchRouter::Unwatch(const MatchId& /*id*/, std::shared_ptr<Peer> peer) {
  watchers_.Remove(*peer);
}

}  // namespace odeon::cluster
