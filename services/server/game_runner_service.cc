#include <map>
#include <memory>
#include <utility>

#include "odeon/services/runner/game_library.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/paging.h"
#include "odeon/services/server/calls.h"
#include "odeon/services/server/services.h"
#include "odeon/services/server/streams.h"
#include "odeon/services/server/world_works.h"
#include "odeon/v1/game_runner.grpc.pb.h"

namespace odeon::hosting {
namespace {

using RunnerRpcs = v1::GameRunner;

absl::Status WriteGame(GameCache& games, const v1::GetGameRequest& request, v1::Game& message) {
  const absl::StatusOr<std::shared_ptr<const HostedGame>> game =
      games.Get(request.game(), request.version(),
                {request.settings().begin(), request.settings().end()}, request.world());
  if (game.ok()) message = (*game)->schema;
  return game.status();
}

// Others may name only themselves, and must not learn who else plays here.
absl::Status CheckPlayers(const Players& players, const Caller& caller,
                          const v1::CreateMatchesRequest& request) {
  for (const v1::Seat& seat : request.seats()) {
    if (!caller.is_admin() || seat.player().empty()) continue;
    if (absl::Status status = players.CheckActive(seat.player()); !status.ok()) return status;
  }
  return absl::OkStatus();
}

using GameCalls = RunnerRpcs::WithCallbackMethod_ListGames<
    RunnerRpcs::WithCallbackMethod_GetGame<RunnerRpcs::WithCallbackMethod_AddGame<
        RunnerRpcs::WithCallbackMethod_GetGameSource<RunnerRpcs::Service>>>>;
using MatchCalls = RunnerRpcs::WithCallbackMethod_CreateMatches<
    RunnerRpcs::WithCallbackMethod_GetMatch<RunnerRpcs::WithCallbackMethod_ListMatches<
        RunnerRpcs::WithCallbackMethod_AbortMatch<GameCalls>>>>;

class GameRunnerService final : public RunnerRpcs::WithRawCallbackMethod_Play<
                                    RunnerRpcs::WithRawCallbackMethod_Watch<MatchCalls>> {
 public:
  explicit GameRunnerService(const Backend& backend) : backend_(backend) {}

  Call* ListGames(Context* context, const v1::ListGamesRequest* request,
                  v1::ListGamesResponse* response) override {
    const auto list = [=, this](const Caller&, Reply reply) {
      reply(backend_.game_library.List(*request, *response));
    };
    return ServeInPool(backend_, context, *request, {Access::kEveryone}, list);
  }

  Call* AddGame(Context* context, const v1::AddGameRequest* request,
                v1::AddGameResponse* response) override {
    const auto add = [=, this](const Caller& caller, Reply reply) {
      reply(backend_.game_library.Add(caller, *request, *response));
    };
    return ServeIn(backend_.upload_pool, backend_, context, *request, {Access::kMakers}, add);
  }

  Call* GetGameSource(Context* context, const v1::GetGameSourceRequest* request,
                      v1::GetGameSourceResponse* response) override {
    const auto get = [=, this](const Caller&, Reply reply) {
      reply(backend_.game_library.GetSource(*request, *response));
    };
    return ServeInPool(backend_, context, *request, {Access::kEveryone}, get);
  }

  Call* GetGame(Context* context, const v1::GetGameRequest* request,
                v1::GetGameResponse* response) override {
    const auto get = [=, this](const Caller&, Reply reply) {
      reply(WriteGame(backend_.games, *request, *response->mutable_game()));
    };
    return ServeInPool(backend_, context, *request, {Access::kEveryone}, get);
  }

  Call* CreateMatches(Context* context, const v1::CreateMatchesRequest* request,
                      v1::CreateMatchesResponse* response) override {
    const auto create = [&](const Caller& caller, Reply reply) {
      const absl::Status named = CheckPlayers(backend_.players, caller, *request);
      if (!named.ok()) return reply(named);
      Reply leased([lease = backend_.world_works.library.Lease(), reply = std::move(reply)](
                       const absl::Status& status) mutable { reply(status); });
      backend_.runner.Create(caller, *request, *response, std::move(leased));
    };
    return ServeLive(backend_, context, *request, {Access::kMembers}, create);
  }

  Call* GetMatch(Context* context, const v1::GetMatchRequest* request,
                 v1::GetMatchResponse* response) override {
    const auto get = [&](const Caller& caller, Reply reply) {
      const absl::StatusOr<MatchId> id = ParseMatchId(request->match_id());
      if (!id.ok()) return reply(id.status());
      backend_.runner.Get(caller, *id, *response->mutable_match(), std::move(reply));
    };
    return ServeLive(backend_, context, *request, {Access::kMembers, request->match_id()}, get);
  }

  Call* AbortMatch(Context* context, const v1::AbortMatchRequest* request,
                   v1::AbortMatchResponse* /*response*/) override {
    const auto abort = [&](const Caller& caller, Reply reply) {
      const absl::StatusOr<MatchId> id = ParseMatchId(request->match_id());
      if (!id.ok()) return reply(id.status());
      backend_.runner.Abort(caller, *id, *request, std::move(reply));
    };
    return ServeLive(backend_, context, *request, {Access::kMembers, request->match_id()}, abort);
  }

  Call* ListMatches(Context* context, const v1::ListMatchesRequest* request,
                    v1::ListMatchesResponse* response) override {
    const auto list = [&](const Caller&, Reply reply) {
      const absl::StatusOr<MatchPage> page =
          MatchPage::Of(request->page_size(), request->page_token());
      if (!page.ok()) return reply(page.status());
      auto live = std::make_shared<std::map<MatchId, v1::Match>>();
      Reply fill([page, live, response, reply = std::move(reply)](absl::Status status) mutable {
        PageFiller filler(*page, *response);
        for (auto& [id, match] : *live) {
          if (!filler.Add(std::move(match))) break;
        }
        reply(std::move(status));
      });
      backend_.runner.List(page->after, page->size + 1, *live, std::move(fill));
    };
    return ServeLive(backend_, context, *request, {Access::kMembers}, list);
  }

  PlayReactor* Play(Context* context) override { return ServePlay(backend_, *context); }

  WatchReactor* Watch(Context* context, const grpc::ByteBuffer* request) override {
    return ServeWatch(backend_, *context, *request);
  }

 private:
  const Backend& backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeGameRunnerService(const Backend& backend) {
  return std::make_unique<GameRunnerService>(backend);
}

}  // namespace odeon::hosting
