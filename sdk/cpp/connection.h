#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <odeon/client.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

namespace odeon {

// The way to one server, and to make calls on it. Safe to share between threads.
class Connection {
 public:
  template <class Stub, class Request, class Response>
  using Method = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&, Response*);

  using Link = std::shared_ptr<grpc::Channel>;

  // Waits until the server answers. Unavailable names the address.
  static absl::StatusOr<Connection> Open(const ClientOptions& options);

  const ClientOptions& options() const;
  // For a stream's stub. A link that has failed is replaced, so ask again for each stream.
  Link link() const;
  // Adds the token.
  void Prepare(grpc::ClientContext& context) const;

  // Makes a unary call, as in Call(&v1::Replays::Stub::GetReplay, request), and repeats it for as
  // long as the server is unavailable and patience lasts. So it may be carried out twice.
  template <class Stub, class Request, class Response>
  absl::StatusOr<Response> Call(Method<Stub, Request, Response> method, const Request& request,
                                const std::stop_token& stop = {}) const {
    Response response;
    absl::Status status = Repeat(Bind(method, request, response), stop);
    if (!status.ok()) return status;
    return response;
  }

  // For a call that must not be repeated, or is not worth waiting for.
  template <class Stub, class Request, class Response>
  absl::StatusOr<Response> CallOnce(Method<Stub, Request, Response> method, const Request& request,
                                    const std::stop_token& stop = {},
                                    std::optional<std::chrono::milliseconds> timeout = {}) const {
    Response response;
    absl::Status status = Try(Bind(method, request, response), stop, timeout);
    if (!status.ok()) return status;
    return response;
  }

  // The same code, with a message of one line for a user.
  absl::Status Explain(const grpc::Status& status) const;

  // After a call on `link` has failed. Later calls get a new link, unless that one is sound.
  void Renew(const Link& link) const;
  // Tells `on_link`, if it is news: OK for a server that has answered, or else why it has not.
  void Report(const absl::Status& status) const;

 private:
  struct State;
  using Attempt = std::function<grpc::Status(const Link&, grpc::ClientContext&)>;

  explicit Connection(std::shared_ptr<State> state) : state_(std::move(state)) {}

  template <class Stub, class Request, class Response>
  static Attempt Bind(Method<Stub, Request, Response> method, const Request& request,
                      Response& response) {
    return [method, &request, &response](const Link& link, grpc::ClientContext& context) {
      return std::invoke(method, Stub(link), &context, request, &response);
    };
  }

  absl::Status Repeat(const Attempt& attempt, const std::stop_token& stop) const;
  absl::Status Try(const Attempt& attempt, const std::stop_token& stop,
                   std::optional<std::chrono::milliseconds> timeout) const;

  std::shared_ptr<State> state_;
};

}  // namespace odeon
