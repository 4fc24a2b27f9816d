#pragma once

#include <grpcpp/impl/service_type.h>

#include <memory>

#include "odeon/services/server/backend.h"

namespace odeon::hosting {

// Each borrows the backend.
std::unique_ptr<grpc::Service> MakeGameRunnerService(const Backend& backend);
std::unique_ptr<grpc::Service> MakePlayersService(const Backend& backend);
std::unique_ptr<grpc::Service> MakeReplaysService(const Backend& backend);

}  // namespace odeon::hosting
