#include <memory>
#include <optional>
#include <utility>

#include "odeon/services/server/calls.h"
#include "odeon/services/server/services.h"
#include "odeon/v1/replays.grpc.pb.h"

namespace odeon::hosting {
namespace {

using Context = grpc::CallbackServerContext;
using Call = grpc::ServerUnaryReactor;

class ReplaysService final : public v1::Replays::CallbackService {
 public:
  explicit ReplaysService(const Backend& backend) : backend_(backend) {}

  Call* ListReplays(Context* context, const v1::ListReplaysRequest* request,
                    v1::ListReplaysResponse* response) override {
    return InPool(context, &Replays::List, request, response);
  }

  Call* BatchGetResults(Context* context, const v1::BatchGetResultsRequest* request,
                        v1::BatchGetResultsResponse* response) override {
    return InPool(context, &Replays::GetResults, request, response);
  }

  Call* GetReplay(Context* context, const v1::GetReplayRequest* request,
                  v1::GetReplayResponse* response) override {
    return InPool(context, &Replays::Get, request, response);
  }

  Call* VerifyReplays(Context* context, const v1::VerifyReplaysRequest* request,
                      v1::VerifyReplaysResponse* response) override {
    return InPool(context, &Replays::Verify, request, response);
  }

 private:
  template <class Request, class Response>
  Call* InPool(Context* context, absl::Status (Replays::*method)(const Request&, Response&),
               const Request* request, Response* response) {
    return Serve(context, [&](Reply reply) {
      backend_.pool.Post([=, this, reply = std::move(reply)]() mutable {
        Finish((backend_.replays.*method)(*request, *response), std::move(reply));
      });
    });
  }

  // Tells a match that is live from one that does not exist.
  void Finish(const absl::Status& status, Reply reply) {
    const std::optional<MatchId> missing = Replays::MissingMatch(status);
    if (!missing) return reply(status);
    auto match = std::make_shared<v1::Match>();
    Reply explain([match, reply = std::move(reply)](const absl::Status& found) mutable {
      reply(found.ok() ? absl::FailedPreconditionError("match " + match->id() + " has not ended")
                       : found);
    });
    backend_.runner.Get(*missing, *match, std::move(explain));
  }

  const Backend& backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeReplaysService(const Backend& backend) {
  return std::make_unique<ReplaysService>(backend);
}

}  // namespace odeon::hosting
