#include "odeon/sdk/cpp/connection.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "odeon/sdk/cpp/backoff.h"
#include "odeon/sdk/cpp/endpoint.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon {
namespace {

constexpr size_t kMaxTokenBytes = 1024;
constexpr std::chrono::hours kLongestKeepalive{24};

absl::StatusOr<ClientOptions> Checked(ClientOptions options) {
  // A token that was read from a file has the end of its line.
  absl::StripAsciiWhitespace(&options.token);
  if (options.token.size() > kMaxTokenBytes ||
      !std::ranges::all_of(options.token, [](char each) { return absl::ascii_isgraph(each); })) {
    return absl::InvalidArgumentError("this is no token: a token is one short word of ASCII");
  }
  if (options.keepalive.count() <= 0 || options.keepalive > kLongestKeepalive) {
    return absl::InvalidArgumentError("the keepalive must be from a millisecond to a day");
  }
  return options;
}

}  // namespace

struct Connection::State {
  State(ClientOptions checked, sdk::Endpoint found)
      : options(std::move(checked)), endpoint(std::move(found)), link(endpoint.NewChannel()) {}

  const ClientOptions options;
  const sdk::Endpoint endpoint;
  std::mutex link_mutex;
  Link link;  // Null once it has failed.
  std::mutex report_mutex;
  bool up = true;
};

absl::StatusOr<Connection> Connection::Open(const ClientOptions& options) {
  absl::StatusOr<ClientOptions> checked = Checked(options);
  if (!checked.ok()) return checked.status();
  absl::StatusOr<sdk::Endpoint> endpoint = sdk::Endpoint::Of(options);
  if (!endpoint.ok()) return endpoint.status();
  auto state = std::make_shared<State>(*std::move(checked), *std::move(endpoint));
  if (absl::Status status = state->endpoint.Reach(*state->link); !status.ok()) return status;
  return Connection(std::move(state));
}

const ClientOptions& Connection::options() const { return state_->options; }

Connection::Link Connection::link() const {
  const std::scoped_lock lock(state_->link_mutex);
  if (!state_->link) state_->link = state_->endpoint.NewChannel();
  return state_->link;
}

void Connection::Prepare(grpc::ClientContext& context) const {
  if (!options().token.empty()) context.AddMetadata("authorization", "Bearer " + options().token);
}

absl::Status Connection::Repeat(const Attempt& attempt, const std::stop_token& stop) const {
  sdk::Backoff backoff(options().patience);
  while (true) {
    absl::Status status = Try(attempt, stop, std::nullopt);
    if (!absl::IsUnavailable(status)) {
      if (!absl::IsCancelled(status)) Report(absl::OkStatus());
      return status;
    }
    Report(status);
    if (!backoff.Wait(stop)) return stop.stop_requested() ? absl::CancelledError() : status;
  }
}

absl::Status Connection::Try(const Attempt& attempt, const std::stop_token& stop,
                             std::optional<std::chrono::milliseconds> timeout) const {
  const Link used = link();
  grpc::ClientContext context;
  Prepare(context);
  if (timeout) context.set_deadline(std::chrono::system_clock::now() + *timeout);
  const std::stop_callback on_stop(stop, [&context] { context.TryCancel(); });
  grpc::Status status = attempt(used, context);
  if (status.ok()) return absl::OkStatus();
  // A server that is stopping cancels the calls that it has not begun.
  if (status.error_code() == grpc::StatusCode::CANCELLED && !stop.stop_requested()) {
    status = {grpc::StatusCode::UNAVAILABLE, "it did not answer"};
  }
  Renew(used);
  return Explain(status);
}

// A channel would connect again by itself, but at a pace of its own.
void Connection::Renew(const Link& link) const {
  if (link->GetState(/*try_to_connect=*/false) == GRPC_CHANNEL_READY) return;
  const std::scoped_lock lock(state_->link_mutex);
  if (state_->link == link) state_->link = nullptr;
}

void Connection::Report(const absl::Status& status) const {
  if (!options().on_link) return;
  const std::scoped_lock lock(state_->report_mutex);
  if (std::exchange(state_->up, status.ok()) == status.ok()) return;
  options().on_link(status.ok(), std::string(status.message()));
}

absl::Status Connection::Explain(const grpc::Status& status) const {
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  const std::string& address = options().server;
  const std::string message = status.error_message().empty()
                                  ? absl::StatusCodeToString(code)
                                  : sdk::OnOneLine(status.error_message());
  switch (code) {
    case absl::StatusCode::kUnavailable:
      return {code, fmt::format("the server at {} is unavailable: {}", address, message)};
    case absl::StatusCode::kUnimplemented:
      return {code, fmt::format("the server at {} lacks this call; is it Odeon, and up to date?",
                                address)};
    default:
      return {code, message};
  }
}

}  // namespace odeon
