#pragma once

// Between gRPC's unary calls and the services' own code.

#include <absl/status/status.h>
#include <grpcpp/support/server_callback.h>

#include <grpcpp/server_context.h>

#include <string>
#include <utility>

#include "odeon/services/runner/peer.h"

namespace odeon::hosting {

inline grpc::Status ToGrpc(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()), std::string(status.message())};
}

// Serves a call with `handle(Reply)`, which must not block.
template <class Handler>
grpc::ServerUnaryReactor* Serve(grpc::CallbackServerContext* context, Handler handle) {
  grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
  handle(Reply([reactor](const absl::Status& status) { reactor->Finish(ToGrpc(status)); }));
  return reactor;
}

}  // namespace odeon::hosting
