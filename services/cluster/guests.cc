#include "odeon/services/cluster/guests.h"

#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "odeon/node/v1/node.grpc.pb.h"
#include "odeon/services/cluster/duplex.h"
#include "odeon/services/runner/batch.h"

namespace odeon::cluster {
namespace {

using node::v1::VisitRequest;
using node::v1::VisitResponse;
using Reactor = grpc::ServerBidiReactor<VisitRequest, VisitResponse>;

// Stands in for a client of another node.
class Guest final : public Duplex<Reactor, VisitRequest, VisitResponse>,
                    public Peer,
                    public std::enable_shared_from_this<Guest> {
 public:
  explicit Guest(const Guests::Receive& receive) : receive_(receive) {}

  void Start() {
    self_ = shared_from_this();
    Listen();
  }

  void Send(std::string notices) override {
    if (closed_) return;
    Say(
        [&](const VisitResponse& last) {
          return last.answer().size() + notices.size() <= hosting::Outlet::kFrameBytes;
        },
        [&](VisitResponse& response) { response.mutable_answer()->append(notices); });
  }

  void Close(absl::Status status) override {
    if (closed_.exchange(true)) return;
    excused_ = absl::IsUnavailable(status);
    Amend([&](VisitResponse& response) {
      response.mutable_end()->set_code(static_cast<int>(status.code()));
      response.mutable_end()->set_message(std::string(status.message()));
    });
  }

  void HoldBack(Micros delay) override {
    Amend([&](VisitResponse& response) { response.set_hold_back_micros(delay.count()); });
  }

  void Supersede() override {
    Amend([](VisitResponse& response) { response.set_superseded(true); });
  }

  bool closed() const override { return closed_; }
  const Caller& caller() const override { return caller_; }

 private:
  struct Held {
    Held(std::shared_ptr<Guest> from, VisitRequest message)
        : guest(std::move(from)), request(std::move(message)) {}
    Held(const Held&) = delete;
    Held& operator=(const Held&) = delete;
    ~Held() {
      guest->Amend([](VisitResponse& response) { response.set_answered(response.answered() + 1); });
    }

    std::shared_ptr<Guest> guest;
    VisitRequest request;
  };

  template <class Fill>
  void Amend(const Fill& fill) {
    Say([](const VisitResponse&) { return true; }, fill);
  }

  void Hear(VisitRequest request) override {
    if (request.has_opening()) {
      caller_ = CallerOf(request.opening());
      leg_ = receive_(std::move(*request.mutable_opening()), self_);
      if (!leg_) Close(Moving());
    } else if (request.leave()) {
      Close(absl::OkStatus());
    } else if (leg_) {
      const auto held = std::make_shared<Held>(self_, std::move(request));
      const auto& commands = held->request.commands();
      leg_->Play({{commands.data(), commands.data() + commands.size()},
                  held,
                  hosting::SteadyNow(),
                  held->request.echo()});
    }
  }

  void HangUp() override {
    Close(Moving());
    if (leg_) std::exchange(leg_, nullptr)->End(excused_);
    Finish(grpc::Status::OK);
  }

  void OnDone() override { const std::shared_ptr<Guest> self = std::move(self_); }

  const Guests::Receive& receive_;
  std::shared_ptr<Guest> self_;
  Caller caller_;
  std::shared_ptr<Leg> leg_;
  std::atomic<bool> closed_ = false;
  std::atomic<bool> excused_ = false;
};

class Listener final : public Guests, private node::v1::Node::CallbackService {
 public:
  explicit Listener(Receive receive) : receive_(std::move(receive)) {}
  ~Listener() override {
    if (server_) server_->Shutdown(std::chrono::system_clock::now());
  }

  bool Start(Address address, const std::string& identity, std::chrono::milliseconds lease) {
    grpc::SslServerCredentialsOptions tls(
        GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
    tls.pem_root_certs = identity;
    tls.pem_key_cert_pairs.push_back({identity, identity});
    grpc::ServerBuilder builder;
    for (const auto& [name, value] : LinkArguments(lease)) builder.AddChannelArgument(name, value);
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    int port = 0;
    builder.AddListeningPort(address.text(), grpc::SslServerCredentials(tls), &port);
    server_ = builder.RegisterService(this).BuildAndStart();
    address.port = port;
    address_ = address.text();
    return server_ != nullptr;
  }

  std::string address() const override { return address_; }

 private:
  Reactor* Visit(grpc::CallbackServerContext* /*context*/) override {
    const auto guest = std::make_shared<Guest>(receive_);
    guest->Start();
    return guest.get();
  }

  const Receive receive_;
  std::string address_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Guests>> Guests::Listen(const Address& address,
                                                       const std::string& identity,
                                                       std::chrono::milliseconds lease,
                                                       Receive receive) {
  auto listener = std::make_unique<Listener>(std::move(receive));
  if (listener->Start(address, identity, lease)) return listener;
  return absl::UnavailableError(fmt::format(
      "cannot listen for other nodes on {}: the port is in use, or the address is not this "
      "machine's",
      address.text()));
}

}  // namespace odeon::cluster
