#include <functional>
#include <memory>
#include <string>

#include "odeon/services/server/calls.h"
#include "odeon/services/server/list_stream.h"
#include "odeon/services/server/services.h"
#include "odeon/services/server/streams.h"
#include "odeon/services/tournaments/organiser.h"
#include "odeon/v1/tournaments.grpc.pb.h"

namespace odeon::hosting {
namespace {

using tournaments::Organiser;

class StandingsStream final : public ListStream<WatchReactor> {
 public:
  explicit StandingsStream(const Backend& backend) : ListStream(backend, StreamKind::kWatch) {}

  void Start(const Context& context, grpc::ByteBuffer bytes) {
    const bool parsed = Parse(bytes, request_);
    const Access access = request_.host() ? Access::kAdmin : Access::kMembers;
    if (!Open(context, {.access = access, .stream = true})) return;
    if (!parsed) return Close(absl::InvalidArgumentError("this is no WatchTournamentRequest"));
    backend().tournament_pool.Post(
        [this, self = shared_from_this()] {
          absl::Status status = backend().tournaments.Watch(request_, self);
          if (!status.ok()) Close(std::move(status));
        },
        caller().account);
  }

 private:
  void OnClosed() override { backend().tournaments.Unwatch(request_.name(), shared_from_this()); }

  v1::WatchTournamentRequest request_;
};

using TournamentRpcs = v1::Tournaments;
using Readings = TournamentRpcs::WithCallbackMethod_GetTournament<
    TournamentRpcs::WithCallbackMethod_ListTournaments<
        TournamentRpcs::WithCallbackMethod_GetCrossTable<
            TournamentRpcs::WithCallbackMethod_ListTournamentGames<TournamentRpcs::Service>>>>;
using Changes = TournamentRpcs::WithCallbackMethod_CreateTournament<
    TournamentRpcs::WithCallbackMethod_EnterTournament<
        TournamentRpcs::WithCallbackMethod_ChangeEntrant<
            TournamentRpcs::WithCallbackMethod_ControlTournament<
                TournamentRpcs::WithCallbackMethod_DeleteTournament<Readings>>>>>;

class TournamentsService final
    : public TournamentRpcs::WithRawCallbackMethod_WatchTournament<Changes> {
 public:
  explicit TournamentsService(const Backend& backend) : backend_(backend) {}

  Call* CreateTournament(Context* context, const v1::CreateTournamentRequest* request,
                         v1::CreateTournamentResponse* response) override {
    return For(Access::kAdmin, context, &Organiser::Create, request, response);
  }

  Call* GetTournament(Context* context, const v1::GetTournamentRequest* request,
                      v1::GetTournamentResponse* response) override {
    return For(Access::kMembers, context, &Organiser::Get, request, response);
  }

  Call* ListTournaments(Context* context, const v1::ListTournamentsRequest* request,
                        v1::ListTournamentsResponse* response) override {
    return For(Access::kMembers, context, &Organiser::List, request, response);
  }

  WatchReactor* WatchTournament(Context* context, const grpc::ByteBuffer* request) override {
    return Started<StandingsStream>(backend_, *context, *request);
  }

  Call* GetCrossTable(Context* context, const v1::GetCrossTableRequest* request,
                      v1::GetCrossTableResponse* response) override {
    return For(Access::kMembers, context, &Organiser::GetCrossTable, request, response);
  }

  Call* ListTournamentGames(Context* context, const v1::ListTournamentGamesRequest* request,
                            v1::ListTournamentGamesResponse* response) override {
    return For(Access::kMembers, context, &Organiser::ListGames, request, response);
  }

  Call* EnterTournament(Context* context, const v1::EnterTournamentRequest* request,
                        v1::EnterTournamentResponse* /*response*/) override {
    return ByCaller(context, &Organiser::Enter, request);
  }

  Call* ChangeEntrant(Context* context, const v1::ChangeEntrantRequest* request,
                      v1::ChangeEntrantResponse* /*response*/) override {
    return ByCaller(context, &Organiser::Change, request);
  }

  Call* ControlTournament(Context* context, const v1::ControlTournamentRequest* request,
                          v1::ControlTournamentResponse* response) override {
    return For(Access::kAdmin, context, &Organiser::Control, request, response);
  }

  Call* DeleteTournament(Context* context, const v1::DeleteTournamentRequest* request,
                         v1::DeleteTournamentResponse* response) override {
    return For(Access::kAdmin, context, &Organiser::Delete, request, response);
  }

 private:
  template <class Request, class Response>
  Call* For(Access access, Context* context,
            absl::Status (Organiser::*method)(const Request&, Response&), const Request* request,
            Response* response) {
    return ServeIn(backend_.tournament_pool, backend_, context, *request, {access},
                   [=, this](const Caller&, Reply reply) {
                     reply(std::invoke(method, backend_.tournaments, *request, *response));
                   });
  }

  // The tournament decides what the caller may do.
  template <class Request>
  Call* ByCaller(Context* context, absl::Status (Organiser::*method)(const Caller&, const Request&),
                 const Request* request) {
    return ServeIn(backend_.tournament_pool, backend_, context, *request, {Access::kMembers},
                   [=, this](const Caller& caller, Reply reply) {
                     reply(std::invoke(method, backend_.tournaments, caller, *request));
                   });
  }

  const Backend& backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeTournamentsService(const Backend& backend) {
  return std::make_unique<TournamentsService>(backend);
}

}  // namespace odeon::hosting
