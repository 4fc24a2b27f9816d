#pragma once

// Between gRPC's unary calls and the services' own code.

#include <absl/status/status.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include <memory>
#include <string_view>
#include <utility>

#include "odeon/services/server/backend.h"

namespace odeon::hosting {

using Context = grpc::CallbackServerContext;
using Call = grpc::ServerUnaryReactor;

// A message that clients would not accept is cut short.
grpc::Status ToGrpc(const absl::Status& status);

// ResourceExhausted, with the remedy, if the answer does not fit in a message.
absl::Status CheckAnswer(const google::protobuf::MessageLite& answer, const Limits& limits,
                         std::string_view remedy);

// If the gate admits the call, serves it with `handle(const Caller&, Reply)`, which must not block.
template <class Handler>
Call* Serve(const Backend& backend, Context* context, const google::protobuf::MessageLite& request,
            Need need, Handler handle) {
  Call* call = context->DefaultReactor();
  absl::StatusOr<std::shared_ptr<Gate::Pass>> pass =
      backend.gate.Admit(*context, need, static_cast<int64_t>(request.ByteSizeLong()));
  if (!pass.ok()) {
    call->Finish(ToGrpc(pass.status()));
    return call;
  }
  const Caller caller = (*pass)->caller();
  handle(caller, Reply([call, pass = *std::move(pass)](const absl::Status& status) mutable {
           // The client may call again as soon as it has its answer.
           pass.reset();
           call->Finish(ToGrpc(status));
         }));
  return call;
}

// The same where the answer must wait for a commit. While those fail it is given at once.
template <class Handler>
Call* ServeLive(const Backend& backend, Context* context,
                const google::protobuf::MessageLite& request, Need need, Handler handle) {
  return Serve(backend, context, request, need, [&](const Caller& caller, Reply reply) {
    if (absl::Status health = backend.runner.health(); !health.ok()) return reply(health);
    handle(caller, std::move(reply));
  });
}

// The same for a handler that may block, and takes its turn in a pool.
template <class Handler>
Call* ServeIn(TaskPool& pool, const Backend& backend, Context* context,
              const google::protobuf::MessageLite& request, Need need, Handler handle) {
  return Serve(backend, context, request, need, [&](const Caller& caller, Reply reply) {
    pool.Post(
        [context, handle, caller, reply = std::move(reply)]() mutable {
          if (context->IsCancelled()) return reply(absl::CancelledError());
          handle(caller, std::move(reply));
        },
        caller.account);
  });
}

template <class Handler>
Call* ServeInPool(const Backend& backend, Context* context,
                  const google::protobuf::MessageLite& request, Need need, Handler handle) {
  return ServeIn(backend.pool, backend, context, request, need, handle);
}

}  // namespace odeon::hosting
