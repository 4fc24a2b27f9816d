#include "odeon/cli/remote.h"

#include <utility>

#include "odeon/cli/interruption.h"
#include "odeon/sdk/cpp/connection.h"
#include "odeon/v1/game_runner.grpc.pb.h"
#include "odeon/v1/replays.grpc.pb.h"

namespace odeon::cli {

using Runner = v1::GameRunner::Stub;
using Replays = v1::Replays::Stub;

struct Remote::Stubs {
  explicit Stubs(Connection opened)
      : connection(std::move(opened)),
        runner(connection.channel()),
        replays(connection.channel()) {}

  Connection connection;
  Runner runner;
  Replays replays;
};

absl::StatusOr<Remote> Remote::Connect(Context& context) {
  const absl::StatusOr<ClientOptions> options = context.FindServer();
  if (!options.ok()) return options.status();
  absl::StatusOr<Connection> connection = Connection::Open(*options);
  if (!connection.ok()) return connection.status();
  return Remote(std::make_shared<Stubs>(*std::move(connection)));
}

absl::StatusOr<v1::ListGamesResponse> Remote::Call(const v1::ListGamesRequest& request) const {
  return stubs_->connection.Call(stubs_->runner, &Runner::ListGames, request, StopToken());
}

absl::StatusOr<v1::GetGameResponse> Remote::Call(const v1::GetGameRequest& request) const {
  return stubs_->connection.Call(stubs_->runner, &Runner::GetGame, request, StopToken());
}

absl::StatusOr<v1::ListReplaysResponse> Remote::Call(const v1::ListReplaysRequest& request) const {
  return stubs_->connection.Call(stubs_->replays, &Replays::ListReplays, request, StopToken());
}

absl::StatusOr<v1::GetReplayResponse> Remote::Call(const v1::GetReplayRequest& request) const {
  return stubs_->connection.Call(stubs_->replays, &Replays::GetReplay, request, StopToken());
}

absl::StatusOr<v1::VerifyReplaysResponse> Remote::Call(
    const v1::VerifyReplaysRequest& request) const {
  return stubs_->connection.Call(stubs_->replays, &Replays::VerifyReplays, request, StopToken());
}

}  // namespace odeon::cli
