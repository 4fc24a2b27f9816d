#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <functional>
#include <istream>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "odeon/cli/context.h"
#include "odeon/v1/game_runner.pb.h"
#include "odeon/v1/players.pb.h"
#include "odeon/v1/replays.pb.h"
#include "odeon/v1/tournaments.pb.h"
#include "odeon/v1/worlds.pb.h"

namespace odeon {
class Connection;
}

namespace odeon::cli {

// The server's calls, each made once, for commands that need not see gRPC. A request to stop
// cancels them.
class Remote {
 public:
  // The most items that one call takes or gives.
  static constexpr int kPageSize = 1000;

  // To the server that `context` finds.
  static absl::StatusOr<Remote> Connect(Context& context);
  static absl::StatusOr<Remote> Connect(const ClientOptions& server);

  // For putting things away: a request to stop cancels no Call of it, and each has this long.
  Remote Uninterrupted(std::chrono::seconds timeout) const;

  absl::StatusOr<v1::ListGamesResponse> Call(const v1::ListGamesRequest& request) const;
  absl::StatusOr<v1::GetGameResponse> Call(const v1::GetGameRequest& request) const;
  absl::StatusOr<v1::AddGameResponse> Call(const v1::AddGameRequest& request) const;
  absl::StatusOr<v1::GetGameSourceResponse> Call(const v1::GetGameSourceRequest& request) const;
  absl::StatusOr<v1::CreateMatchesResponse> Call(const v1::CreateMatchesRequest& request) const;
  absl::StatusOr<v1::GetMatchResponse> Call(const v1::GetMatchRequest& request) const;
  absl::StatusOr<v1::ListMatchesResponse> Call(const v1::ListMatchesRequest& request) const;
  absl::StatusOr<v1::AbortMatchResponse> Call(const v1::AbortMatchRequest& request) const;
  absl::StatusOr<v1::ListReplaysResponse> Call(const v1::ListReplaysRequest& request) const;
  absl::StatusOr<v1::GetReplayResponse> Call(const v1::GetReplayRequest& request) const;
  absl::StatusOr<v1::VerifyReplaysResponse> Call(const v1::VerifyReplaysRequest& request) const;
  absl::StatusOr<v1::DeleteReplaysResponse> Call(const v1::DeleteReplaysRequest& request) const;
  absl::StatusOr<v1::ExportReplaysResponse> Call(const v1::ExportReplaysRequest& request) const;
  absl::StatusOr<v1::AddPlayerResponse> Call(const v1::AddPlayerRequest& request) const;
  absl::StatusOr<v1::ListPlayersResponse> Call(const v1::ListPlayersRequest& request) const;
  absl::StatusOr<v1::RevokePlayerResponse> Call(const v1::RevokePlayerRequest& request) const;
  absl::StatusOr<v1::ListGeneratorsResponse> Call(const v1::ListGeneratorsRequest& request) const;
  absl::StatusOr<v1::ListWorldsResponse> Call(const v1::ListWorldsRequest& request) const;
  absl::StatusOr<v1::GetWorldResponse> Call(const v1::GetWorldRequest& request) const;
  absl::StatusOr<v1::FindPathResponse> Call(const v1::FindPathRequest& request) const;
  absl::StatusOr<v1::RenderWorldResponse> Call(const v1::RenderWorldRequest& request) const;
  absl::StatusOr<v1::DeleteWorldResponse> Call(const v1::DeleteWorldRequest& request) const;
  absl::StatusOr<v1::CreateTournamentResponse> Call(
      const v1::CreateTournamentRequest& request) const;
  absl::StatusOr<v1::GetTournamentResponse> Call(const v1::GetTournamentRequest& request) const;
  absl::StatusOr<v1::ListTournamentsResponse> Call(const v1::ListTournamentsRequest& request) const;
  absl::StatusOr<v1::GetCrossTableResponse> Call(const v1::GetCrossTableRequest& request) const;
  absl::StatusOr<v1::ListTournamentGamesResponse> Call(
      const v1::ListTournamentGamesRequest& request) const;
  absl::StatusOr<v1::EnterTournamentResponse> Call(const v1::EnterTournamentRequest& request) const;
  absl::StatusOr<v1::ChangeEntrantResponse> Call(const v1::ChangeEntrantRequest& request) const;
  absl::StatusOr<v1::ControlTournamentResponse> Call(
      const v1::ControlTournamentRequest& request) const;
  absl::StatusOr<v1::DeleteTournamentResponse> Call(
      const v1::DeleteTournamentRequest& request) const;

  // Gives `visit` the latest of each frame, until the stream ends or that returns an error.
  // Unavailable if the server is lost, and it can then be called again.
  absl::Status Watch(const v1::WatchTournamentRequest& request,
                     const std::function<absl::Status(const v1::Tournament&)>& visit) const;
  // Returns once the match has ended.
  absl::Status Watch(const v1::WatchRequest& request,
                     const std::function<void(const v1::Notice&)>& visit) const;

  // `bytes` is the file's size, or 0 if that is not known.
  absl::Status Import(std::istream& file, uint64_t bytes,
                      const std::function<void(const v1::ImportReplaysResponse&)>& visit) const;
  // Ends with the first error that `write` returns.
  absl::Status Backup(const std::function<absl::Status(std::string_view)>& write) const;

  using OnWorldProgress = std::function<void(const v1::WorldProgress&)>;
  // `files` are paths and bytes.
  absl::StatusOr<v1::StoredWorld> AddWorld(
      std::span<const std::pair<std::string, std::string>> files, const std::string& stem,
      const OnWorldProgress& on_progress) const;
  absl::StatusOr<v1::StoredWorld> GenerateWorld(const v1::GenerateWorldRequest& request,
                                                const OnWorldProgress& on_progress) const;
  // Gives each page to `visit`, until that returns an error.
  absl::Status Download(
      const std::string& world,
      const std::function<absl::Status(const v1::DownloadWorldResponse&)>& visit) const;

  // Gives each page of a list to `visit`, until that returns an error.
  template <class Request, class Visit>
  absl::Status ForEachPage(Request request, const Visit& visit) const {
    request.set_page_size(kPageSize);
    do {
      const auto page = Call(request);
      if (!page.ok()) return page.status();
      if (absl::Status visited = visit(*page); !visited.ok()) return visited;
      request.set_page_token(page->next_page_token());
    } while (!request.page_token().empty());
    return absl::OkStatus();
  }

 private:
  explicit Remote(std::shared_ptr<const Connection> connection)
      : connection_(std::move(connection)) {}

  template <class Method, class Request>
  auto Make(Method method, const Request& request) const;

  std::shared_ptr<const Connection> connection_;
  std::optional<std::chrono::seconds> timeout_;  // Of one that is uninterrupted.
};

}  // namespace odeon::cli
