// Plays MATCHES matches of a game for one seat, all at once and at the game's own pace, and
// resigns each after SECONDS. Prints the ticks a second of the slowest and the fastest by this
// process's clock, the 99th percentile of the time from one turn to the next, and how many matches
// ended before their time.

#include <fmt/core.h>
#include <odeon/client.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "program.h"

namespace odeon::bench {
namespace {

using Turns = std::vector<Time::time_point>;

class Timed final : public Controller {
 public:
  Timed(std::unique_ptr<Controller> bot, Turns& turns, Time::duration length)
      : bot_(std::move(bot)), turns_(turns), length_(length) {}

  Answer Act(Turn& turn) override {
    turns_.push_back(Time::now());
    return turns_.back() - turns_.front() < length_ ? bot_->Act(turn) : turn.Resign();
  }

 private:
  std::unique_ptr<Controller> bot_;
  Turns& turns_;
  Time::duration length_;
};

double LongGapMicros(const std::vector<Turns>& matches) {
  std::vector<double> gaps;
  for (const Turns& turns : matches) {
    for (size_t turn = 1; turn < turns.size(); ++turn) {
      gaps.push_back(Micros(turns[turn] - turns[turn - 1]));
    }
  }
  return Percentile(gaps, 99);
}

void Measure(const Client& client, const std::string& game, const Entrant& bot, int count,
             Time::duration length) {
  std::vector<Turns> turns(count);
  const Entrant timed{bot.label, [&](const Seating& seating) {
                        return std::make_unique<Timed>(bot.make(seating),
                                                       turns.at(seating.match_index), length);
                      }};
  std::vector<MatchResult> results;
  const absl::Status played = client.Play(
      {.game = game, .count = turns.size(), .seed = 1, .clock = Clock{.real_time = true}},
      {&timed, 1},
      {.on_result = [&](const MatchResult& result) { results.push_back(result); },
       .concurrency = count});
  Require(played.ok(), played.ToString());

  std::vector<double> rates;
  int ended_early = 0;
  for (const MatchResult& result : results) {
    const Turns& own = turns[result.index];
    ended_early += result.end == MatchEnd::kForfeit ? 0 : 1;
    rates.push_back(result.steps / Seconds(own.at(own.size() - 1) - own.front()));
  }
  fmt::print(R"({{"slowest": {}, "fastest": {}, "long_gap_us": {}, "ended_early": {}}})"
             "\n",
             std::ranges::min(rates), std::ranges::max(rates), LongGapMicros(turns), ended_early);
}

void Run(const Words& words) {
  const std::chrono::seconds length(words.Number(4));
  Measure(Client::Connect({.server = words.Text(0)}).value(), words.Text(1),
          FindBot(words.Text(2)).value(), words.Number(3), length);
}

}  // namespace
}  // namespace odeon::bench

int main(int argc, char** argv) {
  return odeon::bench::Main(argc, argv, "ADDRESS GAME BOT MATCHES SECONDS", odeon::bench::Run);
}
