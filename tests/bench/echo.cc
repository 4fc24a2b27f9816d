// The baseline of the benchmarks: gRPC's callback API doing nothing but sending bytes back.
//
//   odeon_echo serve                          prints its address, and runs until it is killed
//   odeon_echo load ADDRESS STREAMS SECONDS   prints the round trips a second

#include <absl/strings/numbers.h>
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <chrono>
#include <cstdint>
#include <deque>
#include <future>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

// About the size of one move.
constexpr size_t kMessageBytes = 16;

class Echo final : public grpc::ServerGenericBidiReactor {
 public:
  Echo() { StartRead(&message_); }

  void OnReadDone(bool ok) override { ok ? StartWrite(&message_) : Finish(grpc::Status::OK); }
  void OnWriteDone(bool ok) override { ok ? StartRead(&message_) : Finish(grpc::Status::OK); }
  void OnDone() override { delete this; }

 private:
  grpc::ByteBuffer message_;
};

class EchoService final : public grpc::CallbackGenericService {
  grpc::ServerGenericBidiReactor* CreateReactor(grpc::GenericCallbackServerContext*) override {
    return new Echo;
  }
};

// One stream that keeps one message in flight until the deadline.
class Caller final : public grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  Caller(grpc::GenericStub& stub, Clock::time_point deadline) : deadline_(deadline) {
    const grpc::Slice bytes(std::string(kMessageBytes, 'x'));
    request_ = grpc::ByteBuffer(&bytes, 1);
    stub.PrepareBidiStreamingCall(&context_, "/Echo/Echo", {}, this);
    StartWrite(&request_);
    StartCall();
  }

  void OnWriteDone(bool ok) override {
    if (ok) StartRead(&response_);
  }

  void OnReadDone(bool ok) override {
    if (!ok) return;
    ++round_trips_;
    Clock::now() < deadline_ ? StartWrite(&request_) : StartWritesDone();
  }

  void OnDone(const grpc::Status& status) override { done_.set_value(status); }

  grpc::Status Await() { return done_.get_future().get(); }
  uint64_t round_trips() const { return round_trips_; }

 private:
  Clock::time_point deadline_;
  grpc::ClientContext context_;
  grpc::ByteBuffer request_;
  grpc::ByteBuffer response_;
  uint64_t round_trips_ = 0;
  std::promise<grpc::Status> done_;
};

int Serve() {
  EchoService service;
  int port = 0;
  const std::unique_ptr<grpc::Server> server =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
          .RegisterCallbackGenericService(&service)
          .BuildAndStart();
  if (server == nullptr) return 1;
  std::cout << "127.0.0.1:" << port << '\n' << std::flush;
  server->Wait();
  return 0;
}

int Load(const std::string& address, int streams, int seconds) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  grpc::GenericStub stub(
      grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments));
  const Clock::time_point start = Clock::now();
  std::deque<Caller> callers;
  for (int i = 0; i < streams; ++i)
    callers.emplace_back(stub, start + std::chrono::seconds(seconds));

  double round_trips = 0;
  grpc::Status failure;
  for (Caller& caller : callers) {
    if (const grpc::Status status = caller.Await(); !status.ok()) failure = status;
    round_trips += static_cast<double>(caller.round_trips());
  }
  if (!failure.ok()) {
    std::cerr << address << ": " << failure.error_message() << '\n';
    return 1;
  }
  std::cout << round_trips / std::chrono::duration<double>(Clock::now() - start).count() << '\n';
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() == 1 && words[0] == "serve") return Serve();
  int streams = 0;
  int seconds = 0;
  if (words.size() == 4 && words[0] == "load" && absl::SimpleAtoi(words[2], &streams) &&
      absl::SimpleAtoi(words[3], &seconds)) {
    return Load(words[1], streams, seconds);
  }
  std::cerr << "usage: odeon_echo serve | odeon_echo load ADDRESS STREAMS SECONDS\n";
  return 2;
}
