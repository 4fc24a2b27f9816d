#pragma once

#include <grpcpp/impl/service_type.h>

#include <memory>

#include "odeon/services/server/backend.h"

namespace odeon::hosting {

// Each borrows the backend.
std::unique_ptr<grpc::Service> MakeGameRunnerService(const Backend& backend);
std::unique_ptr<grpc::Service> MakePlayersService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeReplaysService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeTournamentsService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeTrainingService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeWorldsService(const Backend& backend);

// Replies with what Replays has returned, and tells a match that is live from one that does not
// exist.
void ReplyForReplays(const Backend& backend, const Caller& caller, const absl::Status& status,
                     Reply reply);

// For one of its answers that is too large.
inline constexpr const char* kReplayRemedy =
    "ask for fewer matches, or for a seat's or the public's view";

}  // namespace odeon::hosting
