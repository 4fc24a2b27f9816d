#include "odeon/services/server/bridge.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "odeon/bridge/v1/bridge.pb.h"
#include "odeon/services/server/bridged_call.h"

namespace odeon::hosting {
namespace {

using bridge::v1::ClientFrame;
using bridge::v1::ServerFrame;

constexpr size_t kMostCalls = 256;  // On one socket.
constexpr size_t kMostHeaderBytes = 512;
// What a frame may hold besides its message.
constexpr int64_t kEnvelopeBytes = 4 * kMostHeaderBytes;
// With more than this on its way, up or down, a socket is not read.
constexpr int64_t kBacklogBytes = 256 * kKiB;
constexpr int64_t kBridgedCallBytes = 16 * kKiB;
constexpr int64_t kResponseBytes = 128;

// gRPC ends the process at a header that it cannot send.
bool FitsHeader(const std::string& text) {
  return text.size() <= kMostHeaderBytes && std::ranges::all_of(text, absl::ascii_isgraph);
}

class Crossing final : public Conversation, BridgedCall::Owner {
 public:
  struct Parts {
    WebSocket& socket;
    std::shared_ptr<grpc::Channel> services;
    std::shared_ptr<Gate::Pass> pass;
    std::map<std::string, std::string> headers;
    int64_t message_bytes = 0;
    std::shared_ptr<void> lease;
  };

  explicit Crossing(Parts parts) : parts_(std::move(parts)), stub_(parts_.services) {}

  ~Crossing() override {
    for (const auto& [number, call] : calls_) call->Abandon();
  }

  void Hear(std::string_view piece, bool ends_message) override {
    if (std::ssize(input_) + std::ssize(piece) > parts_.message_bytes + kEnvelopeBytes) {
      return parts_.socket.Close(
          fmt::format("a message is over the limit of {} bytes", parts_.message_bytes));
    }
    input_ += piece;
    parts_.pass->Charge(std::ssize(piece));
    if (!ends_message) return CheckMemory();
    parts_.pass->Charge(-std::ssize(input_));
    ClientFrame frame;
    if (!frame.ParseFromString(std::exchange(input_, {}))) {
      return parts_.socket.Close("a message is no odeon.bridge.v1.ClientFrame");
    }
    CarryOut(std::move(frame));
  }

 private:
  void CarryOut(ClientFrame frame) {
    if (frame.call() == 0) return Send({});
    if (!frame.method().empty()) {
      if (frame.call() <= last_opened_) return parts_.socket.Close("calls' numbers must rise");
      last_opened_ = frame.call();
      if (const grpc::Status opened = Open(frame); !opened.ok()) {
        return OnStatus(frame.call(), opened);
      }
    }
    // It may have ended while the frame was on its way.
    const auto call = calls_.find(frame.call());
    if (call == calls_.end()) return;
    if (frame.cancel()) return Forget(frame.call());
    std::optional<std::string> message;
    if (frame.has_message()) message = std::move(*frame.mutable_message());
    AddBacklog(call->second->Write(std::move(message), frame.last()));
  }

  grpc::Status Open(const ClientFrame& frame) {
    if (calls_.size() >= kMostCalls) {
      return {grpc::RESOURCE_EXHAUSTED,
              fmt::format("this would pass the limit of {} calls on one socket", kMostCalls)};
    }
    if (!FitsHeader(frame.method()) || !frame.method().starts_with('/')) {
      return {grpc::UNIMPLEMENTED, "a method is named as in /odeon.v1.GameRunner/ListGames"};
    }
    if (!FitsHeader(frame.token())) {
      return {grpc::UNAUTHENTICATED, "the token is not this server's, or has been revoked"};
    }
    std::map<std::string, std::string> headers = parts_.headers;
    if (!frame.token().empty()) headers["authorization"] = "Bearer " + frame.token();
    const auto call = std::make_shared<BridgedCall>(frame.call(), static_cast<Owner&>(*this),
                                                    parts_.socket.post(), parts_.lease);
    calls_[frame.call()] = call;
    parts_.pass->Charge(kBridgedCallBytes);
    call->Start(stub_, frame.method(), headers);
    return grpc::Status::OK;
  }

  void Forget(uint32_t number) {
    const auto call = calls_.extract(number);
    if (call.empty()) return;
    parts_.pass->Charge(-kBridgedCallBytes);
    AddBacklog(-call.mapped()->Abandon());
  }

  void OnResponse(uint32_t call, std::string message) override {
    ServerFrame frame;
    frame.set_call(call);
    frame.set_message(std::move(message));
    Send(frame);
  }

  void OnRequestsGone(int64_t bytes) override { AddBacklog(-bytes); }

  void OnStatus(uint32_t call, const grpc::Status& status) override {
    Forget(call);
    ServerFrame frame;
    frame.set_call(call);
    frame.mutable_status()->set_code(status.error_code());
    frame.mutable_status()->set_message(status.error_message());
    Send(frame);
  }

  // A call's next response is taken only once this one has left, so a slow reader holds the
  // services up just as it would over gRPC, and meets the same limits.
  void Send(const ServerFrame& frame) {
    std::string message = frame.SerializeAsString();
    const int64_t bytes = std::ssize(message) + kResponseBytes;
    parts_.socket.Send(std::move(message), [this, bytes, number = frame.call()] {
      AddBacklog(-bytes);
      if (const auto call = calls_.find(number); call != calls_.end()) call->second->ReadMore();
    });
    AddBacklog(bytes);
  }

  void AddBacklog(int64_t bytes) {
    backlog_bytes_ += bytes;
    parts_.pass->Charge(bytes);
    parts_.socket.SetPaused(backlog_bytes_ > kBacklogBytes);
    if (bytes > 0) CheckMemory();
  }

  // A socket that holds little is not to blame when memory is short.
  void CheckMemory() {
    if (backlog_bytes_ + std::ssize(input_) <= kBacklogBytes) return;
    const absl::Status room = parts_.pass->CheckMemory();
    if (!room.ok()) parts_.socket.Close(std::string(room.message()));
  }

  const Parts parts_;
  grpc::GenericStub stub_;
  std::string input_;
  std::map<uint32_t, std::shared_ptr<BridgedCall>> calls_;
  uint32_t last_opened_ = 0;
  int64_t backlog_bytes_ = 0;
};

}  // namespace

Bridge::Bridge(std::shared_ptr<grpc::Channel> services, Gate& gate, const Limits& limits)
    : services_(std::move(services)), gate_(gate), limits_(limits) {
  const auto done = std::make_shared<std::promise<void>>();
  all_done_ = done->get_future();
  lease_ = {nullptr, [done](void* /*nothing*/) { done->set_value(); }};
}

Bridge::~Bridge() {
  lease_.reset();
  all_done_.wait();
}

absl::StatusOr<std::unique_ptr<Conversation>> Bridge::Converse(WebSocket& socket,
                                                               const std::string& peer) {
  absl::StatusOr<std::shared_ptr<Gate::Pass>> pass = gate_.AdmitSocket(peer);
  if (!pass.ok()) return pass.status();
  return std::make_unique<Crossing>(Crossing::Parts{socket, services_, *std::move(pass),
                                                    gate_.HeadersOnBehalfOf(peer),
                                                    limits_.message_bytes, lease_});
}

}  // namespace odeon::hosting
