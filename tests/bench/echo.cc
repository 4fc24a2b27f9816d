// The baseline of the benchmarks: gRPC's callback API doing nothing but sending bytes back.
//
//   odeon_echo serve                          prints its address, and runs until it is killed
//   odeon_echo load ADDRESS STREAMS SECONDS   prints the round trips a second, and their median

#include <fmt/core.h>
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <chrono>
#include <deque>
#include <future>
#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "calls.h"
#include "program.h"

namespace odeon::bench {
namespace {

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
  Caller(grpc::GenericStub& stub, Time::time_point deadline) : deadline_(deadline) {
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
    const Time::time_point now = Time::now();
    trips_us_.push_back(Micros(now - std::exchange(sent_, now)));
    now < deadline_ ? StartWrite(&request_) : StartWritesDone();
  }

  void OnDone(const grpc::Status& status) override { done_.set_value(status); }

  grpc::Status Await() { return done_.get_future().get(); }
  const std::vector<double>& trips_us() const { return trips_us_; }

 private:
  Time::time_point deadline_;
  Time::time_point sent_ = Time::now();
  grpc::ClientContext context_;
  grpc::ByteBuffer request_;
  grpc::ByteBuffer response_;
  std::vector<double> trips_us_;
  std::promise<grpc::Status> done_;
};

void Serve() {
  EchoService service;
  int port = 0;
  const std::unique_ptr<grpc::Server> server =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
          .RegisterCallbackGenericService(&service)
          .BuildAndStart();
  Require(server != nullptr, "cannot listen on loopback");
  std::cout << "127.0.0.1:" << port << '\n' << std::flush;
  server->Wait();
}

void Load(const Channel& channel, int streams, std::chrono::seconds length) {
  grpc::GenericStub stub(channel);
  const Time::time_point start = Time::now();
  std::deque<Caller> callers;
  for (int i = 0; i < streams; ++i) callers.emplace_back(stub, start + length);
  grpc::Status outcome;
  for (Caller& caller : callers) {
    if (const grpc::Status status = caller.Await(); !status.ok()) outcome = status;
  }
  const double seconds = Seconds(Time::now() - start);
  Require(outcome.ok(), outcome.error_message());

  std::vector<double> trips_us;
  for (const Caller& caller : callers) {
    trips_us.insert(trips_us.end(), caller.trips_us().begin(), caller.trips_us().end());
  }
  fmt::print(R"({{"rate": {}, "median_us": {}}})"
             "\n",
             static_cast<double>(trips_us.size()) / seconds, Percentile(trips_us, 50));
}

void Run(const Words& words) {
  if (words.Text(0) == "serve") return Serve();
  if (words.Text(0) != "load") throw WrongUsage();
  Load(OpenChannel(words.Text(1)), words.Number(2), std::chrono::seconds(words.Number(3)));
}

}  // namespace
}  // namespace odeon::bench

int main(int argc, char** argv) {
  return odeon::bench::Main(argc, argv, "serve | load ADDRESS STREAMS SECONDS", odeon::bench::Run);
}
