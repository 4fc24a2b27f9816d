#pragma once

// gRPC with no SDK in between, set up alike for Odeon and for the echo.

#include <grpcpp/grpcpp.h>

#include <functional>
#include <memory>
#include <string>

#include "program.h"

namespace odeon::bench {

using Channel = std::shared_ptr<grpc::Channel>;

// One connection, for all of its calls and streams.
inline Channel OpenChannel(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

// A unary call as a guest. Throws if it fails.
template <class Stub, class Request, class Response>
Response Call(Stub& stub,
              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
              const Request& request) {
  grpc::ClientContext context;
  Response response;
  const grpc::Status status = std::invoke(method, stub, &context, request, &response);
  Require(status.ok(), status.error_message());
  return response;
}

}  // namespace odeon::bench
