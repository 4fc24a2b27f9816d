#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <odeon/client.h>

#include <memory>
#include <stop_token>
#include <string>

namespace odeon {

// A channel to one server, and the one way to make calls on it. Safe to share between threads.
class Connection {
 public:
  // Waits until the server answers. Unavailable names the address.
  static absl::StatusOr<Connection> Open(const ClientOptions& options);

  // For making stubs.
  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

  // Makes one unary call, as in Call(*stub, &v1::Replays::Stub::GetReplay, request).
  template <class Stub, class Request, class Response>
  absl::StatusOr<Response> Call(Stub& stub,
                                grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const Request& request, const std::stop_token& stop = {}) const {
    grpc::ClientContext context;
    const std::stop_callback cancel(stop, [&context] { context.TryCancel(); });
    Response response;
    const grpc::Status status = (stub.*method)(&context, request, &response);
    if (!status.ok()) return Explain(status);
    return response;
  }

  // The same code, with a message of one line for a user.
  absl::Status Explain(const grpc::Status& status) const;

 private:
  Connection(std::string address, std::shared_ptr<grpc::Channel> channel);

  std::string address_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace odeon
