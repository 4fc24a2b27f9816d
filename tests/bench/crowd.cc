// Many Connect Four matches on one stream, moved in rounds, so that a benchmark can leave them idle
// or overload the server. It prints one line of JSON.
//
//   odeon_crowd ADDRESS TOKEN idle MATCHES MOVES    plays that far, and stays until it is killed
//   odeon_crowd ADDRESS TOKEN matches TIMES         offers that many times the matches that fit
//   odeon_crowd ADDRESS TOKEN metadata MIB          offers that much metadata

#include <fmt/core.h>
#include <grpcpp/grpcpp.h>
#include <unistd.h>

#include <algorithm>
#include <future>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "calls.h"
#include "odeon/v1/game_runner.grpc.pb.h"
#include "program.h"

namespace odeon::bench {
namespace {

constexpr int kLot = 250;
constexpr int kKeys = 64;
constexpr size_t kWriteBytes = 16'000;

class Crowd {
 public:
  Crowd(const Channel& channel, const std::string& token)
      : bearer_("Bearer " + token), stub_(v1::GameRunner::NewStub(channel)) {
    context_.AddMetadata("authorization", bearer_);
    stream_ = stub_->Play(&context_);
  }

  // False if the server has no room for them.
  bool Offer(int matches) {
    grpc::ClientContext context;
    context.AddMetadata("authorization", bearer_);
    v1::CreateMatchesRequest request;
    request.set_game("connect_four");
    request.set_count(matches);
    v1::CreateMatchesResponse response;
    const grpc::Status status = stub_->CreateMatches(&context, request, &response);
    if (status.error_code() == grpc::StatusCode::RESOURCE_EXHAUSTED) return false;
    Require(status.ok(), status.error_message());
    for (const v1::CreatedMatch& match : response.matches()) {
      tokens_.insert(tokens_.end(), match.seat_tokens().begin(), match.seat_tokens().end());
    }
    return true;
  }

  void TakeSeats() {
    Round(tokens_.size(), [&](size_t i, v1::PlayRequest& frame) {
      v1::Take& take = *frame.add_commands()->mutable_take();
      take.set_seat_token(tokens_[i]);
      take.set_encoding(v1::ENCODING_COMPACT);
    });
  }

  // One move in each match. Each seat that moves first writes to `keys` keys of metadata.
  void Move(int keys = 0) {
    const std::vector<Prompted> prompted = std::exchange(prompted_, {});
    Round(prompted.size(), [&](size_t i, v1::PlayRequest& frame) {
      for (int key = 0; key < keys; ++key) {
        v1::Command& command = *frame.add_commands();
        command.set_handle(prompted[i].handle);
        command.mutable_annotate()->set_key(std::to_string(key));
        command.mutable_annotate()->set_value(std::string(kWriteBytes, 'x'));
      }
      v1::Command& command = *frame.add_commands();
      command.set_handle(prompted[i].handle);
      command.mutable_act()->set_decision(prompted[i].decision);
      command.mutable_act()->set_index(prompted[i].move);
    });
  }

  void Finish() {
    while (!prompted_.empty()) Move();
  }

  size_t admitted() const { return tokens_.size() / 2; }
  size_t live() const { return prompted_.size(); }
  size_t finished() const { return finished_seats_ / 2; }
  size_t refused_writes() const { return refused_writes_; }

 private:
  struct Prompted {
    uint32_t handle;
    uint32_t decision;
    uint64_t move;
  };

  // Sends what `add` makes of each item, and reads until every match has a prompt or has ended.
  template <class Add>
  void Round(size_t items, Add add) {
    const auto writing = std::async(std::launch::async, [&] {
      v1::PlayRequest frame;
      for (size_t i = 0; i < items; ++i) {
        add(i, frame);
        const bool annotates = frame.commands(0).has_annotate();
        if (!annotates && frame.commands_size() < 1024 && i + 1 < items) continue;
        stream_->Write(frame);
        frame.Clear();
      }
    });
    v1::PlayResponse frame;
    while (seated_ < tokens_.size() || 2 * live() + finished_seats_ < tokens_.size()) {
      if (!stream_->Read(&frame)) {
        writing.wait();
        throw std::runtime_error("the stream ended: " + stream_->Finish().error_message());
      }
      for (const v1::Notice& notice : frame.notices()) Note(notice);
    }
    ++round_;
  }

  void Note(const v1::Notice& notice) {
    if (notice.has_seated()) ++seated_;
    if (notice.has_prompt()) {
      // Columns in turn, which fills three rows before anyone wins.
      const auto& moves = notice.prompt().indexes();
      prompted_.push_back(
          {notice.handle(), notice.prompt().decision(), moves[round_ % moves.size()]});
    }
    if (notice.has_ended()) {
      if (notice.ended().end() != v1::END_FINISHED) Fail(notice.ended().reason());
      ++finished_seats_;
    }
    if (notice.has_receipt() && notice.receipt().verdict() != v1::VERDICT_ACCEPTED) {
      if (notice.receipt().verdict() != v1::VERDICT_OVER_LIMIT) Fail(notice.receipt().message());
      ++refused_writes_;
    }
  }

  [[noreturn]] void Fail(const std::string& why) {
    context_.TryCancel();
    throw std::runtime_error(why);
  }

  std::string bearer_;
  std::unique_ptr<v1::GameRunner::Stub> stub_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::PlayRequest, v1::PlayResponse>> stream_;
  std::vector<std::string> tokens_;
  std::vector<Prompted> prompted_;
  int round_ = 0;
  size_t seated_ = 0;
  size_t finished_seats_ = 0;
  size_t refused_writes_ = 0;
};

void Idle(Crowd& crowd, int matches, int moves) {
  const Time::time_point start = Time::now();
  for (int i = 0; i < matches; i += kLot) crowd.Offer(std::min(kLot, matches - i));
  crowd.TakeSeats();
  for (int i = 0; i < moves; ++i) crowd.Move();
  const double seconds = Seconds(Time::now() - start);
  std::cout << fmt::format(R"({{"live":{},"seconds":{}}})", crowd.live(), seconds) << '\n'
            << std::flush;
  pause();
}

void Report(const Crowd& crowd, size_t refused) {
  fmt::print("{{\"admitted\":{},\"finished\":{},\"refused\":{}}}\n", crowd.admitted(),
             crowd.finished(), refused);
}

void OfferMatches(Crowd& crowd, int times) {
  while (crowd.Offer(kLot)) {
  }
  const size_t fit = crowd.admitted();
  size_t offered = fit + kLot;
  for (; offered < times * fit; offered += kLot) crowd.Offer(kLot);
  crowd.TakeSeats();
  crowd.Finish();
  Report(crowd, offered - crowd.admitted());
}

void OfferMetadata(Crowd& crowd, size_t bytes) {
  crowd.Offer(static_cast<int>(bytes / (2 * kWriteBytes * kKeys)) + 1);
  crowd.TakeSeats();
  crowd.Move(kKeys);
  crowd.Move(kKeys);
  crowd.Finish();
  Report(crowd, crowd.refused_writes());
}

void Run(const Words& words) {
  const std::string mode = words.Text(2);
  const int amount = words.Number(3);
  Crowd crowd(OpenChannel(words.Text(0)), words.Text(1));
  if (mode == "idle") return Idle(crowd, amount, words.Number(4));
  if (mode == "matches") return OfferMatches(crowd, amount);
  if (mode != "metadata") throw WrongUsage();
  OfferMetadata(crowd, static_cast<size_t>(amount) << 20U);
}

}  // namespace
}  // namespace odeon::bench

int main(int argc, char** argv) {
  return odeon::bench::Main(argc, argv,
                            "ADDRESS TOKEN (idle MATCHES MOVES | matches TIMES | metadata MIB)",
                            odeon::bench::Run);
}
