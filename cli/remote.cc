#include "odeon/cli/remote.h"

#include <utility>

#include "odeon/cli/interruption.h"
#include "odeon/sdk/cpp/connection.h"
#include "odeon/v1/game_runner.grpc.pb.h"
#include "odeon/v1/players.grpc.pb.h"
#include "odeon/v1/replays.grpc.pb.h"

namespace odeon::cli {

using Runner = v1::GameRunner::Stub;
using Players = v1::Players::Stub;
using Replays = v1::Replays::Stub;

namespace {

// Runs a stream with `use(context)`, which returns how it finished.
template <class Use>
absl::Status WithStream(const Connection& connection, const Use& use) {
  grpc::ClientContext context;
  connection.Prepare(context);
  const std::stop_callback on_stop(StopToken(), [&] { context.TryCancel(); });
  const grpc::Status status = use(context);
  return status.ok() ? absl::OkStatus() : connection.Explain(status);
}

}  // namespace

absl::StatusOr<Remote> Remote::Connect(Context& context) {
  const absl::StatusOr<ClientOptions> options = context.FindServer();
  if (!options.ok()) return options.status();
  absl::StatusOr<Connection> connection = Connection::Open(*options);
  if (!connection.ok()) return connection.status();
  return Remote(std::make_shared<const Connection>(*std::move(connection)));
}

absl::StatusOr<v1::ListGamesResponse> Remote::Call(const v1::ListGamesRequest& request) const {
  return connection_->CallOnce(&Runner::ListGames, request, StopToken());
}

absl::StatusOr<v1::GetGameResponse> Remote::Call(const v1::GetGameRequest& request) const {
  return connection_->CallOnce(&Runner::GetGame, request, StopToken());
}

absl::StatusOr<v1::ListMatchesResponse> Remote::Call(const v1::ListMatchesRequest& request) const {
  return connection_->CallOnce(&Runner::ListMatches, request, StopToken());
}

absl::StatusOr<v1::AbortMatchResponse> Remote::Call(const v1::AbortMatchRequest& request) const {
  return connection_->CallOnce(&Runner::AbortMatch, request, StopToken());
}

absl::StatusOr<v1::ListReplaysResponse> Remote::Call(const v1::ListReplaysRequest& request) const {
  return connection_->CallOnce(&Replays::ListReplays, request, StopToken());
}

absl::StatusOr<v1::GetReplayResponse> Remote::Call(const v1::GetReplayRequest& request) const {
  return connection_->CallOnce(&Replays::GetReplay, request, StopToken());
}

absl::StatusOr<v1::VerifyReplaysResponse> Remote::Call(
    const v1::VerifyReplaysRequest& request) const {
  return connection_->CallOnce(&Replays::VerifyReplays, request, StopToken());
}

absl::StatusOr<v1::DeleteReplaysResponse> Remote::Call(
    const v1::DeleteReplaysRequest& request) const {
  return connection_->CallOnce(&Replays::DeleteReplays, request, StopToken());
}

absl::StatusOr<v1::ExportReplaysResponse> Remote::Call(
    const v1::ExportReplaysRequest& request) const {
  return connection_->CallOnce(&Replays::ExportReplays, request, StopToken());
}

absl::StatusOr<v1::CreatePlayerResponse> Remote::Call(
    const v1::CreatePlayerRequest& request) const {
  return connection_->CallOnce(&Players::CreatePlayer, request, StopToken());
}

absl::StatusOr<v1::ListPlayersResponse> Remote::Call(const v1::ListPlayersRequest& request) const {
  return connection_->CallOnce(&Players::ListPlayers, request, StopToken());
}

absl::StatusOr<v1::RevokePlayerResponse> Remote::Call(
    const v1::RevokePlayerRequest& request) const {
  return connection_->CallOnce(&Players::RevokePlayer, request, StopToken());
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
  constexpr size_t kFrameBytes = size_t{1} << 20U;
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
    for (v1::BackupResponse frame; written.ok() && stream->Read(&frame);)
      written = write(frame.data());
    if (!written.ok()) context.TryCancel();
    return stream->Finish();
  });
  return written.ok() ? received : written;
}

}  // namespace odeon::cli
