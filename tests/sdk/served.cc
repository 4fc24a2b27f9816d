#include "sdk/served.h"

#include <thread>
#include <utility>

#include "games/test_games.h"

namespace odeon {
namespace {

class FunctionController final : public Controller {
 public:
  FunctionController(Seating seating, ActFunction act, EndFunction on_end)
      : seating_(std::move(seating)), act_(std::move(act)), on_end_(std::move(on_end)) {}

  Answer Act(Turn& turn) override { return act_(seating_, turn); }
  void OnEnd(const Ending& ending) override {
    if (on_end_) on_end_(seating_, ending.view, ending.events);
  }

 private:
  Seating seating_;
  ActFunction act_;
  EndFunction on_end_;
};

}  // namespace

ServedTest::ServedTest() {
  Start(/*workers=*/2);
  Connect({.server = address()});
}

void ServedTest::Start(int workers) {
  StopServer();
  options_.workers = workers;
  server_ = Server::Start(options_, TestGames()).value();
  options_.listen = server_->grpc_address();
}

Results ServedTest::Play(const MatchOptions& matches, const std::vector<Entrant>& entrants,
                         int concurrency) const {
  Results results;
  const auto keep = [&](const MatchResult& result) {
    EXPECT_TRUE(results.emplace(result.index, result).second) << result.index;
  };
  EXPECT_EQ(TryPlay(matches, entrants, {.on_result = keep, .concurrency = concurrency}),
            absl::OkStatus());
  EXPECT_EQ(results.size(), matches.count);
  return results;
}

Entrant Acting(ActFunction act, EndFunction on_end) {
  return {"test", [act = std::move(act), on_end = std::move(on_end)](const Seating& seating) {
            return std::make_unique<FunctionController>(seating, act, on_end);
          }};
}

std::vector<std::string> DigestsOf(const Results& results) {
  std::vector<std::string> digests;
  digests.reserve(results.size());
  for (const auto& [index, result] : results) digests.push_back(result.digest);
  return digests;
}

void AwaitCancellation(const Turn& turn) {
  while (!turn.cancelled()) std::this_thread::yield();
}

}  // namespace odeon
