// The only file of these tests that includes gRPC.

#include "services/harness/channel.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <deque>
#include <stdexcept>
#include <utility>

namespace odeon::harness {
namespace {

class GrpcCall final : public Call {
 public:
  GrpcCall(grpc::GenericStub& stub, std::string method, const std::string& authorization)
      : method_(std::move(method)) {
    if (!authorization.empty()) context_.AddMetadata("authorization", authorization);
    stream_ = stub.PrepareCall(&context_, method_, &queue_);
    stream_->StartCall(Begin(sending_));
    Await(sending_);
  }

  ~GrpcCall() override {
    context_.TryCancel();
    // gRPC frees a call only once its status has been asked for.
    if (!finished_) stream_->Finish(&status_, Begin(finishing_));
    queue_.Shutdown();
    void* tag = nullptr;
    for (bool ok = false; queue_.Next(&tag, &ok);) {
    }
  }

  void Write(std::string_view frame) override {
    const grpc::Slice slice(frame.data(), frame.size());
    stream_->Write(grpc::ByteBuffer(&slice, 1), Begin(sending_));
    // A server stops reading from a client that has much to read.
    const auto deadline = std::chrono::system_clock::now() + kPatience;
    while (
        !AwaitUntil(sending_, std::chrono::system_clock::now() + std::chrono::milliseconds(50))) {
      if (std::chrono::system_clock::now() > deadline)
        throw std::runtime_error(method_ + ": the server is deaf");
      while (HasArrived() && reading_.ok) early_.push_back(TakeFrame());
    }
  }

  void CloseWrites() override {
    stream_->WritesDone(Begin(sending_));
    Await(sending_);
  }

  std::optional<std::string> Read() override {
    if (!early_.empty()) {
      std::string frame = std::move(early_.front());
      early_.pop_front();
      return frame;
    }
    AskForFrame();
    Await(reading_);
    return reading_.ok ? std::optional(TakeFrame()) : std::nullopt;
  }

  bool CanRead() override { return !early_.empty() || HasArrived(); }

  absl::Status Finish() override {
    if (!std::exchange(finished_, true)) stream_->Finish(&status_, Begin(finishing_));
    Await(finishing_);
    return {static_cast<absl::StatusCode>(status_.error_code()), status_.error_message()};
  }

 private:
  struct Operation {
    bool pending = false;
    bool ok = false;
  };

  static Operation* Begin(Operation& operation) {
    operation.pending = true;
    return &operation;
  }

  bool HasArrived() {
    AskForFrame();
    return AwaitUntil(reading_, std::chrono::system_clock::now());
  }

  std::string TakeFrame() {
    asked_ = false;
    grpc::Slice slice;
    if (!incoming_.DumpToSingleSlice(&slice).ok()) throw std::runtime_error("unreadable frame");
    return {slice.begin(), slice.end()};
  }

  void AskForFrame() {
    if (!std::exchange(asked_, true)) stream_->Read(&incoming_, Begin(reading_));
  }

  bool AwaitUntil(const Operation& operation, std::chrono::system_clock::time_point deadline) {
    while (operation.pending) {
      void* tag = nullptr;
      bool ok = false;
      if (queue_.AsyncNext(&tag, &ok, deadline) != grpc::CompletionQueue::GOT_EVENT) return false;
      *static_cast<Operation*>(tag) = {.pending = false, .ok = ok};
    }
    return true;
  }

  void Await(const Operation& operation) {
    if (!AwaitUntil(operation, std::chrono::system_clock::now() + kPatience)) {
      throw std::runtime_error(method_ + ": the server is silent");
    }
  }

  std::string method_;
  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  Operation sending_;
  Operation reading_;
  Operation finishing_;
  bool asked_ = false;
  bool finished_ = false;
  grpc::ByteBuffer incoming_;
  std::deque<std::string> early_;  // Read while a write was held up.
  grpc::Status status_;
};

class GrpcChannel final : public Channel {
 public:
  explicit GrpcChannel(std::shared_ptr<grpc::Channel> channel) : stub_(std::move(channel)) {}

  std::unique_ptr<Call> Open(const std::string& method, const std::string& authorization) override {
    return std::make_unique<GrpcCall>(stub_, method, authorization);
  }

 private:
  grpc::GenericStub stub_;
};

}  // namespace

std::shared_ptr<Channel> Channel::To(const std::string& address, const std::string& trusted) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return std::make_shared<GrpcChannel>(grpc::CreateCustomChannel(
      address,
      trusted.empty() ? grpc::InsecureChannelCredentials() : grpc::SslCredentials({trusted}),
      arguments));
}

}  // namespace odeon::harness
