// Plays Connect Four, one match at a time, while it has the server load each of the worlds for a
// match of skirmish. Prints the median microseconds of a step while none was loading and while one
// was, and the median milliseconds of a load.

#include <fmt/core.h>
#include <odeon/client.h>

#include <array>
#include <atomic>
#include <chrono>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "program.h"

namespace odeon::bench {
namespace {

constexpr std::chrono::milliseconds kQuiet(300);

class Calling final : public Controller {
 public:
  explicit Calling(std::function<void(const Turn&)> call) : call_(std::move(call)) {}

  Answer Act(Turn& turn) override {
    call_(turn);
    return turn.moves().front();
  }

 private:
  std::function<void(const Turn&)> call_;
};

Entrant EntrantThat(const std::function<void(const Turn&)>& call) {
  return {"bench", [call](const Seating&) { return std::make_unique<Calling>(call); }};
}

void Measure(const Client& client, const std::vector<std::string>& worlds) {
  std::atomic<bool> loading = false;
  std::array<std::vector<double>, 2> steps;
  std::jthread others([&](const std::stop_token& stop) {
    Time::time_point answered;
    bool began_loading = false;
    const Entrant timed = EntrantThat([&](const Turn& turn) {
      // The first turn of a match follows no step of it.
      const bool opens = turn.view().Get("square", "disc", 36) == 0;
      if (!opens && began_loading == loading)
        steps.at(loading ? 1 : 0).push_back(Micros(Time::now() - answered));
      began_loading = loading;
      answered = Time::now();
    });
    client
        .Play({.game = "connect_four", .count = UINT32_MAX}, {{timed, timed}},
              {.concurrency = 1, .stop = stop})
        .IgnoreError();
  });

  std::vector<double> loads;
  for (const std::string& world : worlds) {
    std::this_thread::sleep_for(kQuiet);
    const Time::time_point start = Time::now();
    const Entrant waiting = EntrantThat([&](const Turn&) {
      loading = false;
      loads.push_back(Micros(Time::now() - start) / 1000);
    });
    loading = true;
    const absl::Status played = client.Play(
        {.game = "skirmish", .settings = {{"turns", "1"}}, .world = world}, {&waiting, 1});
    Require(played.ok() && !loading, "no load: " + played.ToString());
  }
  others.request_stop();
  others.join();
  fmt::print(R"({{"quiet_us": {}, "loading_us": {}, "load_ms": {}}})"
             "\n",
             Percentile(steps[0], 50), Percentile(steps[1], 50), Percentile(loads, 50));
}

void Run(const Words& words) {
  std::vector<std::string> worlds = {words.Text(1)};
  for (int i = 2; i < words.size(); ++i) worlds.push_back(words.Text(i));
  Measure(Client::Connect({.server = words.Text(0)}).value(), worlds);
}

}  // namespace
}  // namespace odeon::bench

int main(int argc, char** argv) {
  return odeon::bench::Main(argc, argv, "ADDRESS WORLD...", odeon::bench::Run);
}
