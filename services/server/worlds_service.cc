#include <functional>
#include <memory>
#include <utility>

#include "odeon/services/server/calls.h"
#include "odeon/services/server/services.h"
#include "odeon/services/server/streams.h"
#include "odeon/services/server/world_works.h"
#include "odeon/services/worlds/world_text.h"
#include "odeon/v1/worlds.grpc.pb.h"

namespace odeon::hosting {
namespace {

using WorldRpcs = v1::Worlds;
using Streams =
    WorldRpcs::WithRawCallbackMethod_AddWorld<WorldRpcs::WithRawCallbackMethod_GenerateWorld<
        WorldRpcs::WithRawCallbackMethod_StreamWorld<WorldRpcs::Service>>>;
using Lists = WorldRpcs::WithCallbackMethod_ListGenerators<
    WorldRpcs::WithCallbackMethod_ListWorlds<WorldRpcs::WithCallbackMethod_GetWorld<Streams>>>;

class WorldsService final
    : public WorldRpcs::WithCallbackMethod_DownloadWorld<
          WorldRpcs::WithCallbackMethod_FindPath<WorldRpcs::WithCallbackMethod_RenderWorld<
              WorldRpcs::WithCallbackMethod_DeleteWorld<Lists>>>> {
 public:
  explicit WorldsService(const Backend& backend) : backend_(backend), works_(backend.world_works) {}

  PlayReactor* AddWorld(Context* context) override { return ServeAddWorld(backend_, *context); }

  WatchReactor* GenerateWorld(Context* context, const grpc::ByteBuffer* request) override {
    return ServeGenerateWorld(backend_, *context, *request);
  }

  WatchReactor* StreamWorld(Context* context, const grpc::ByteBuffer* request) override {
    return ServeStreamWorld(backend_, *context, *request);
  }

  Call* ListGenerators(Context* context, const v1::ListGeneratorsRequest* request,
                       v1::ListGeneratorsResponse* response) override {
    return ServeInPool(backend_, context, *request, {Access::kEveryone},
                       [=, this](const Caller&, Reply reply) {
                         WriteGenerators(backend_.games.catalogue(), *response);
                         reply(absl::OkStatus());
                       });
  }

  Call* ListWorlds(Context* context, const v1::ListWorldsRequest* request,
                   v1::ListWorldsResponse* response) override {
    return In(backend_.pool, context, Access::kMembers, &Worlds::List, request, response);
  }

  Call* GetWorld(Context* context, const v1::GetWorldRequest* request,
                 v1::GetWorldResponse* response) override {
    return In(backend_.pool, context, Access::kMembers, &Worlds::Get, request, response);
  }

  Call* DownloadWorld(Context* context, const v1::DownloadWorldRequest* request,
                      v1::DownloadWorldResponse* response) override {
    return In(backend_.pool, context, Access::kMembers, &Worlds::Download, request, response);
  }

  Call* FindPath(Context* context, const v1::FindPathRequest* request,
                 v1::FindPathResponse* response) override {
    return In(works_.viewing, context, Access::kMembers, &Worlds::FindPath, request, response);
  }

  Call* RenderWorld(Context* context, const v1::RenderWorldRequest* request,
                    v1::RenderWorldResponse* response) override {
    return In(works_.viewing, context, Access::kMembers, &Worlds::Render, request, response);
  }

  Call* DeleteWorld(Context* context, const v1::DeleteWorldRequest* request,
                    v1::DeleteWorldResponse* response) override {
    return In(backend_.pool, context, Access::kAdmin, &Worlds::Delete, request, response);
  }

 private:
  template <class Request, class Response>
  Call* In(TaskPool& pool, Context* context, Access access,
           absl::Status (Worlds::*method)(const Asker&, const Request&, Response&),
           const Request* request, Response* response) {
    const auto answer = [=, this](const Caller& caller, Reply reply) {
      const Asker asker{caller, [&] { return context->IsCancelled() || works_.stopping; }};
      const absl::Status status =
          Attempt([&] { return std::invoke(method, works_.worlds, asker, *request, *response); });
      if (!status.ok()) return reply(works_.stopping ? Reply::Stopping() : status);
      reply(CheckAnswer(*response, backend_.limits, "ask for less, or download the world"));
    };
    return ServeIn(pool, backend_, context, *request, {access}, answer);
  }

  const Backend& backend_;
  WorldWorks& works_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeWorldsService(const Backend& backend) {
  return std::make_unique<WorldsService>(backend);
}

}  // namespace odeon::hosting
