#include <fmt/core.h>

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "odeon/services/server/calls.h"
#include "odeon/services/server/services.h"
#include "odeon/v1/replays.grpc.pb.h"

namespace odeon::hosting {
namespace {

class ReplaysService final : public v1::Replays::CallbackService {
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

 private:
  template <class Request, class Response>
  Call* InPool(Context* context, Need need,
               absl::Status (Replays::*method)(const Caller&, const Request&, Response&),
               const Request* request, Response* response) {
    return ServeInPool(
        backend_, context, *request, need, [=, this](const Caller& caller, Reply reply) {
          absl::Status status = std::invoke(method, backend_.replays, caller, *request, *response);
          if (std::cmp_greater(response->ByteSizeLong(), backend_.limits.message_bytes)) {
            status = absl::ResourceExhaustedError(fmt::format(
                "the answer is over the limit of {} bytes a message; ask for fewer matches, or "
                "for a seat's or the public's view",
                backend_.limits.message_bytes));
          }
          Finish(caller, status, std::move(reply));
        });
  }

  // Tells a match that is live from one that does not exist.
  void Finish(const Caller& caller, const absl::Status& status, Reply reply) {
    const std::optional<MatchId> missing = Replays::MissingMatch(status);
    if (!missing) return reply(status);
    if (absl::Status health = backend_.runner.health(); !health.ok()) return reply(health);
    auto match = std::make_shared<v1::Match>();
    Reply explain([match, reply = std::move(reply)](const absl::Status& found) mutable {
      reply(found.ok() ? absl::FailedPreconditionError("match " + match->id() + " has not ended")
                       : found);
    });
    backend_.runner.Get(caller, *missing, *match, std::move(explain));
  }

  const Backend& backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeReplaysService(const Backend& backend) {
  return std::make_unique<ReplaysService>(backend);
}

}  // namespace odeon::hosting
