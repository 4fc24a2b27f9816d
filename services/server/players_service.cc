#include <functional>
#include <memory>

#include "odeon/services/server/calls.h"
#include "odeon/services/server/services.h"
#include "odeon/v1/players.grpc.pb.h"

namespace odeon::hosting {
namespace {

class PlayersService final : public v1::Players::CallbackService {
 public:
  explicit PlayersService(const Backend& backend) : backend_(backend) {}

  Call* AddPlayer(Context* context, const v1::AddPlayerRequest* request,
                  v1::AddPlayerResponse* response) override {
    return ForAdmin(context, &Players::Create, request, response);
  }

  Call* ListPlayers(Context* context, const v1::ListPlayersRequest* request,
                    v1::ListPlayersResponse* response) override {
    return ForAdmin(context, &Players::List, request, response);
  }

  Call* RevokePlayer(Context* context, const v1::RevokePlayerRequest* request,
                     v1::RevokePlayerResponse* response) override {
    return ForAdmin(context, &Players::Revoke, request, response);
  }

 private:
  template <class Request, class Response>
  Call* ForAdmin(Context* context, absl::Status (Players::*method)(const Request&, Response&),
                 const Request* request, Response* response) {
    return ServeInPool(backend_, context, *request, {Access::kAdmin},
                       [=, this](const Caller&, Reply reply) {
                         reply(std::invoke(method, backend_.players, *request, *response));
                       });
  }

  const Backend& backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakePlayersService(const Backend& backend) {
  return std::make_unique<PlayersService>(backend);
}

}  // namespace odeon::hosting
