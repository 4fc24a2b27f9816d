#include <odeon/client.h>

#include <utility>

#include "odeon/sdk/cpp/backoff.h"
#include "odeon/sdk/cpp/connection.h"
#include "odeon/sdk/cpp/text.h"
#include "odeon/v1/tournaments.grpc.pb.h"

namespace odeon {
namespace {

using Stage = TournamentState::Stage;
using OnChange = std::function<void(const TournamentState&)>;

absl::Status CheckName(std::string_view tournament) {
  if (sdk::IsUtf8(tournament)) return absl::OkStatus();
  return absl::InvalidArgumentError("a tournament's name must be UTF-8");
}

Stage StageOf(v1::Stage stage) {
  switch (stage) {
    case v1::STAGE_CHECK_IN:
      return Stage::kCheckIn;
    case v1::STAGE_PAUSED:
      return Stage::kPaused;
    case v1::STAGE_FINISHED:
      return Stage::kFinished;
    default:
      return Stage::kRunning;
  }
}

TournamentState::Placing PlacingOf(const v1::Placing& message) {
  return {.name = message.name(),
          .rank = message.rank(),
          .points = message.points(),
          .games = message.games(),
          .wins = message.wins(),
          .draws = message.draws(),
          .losses = message.losses(),
          .forfeits = message.forfeits(),
          .buchholz = message.buchholz(),
          .sonneborn_berger = message.sonneborn_berger(),
          .elo = message.has_elo() ? std::optional(message.elo()) : std::nullopt,
          .elo_95 = message.has_elo_95() ? std::optional(message.elo_95()) : std::nullopt,
          .group = message.group()};
}

TournamentState StateOf(const v1::Tournament& message) {
  TournamentState state{.name = message.name(),
                        .game = message.game(),
                        .stage = StageOf(message.stage()),
                        .round = message.round(),
                        .games_done = message.games_done(),
                        .games_planned = message.games_planned(),
                        .remark = message.remark()};
  for (const v1::Placing& placing : message.standings()) {
    state.standings.push_back(PlacingOf(placing));
  }
  return state;
}

// One stream, up to the update that says that the tournament has finished.
absl::StatusOr<TournamentState> Follow(const Connection& connection,
                                       const v1::WatchTournamentRequest& request,
                                       const OnChange& on_change, const std::stop_token& stop) {
  const Connection::Link link = connection.link();
  // As it is destroyed it cancels the call, also where `on_change` has thrown.
  grpc::ClientContext context;
  connection.Prepare(context);
  const std::stop_callback on_stop(stop, [&context] { context.TryCancel(); });
  const auto stream = v1::Tournaments::Stub(link).WatchTournament(&context, request);
  for (v1::WatchTournamentResponse frame; stream->Read(&frame) && !stop.stop_requested();) {
    connection.Report(absl::OkStatus());
    for (const v1::Tournament& update : frame.updates()) {
      TournamentState state = StateOf(update);
      on_change(state);
      if (state.stage == Stage::kFinished) return state;
    }
  }
  if (stop.stop_requested()) return absl::CancelledError();
  grpc::Status status = stream->Finish();
  // A server that is stopping cancels its streams.
  if (status.ok() || status.error_code() == grpc::StatusCode::CANCELLED) {
    status = {grpc::StatusCode::UNAVAILABLE, "it ended the stream"};
  }
  connection.Renew(link);
  return connection.Explain(status);
}

}  // namespace

absl::Status Client::EnterTournament(std::string_view tournament) const {
  if (absl::Status status = CheckName(tournament); !status.ok()) return status;
  v1::EnterTournamentRequest request;
  request.set_name(std::string(tournament));
  return connection_->Call(&v1::Tournaments::Stub::EnterTournament, request).status();
}

absl::StatusOr<TournamentState> Client::WatchTournament(std::string_view tournament,
                                                        const OnChange& on_change,
                                                        const std::stop_token& stop) const {
  if (absl::Status status = CheckName(tournament); !status.ok()) return status;
  v1::WatchTournamentRequest request;
  request.set_name(std::string(tournament));
  sdk::Backoff backoff(connection_->options().patience);
  bool begun = false;
  const OnChange hear = [&](const TournamentState& state) {
    begun = true;
    backoff.Reset();
    if (on_change) on_change(state);
  };
  while (true) {
    absl::StatusOr<TournamentState> last = Follow(*connection_, request, hear, stop);
    const bool fell_behind = begun && absl::IsResourceExhausted(last.status());
    if (!absl::IsUnavailable(last.status()) && !fell_behind) return last;
    if (!fell_behind) connection_->Report(last.status());
    if (!backoff.Wait(stop)) return stop.stop_requested() ? absl::CancelledError() : last.status();
  }
}

}  // namespace odeon
