#include "odeon/cli/remote.h"

#include <stop_token>
#include <utility>

#include "odeon/cli/interruption.h"
#include "odeon/sdk/cpp/connection.h"
#include "odeon/v1/game_runner.grpc.pb.h"
#include "odeon/v1/players.grpc.pb.h"
#include "odeon/v1/replays.grpc.pb.h"
#include "odeon/v1/tournaments.grpc.pb.h"
#include "odeon/v1/worlds.grpc.pb.h"

namespace odeon::cli {

using Runner = v1::GameRunner::Stub;
using Players = v1::Players::Stub;
using Replays = v1::Replays::Stub;
using Tournaments = v1::Tournaments::Stub;
using Worlds = v1::Worlds::Stub;

namespace {

constexpr size_t kFrameBytes = size_t{1} << 20U;

// Runs a stream with `use(context)`, which returns how it finished.
template <class Use>
absl::Status WithStream(const Connection& connection, const Use& use) {
  grpc::ClientContext context;
  connection.Prepare(context);
  const std::stop_callback on_stop(StopToken(), [&] { context.TryCancel(); });
  const grpc::Status status = use(context);
  return status.ok() ? absl::OkStatus() : connection.Explain(status);
}

template <class Response, class Stream>
grpc::Status Follow(Stream& stream, const Remote::OnWorldProgress& on_progress,
                    v1::StoredWorld& world) {
  for (Response frame; stream.Read(&frame);) {
    for (const v1::WorldReport& report : frame.reports()) {
      if (report.has_progress()) on_progress(report.progress());
      if (report.has_world()) world = report.world();
    }
  }
  return stream.Finish();
}

}  // namespace

absl::StatusOr<Remote> Remote::Connect(Context& context) {
  const absl::StatusOr<ClientOptions> options = context.FindServer();
  if (!options.ok()) return options.status();
  return Connect(*options);
}

absl::StatusOr<Remote> Remote::Connect(const ClientOptions& server) {
  absl::StatusOr<Connection> connection = Connection::Open(server);
  if (!connection.ok()) return connection.status();
  return Remote(std::make_shared<const Connection>(*std::move(connection)));
}

Remote Remote::Uninterrupted(std::chrono::seconds timeout) const {
  Remote remote = *this;
  remote.timeout_ = timeout;
  return remote;
}

template <class Method, class Request>
auto Remote::Make(Method method, const Request& request) const {
  return connection_->CallOnce(method, request, timeout_ ? std::stop_token() : StopToken(),
                               timeout_);
}

absl::StatusOr<v1::ListGamesResponse> Remote::Call(const v1::ListGamesRequest& request) const {
  return Make(&Runner::ListGames, request);
}

absl::StatusOr<v1::GetGameResponse> Remote::Call(const v1::GetGameRequest& request) const {
  return Make(&Runner::GetGame, request);
}

absl::StatusOr<v1::AddGameResponse> Remote::Call(const v1::AddGameRequest& request) const {
  return Make(&Runner::AddGame, request);
}

absl::StatusOr<v1::GetGameSourceResponse> Remote::Call(
    const v1::GetGameSourceRequest& request) const {
  return Make(&Runner::GetGameSource, request);
}

absl::StatusOr<v1::CreateMatchesResponse> Remote::Call(
    const v1::CreateMatchesRequest& request) const {
  return Make(&Runner::CreateMatches, request);
}

absl::StatusOr<v1::GetMatchResponse> Remote::Call(const v1::GetMatchRequest& request) const {
  return Make(&Runner::GetMatch, request);
}

absl::StatusOr<v1::ListMatchesResponse> Remote::Call(const v1::ListMatchesRequest& request) const {
  return Make(&Runner::ListMatches, request);
}

absl::StatusOr<v1::AbortMatchResponse> Remote::Call(const v1::AbortMatchRequest& request) const {
  return Make(&Runner::AbortMatch, request);
}

absl::StatusOr<v1::ListReplaysResponse> Remote::Call(const v1::ListReplaysRequest& request) const {
  return Make(&Replays::ListReplays, request);
}

absl::StatusOr<v1::GetReplayResponse> Remote::Call(const v1::GetReplayRequest& request) const {
  return Make(&Replays::GetReplay, request);
}

absl::StatusOr<v1::VerifyReplaysResponse> Remote::Call(
    const v1::VerifyReplaysRequest& request) const {
  return Make(&Replays::VerifyReplays, request);
}

absl::StatusOr<v1::DeleteReplaysResponse> Remote::Call(
    const v1::DeleteReplaysRequest& request) const {
  return Make(&Replays::DeleteReplays, request);
}

absl::StatusOr<v1::ExportReplaysResponse> Remote::Call(
    const v1::ExportReplaysRequest& request) const {
  return Make(&Replays::ExportReplays, request);
}

absl::StatusOr<v1::AddPlayerResponse> Remote::Call(const v1::AddPlayerRequest& request) const {
  return Make(&Players::AddPlayer, request);
}

absl::StatusOr<v1::ListPlayersResponse> Remote::Call(const v1::ListPlayersRequest& request) const {
  return Make(&Players::ListPlayers, request);
}

absl::StatusOr<v1::RevokePlayerResponse> Remote::Call(
    const v1::RevokePlayerRequest& request) const {
  return Make(&Players::RevokePlayer, request);
}

absl::StatusOr<v1::ListGeneratorsResponse> Remote::Call(
    const v1::ListGeneratorsRequest& request) const {
  return Make(&Worlds::ListGenerators, request);
}

absl::StatusOr<v1::ListWorldsResponse> Remote::Call(const v1::ListWorldsRequest& request) const {
  return Make(&Worlds::ListWorlds, request);
}

absl::StatusOr<v1::GetWorldResponse> Remote::Call(const v1::GetWorldRequest& request) const {
  return Make(&Worlds::GetWorld, request);
}

absl::StatusOr<v1::FindPathResponse> Remote::Call(const v1::FindPathRequest& request) const {
  return Make(&Worlds::FindPath, request);
}

absl::StatusOr<v1::RenderWorldResponse> Remote::Call(const v1::RenderWorldRequest& request) const {
  return Make(&Worlds::RenderWorld, request);
}

absl::StatusOr<v1::DeleteWorldResponse> Remote::Call(const v1::DeleteWorldRequest& request) const {
  return Make(&Worlds::DeleteWorld, request);
}

absl::StatusOr<v1::CreateTournamentResponse> Remote::Call(
    const v1::CreateTournamentRequest& request) const {
  return Make(&Tournaments::CreateTournament, request);
}

absl::StatusOr<v1::GetTournamentResponse> Remote::Call(
    const v1::GetTournamentRequest& request) const {
  return Make(&Tournaments::GetTournament, request);
}

absl::StatusOr<v1::ListTournamentsResponse> Remote::Call(
    const v1::ListTournamentsRequest& request) const {
  return Make(&Tournaments::ListTournaments, request);
}

absl::StatusOr<v1::GetCrossTableResponse> Remote::Call(
    const v1::GetCrossTableRequest& request) const {
  return Make(&Tournaments::GetCrossTable, request);
}

absl::StatusOr<v1::ListTournamentGamesResponse> Remote::Call(
    const v1::ListTournamentGamesRequest& request) const {
  return Make(&Tournaments::ListTournamentGames, request);
}

absl::StatusOr<v1::EnterTournamentResponse> Remote::Call(
    const v1::EnterTournamentRequest& request) const {
  return Make(&Tournaments::EnterTournament, request);
}

absl::StatusOr<v1::ChangeEntrantResponse> Remote::Call(
    const v1::ChangeEntrantRequest& request) const {
  return Make(&Tournaments::ChangeEntrant, request);
}

absl::StatusOr<v1::ControlTournamentResponse> Remote::Call(
    const v1::ControlTournamentRequest& request) const {
  return Make(&Tournaments::ControlTournament, request);
}

absl::StatusOr<v1::DeleteTournamentResponse> Remote::Call(
    const v1::DeleteTournamentRequest& request) const {
  return Make(&Tournaments::DeleteTournament, request);
}

absl::Status Remote::Watch(const v1::WatchTournamentRequest& request,
                           const std::function<absl::Status(const v1::Tournament&)>& visit) const {
  const Connection::Link link = connection_->link();
  absl::Status visited;
  const absl::Status watched = WithStream(*connection_, [&](grpc::ClientContext& context) {
    const auto stream = Tournaments(link).WatchTournament(&context, request);
    for (v1::WatchTournamentResponse frame; visited.ok() && stream->Read(&frame);) {
      if (!frame.updates().empty()) visited = visit(*frame.updates().rbegin());
    }
    if (!visited.ok()) context.TryCancel();
    const grpc::Status status = stream->Finish();
    // A server that is stopping cancels its calls.
    const bool dropped =
        status.error_code() == grpc::StatusCode::CANCELLED && !StopToken().stop_requested();
    return dropped ? grpc::Status(grpc::StatusCode::UNAVAILABLE, "it did not answer") : status;
  });
  connection_->Renew(link);
  return visited.ok() ? watched : visited;
}

absl::Status Remote::Watch(const v1::WatchRequest& request,
                           const std::function<void(const v1::Notice&)>& visit) const {
  return WithStream(*connection_, [&](grpc::ClientContext& context) {
    const auto stream = Runner(connection_->link()).Watch(&context, request);
    for (v1::WatchResponse frame; stream->Read(&frame);) {
      for (const v1::Notice& notice : frame.notices()) visit(notice);
    }
    return stream->Finish();
  });
}

absl::Status Remote::Import(
    std::istream& file, uint64_t bytes,
    const std::function<void(const v1::ImportReplaysResponse&)>& visit) const {
  return WithStream(*connection_, [&](grpc::ClientContext& context) {
    const auto stream = Replays(connection_->link()).ImportReplays(&context);
    v1::ImportReplaysRequest frame;
    frame.set_file_bytes(bytes);
    std::string& data = *frame.mutable_data();
    do {
      data.resize(kFrameBytes);
      data.resize(file.read(data.data(), std::ssize(data)).gcount());
    } while (stream->Write(frame) && file);
    stream->WritesDone();
    for (v1::ImportReplaysResponse stored; stream->Read(&stored);) visit(stored);
    return stream->Finish();
  });
}

absl::Status Remote::Backup(const std::function<absl::Status(std::string_view)>& write) const {
  absl::Status written;
  const absl::Status received = WithStream(*connection_, [&](grpc::ClientContext& context) {
    const auto stream = Replays(connection_->link()).Backup(&context, {});
    for (v1::BackupResponse frame; written.ok() && stream->Read(&frame);) {
      written = write(frame.data());
    }
    if (!written.ok()) context.TryCancel();
    return stream->Finish();
  });
  return written.ok() ? received : written;
}

absl::StatusOr<v1::StoredWorld> Remote::AddWorld(
    std::span<const std::pair<std::string, std::string>> files, const std::string& stem,
    const OnWorldProgress& on_progress) const {
  v1::StoredWorld world;
  absl::Status status = WithStream(*connection_, [&](grpc::ClientContext& context) {
    const auto stream = Worlds(connection_->link()).AddWorld(&context);
    v1::AddWorldRequest frame;
    frame.set_stem(stem);
    bool heard = true;
    for (const auto& [path, bytes] : files) {
      frame.set_path(path);
      for (size_t at = 0; heard && at <= bytes.size(); at += kFrameBytes) {
        frame.set_data(bytes.substr(at, kFrameBytes));
        heard = stream->Write(std::exchange(frame, {}));
      }
    }
    frame.set_last(true);
    if (heard) stream->WriteLast(frame, {});
    return Follow<v1::AddWorldResponse>(*stream, on_progress, world);
  });
  if (!status.ok()) return status;
  return world;
}

absl::StatusOr<v1::StoredWorld> Remote::GenerateWorld(const v1::GenerateWorldRequest& request,
                                                      const OnWorldProgress& on_progress) const {
  v1::StoredWorld world;
  absl::Status status = WithStream(*connection_, [&](grpc::ClientContext& context) {
    const auto stream = Worlds(connection_->link()).GenerateWorld(&context, request);
    return Follow<v1::GenerateWorldResponse>(*stream, on_progress, world);
  });
  if (!status.ok()) return status;
  return world;
}

absl::Status Remote::Download(
    const std::string& world,
    const std::function<absl::Status(const v1::DownloadWorldResponse&)>& visit) const {
  v1::DownloadWorldRequest request;
  request.set_world(world);
  do {
    const auto page = Make(&Worlds::DownloadWorld, request);
    if (!page.ok()) return page.status();
    if (absl::Status visited = visit(*page); !visited.ok()) return visited;
    // A stem may come to mean another world between two pages.
    request.set_world(page->world().outline().digest());
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty());
  return absl::OkStatus();
}

}  // namespace odeon::cli
