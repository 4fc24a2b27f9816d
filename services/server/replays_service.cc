#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "odeon/services/server/calls.h"
#include "odeon/services/server/services.h"
#include "odeon/services/server/streams.h"
#include "odeon/services/server/transfers.h"
#include "odeon/v1/replays.grpc.pb.h"

namespace odeon::hosting {
namespace {

using ReplayRpcs = v1::Replays;
using ReplayReadings = ReplayRpcs::WithCallbackMethod_ListReplays<
    ReplayRpcs::WithCallbackMethod_BatchGetResults<ReplayRpcs::WithCallbackMethod_GetReplay<
        ReplayRpcs::WithRawCallbackMethod_StreamReplay<ReplayRpcs::Service>>>>;

class ReplaysService final
    : public ReplayRpcs::WithCallbackMethod_VerifyReplays<
          ReplayRpcs::WithCallbackMethod_DeleteReplays<
              ReplayRpcs::WithCallbackMethod_ExportReplays<ReplayReadings>>> {
 public:
  explicit ReplaysService(const Backend& backend) : backend_(backend) {}

  Call* ListReplays(Context* context, const v1::ListReplaysRequest* request,
                    v1::ListReplaysResponse* response) override {
    return InPool(context, {Access::kMembers}, &Replays::List, request, response);
  }

  Call* BatchGetResults(Context* context, const v1::BatchGetResultsRequest* request,
                        v1::BatchGetResultsResponse* response) override {
    const Need need{Access::kMembers,
                    request->match_ids_size() == 1 ? std::string_view(request->match_ids(0)) : ""};
    return InPool(context, need, &Replays::GetResults, request, response);
  }

  Call* GetReplay(Context* context, const v1::GetReplayRequest* request,
                  v1::GetReplayResponse* response) override {
    return InPool(context, {Access::kMembers, request->match_id()}, &Replays::Get, request,
                  response);
  }

  Call* VerifyReplays(Context* context, const v1::VerifyReplaysRequest* request,
                      v1::VerifyReplaysResponse* response) override {
    return InPool(context, {Access::kMembers}, &Replays::Verify, request, response);
  }

  Call* DeleteReplays(Context* context, const v1::DeleteReplaysRequest* request,
                      v1::DeleteReplaysResponse* response) override {
    return InPool(context, {Access::kAdmin}, &Replays::Delete, request, response);
  }

  Call* ExportReplays(Context* context, const v1::ExportReplaysRequest* request,
                      v1::ExportReplaysResponse* response) override {
    return InPool(context, {Access::kMembers, request->match_id()}, &Replays::Export, request,
                  response);
  }

  WatchReactor* StreamReplay(Context* context, const grpc::ByteBuffer* request) override {
    return ServeReplay(backend_, *context, *request);
  }

  grpc::Status ImportReplays(grpc::ServerContext* context, ImportStream* stream) override {
    const auto pass = backend_.gate.Admit(*context, {.access = Access::kAdmin, .stream = true});
    if (!pass.ok()) return ToGrpc(pass.status());
    const std::scoped_lock lock(import_mutex_);
    return ToGrpc(ServeImport(backend_, *context, *stream));
  }

  grpc::Status Backup(grpc::ServerContext* context, const v1::BackupRequest* /*request*/,
                      grpc::ServerWriter<v1::BackupResponse>* stream) override {
    const auto pass = backend_.gate.Admit(*context, {.access = Access::kAdmin, .stream = true});
    return ToGrpc(pass.ok() ? ServeBackup(backend_, *context, *stream) : pass.status());
  }

 private:
  template <class Request, class Response>
  Call* InPool(Context* context, Need need,
               absl::Status (Replays::*method)(const Caller&, const Request&, Response&),
               const Request* request, Response* response) {
    return ServeInPool(
        backend_, context, *request, need, [=, this](const Caller& caller, Reply reply) {
          absl::Status status = std::invoke(method, backend_.replays, caller, *request, *response);
          if (status.ok()) status = CheckAnswer(*response, backend_.limits, kReplayRemedy);
          ReplyForReplays(backend_, caller, status, std::move(reply));
        });
  }

  const Backend& backend_;
  std::mutex import_mutex_;
};

}  // namespace

void ReplyForReplays(const Backend& backend, const Caller& caller, const absl::Status& status,
                     Reply reply) {
  const std::optional<MatchId> missing = Replays::MissingMatch(status);
  if (!missing) return reply(status);
  if (absl::Status health = backend.runner.health(); !health.ok()) return reply(health);
  auto match = std::make_shared<v1::Match>();
  Reply explain([match, reply = std::move(reply)](const absl::Status& found) mutable {
    reply(found.ok() ? absl::FailedPreconditionError("match " + match->id() + " has not ended")
                     : found);
  });
  backend.runner.Get(caller, *missing, *match, std::move(explain));
}

std::unique_ptr<grpc::Service> MakeReplaysService(const Backend& backend) {
  return std::make_unique<ReplaysService>(backend);
}

}  // namespace odeon::hosting
