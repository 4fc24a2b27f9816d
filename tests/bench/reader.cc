// Times a server's replays, as a guest. Each prints one line of JSON.
//
//   odeon_reader ADDRESS play STEPS        plays one match of `endless`, and prints its id
//   odeon_reader ADDRESS seek ID STEPS     the mean microseconds to get one of its steps
//   odeon_reader ADDRESS list REQUEST      the same for a full page; REQUEST is in text format

#include <google/protobuf/text_format.h>
#include <grpcpp/grpcpp.h>

#include <iostream>
#include <stdexcept>
#include <string>

#include "calls.h"
#include "odeon/v1/game_runner.grpc.pb.h"
#include "odeon/v1/replays.grpc.pb.h"
#include "program.h"

namespace odeon::bench {
namespace {

template <class Work>
void PrintMeanMicros(Work work) {
  constexpr int kCalls = 500;
  work(0);
  const Time::time_point start = Time::now();
  for (int call = 1; call <= kCalls; ++call) work(call);
  std::cout << Micros(Time::now() - start) / kCalls << '\n';
}

// The one seat's decisions are known beforehand, so its answers go in batches.
void Play(const Channel& channel, uint32_t steps) {
  v1::GameRunner::Stub runner(channel);
  v1::CreateMatchesRequest request;
  request.set_game("endless");
  (*request.mutable_settings())["steps"] = std::to_string(steps);
  const v1::CreatedMatch match =
      Call(runner, &v1::GameRunner::Stub::CreateMatches, request).matches(0);
  grpc::ClientContext context;
  const auto stream = runner.Play(&context);
  v1::PlayRequest up;
  v1::Take& take = *up.add_commands()->mutable_take();
  take.set_seat_token(match.seat_tokens(0));
  take.set_encoding(v1::ENCODING_COMPACT);
  stream->Write(up);
  uint32_t answered = 0;
  for (v1::PlayResponse down; stream->Read(&down);) {
    const v1::Notice& last = *down.notices().rbegin();
    if (last.has_ended()) {
      std::cout << '"' << match.id() << "\"\n";
      return;
    }
    if (last.prompt().decision() <= answered) continue;
    for (up.Clear(); up.commands_size() < 1000 && answered < steps;) {
      v1::Command& command = *up.add_commands();
      command.set_handle(last.handle());
      command.mutable_act()->set_decision(++answered);
      command.mutable_act()->set_index(answered % 3 % 2);
    }
    stream->Write(up);
  }
  throw std::runtime_error(stream->Finish().error_message());
}

void Seek(const Channel& channel, const std::string& id, uint32_t steps) {
  v1::Replays::Stub replays(channel);
  v1::GetReplayRequest request;
  request.set_match_id(id);
  PrintMeanMicros([&](uint64_t call) {
    // A large prime scatters the steps over the whole match.
    request.set_step(call * 2'654'435'761 % steps);
    Require(Call(replays, &v1::Replays::Stub::GetReplay, request).steps(0).step() == request.step(),
            "another step came");
  });
}

void List(const Channel& channel, const std::string& text) {
  v1::Replays::Stub replays(channel);
  v1::ListReplaysRequest request;
  Require(google::protobuf::TextFormat::ParseFromString(text, &request), text);
  PrintMeanMicros([&](int /*call*/) {
    Require(Call(replays, &v1::Replays::Stub::ListReplays, request).matches_size() == 100,
            "the page is not full");
  });
}

void Run(const Words& words) {
  const Channel channel = OpenChannel(words.Text(0));
  const std::string mode = words.Text(1);
  if (mode == "play") return Play(channel, words.Number(2));
  if (mode == "seek") return Seek(channel, words.Text(2), words.Number(3));
  if (mode != "list") throw WrongUsage();
  List(channel, words.Text(2));
}

}  // namespace
}  // namespace odeon::bench

int main(int argc, char** argv) {
  return odeon::bench::Main(argc, argv, "ADDRESS (play STEPS | seek ID STEPS | list REQUEST)",
                            odeon::bench::Run);
}
