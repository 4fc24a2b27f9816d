#include "odeon/cli/demo/demonstration.h"

#include <chrono>
#include <memory>
#include <stop_token>
#include <utility>
#include <vector>

#include "odeon/cli/demo/steward.h"
#include "odeon/cli/interruption.h"
#include "odeon/engine/scene_keys.h"

namespace odeon::cli {
namespace {

constexpr std::chrono::milliseconds kThinkingTime(900);
// Between the steward's rounds, and so also how long a result stands before the next match.
constexpr std::chrono::seconds kRoundTime(3);

class Unhurried final : public Controller {
 public:
  Unhurried(std::unique_ptr<Controller> bot, std::stop_token stop)
      : bot_(std::move(bot)), stop_(std::move(stop)) {}

  Answer Act(Turn& turn) override {
    if (SceneMetadata(turn.schema(), kPaceKey).empty()) Pause(kThinkingTime, stop_);
    return bot_->Act(turn);
  }

 private:
  std::unique_ptr<Controller> bot_;
  std::stop_token stop_;
};

absl::Status PlayAs(const ClientOptions& player, const char* spec, const std::stop_token& stop) {
  const absl::StatusOr<Client> client = Client::Connect(player);
  if (!client.ok()) return client.status();
  const absl::StatusOr<Entrant> bot = FindBot(spec);
  if (!bot.ok()) return bot.status();
  const auto make = [&](const Seating& seating) {
    return std::make_unique<Unhurried>(bot->make(seating), stop);
  };
  return client->PlayGiven(make, {.stop = stop});
}

void Complain(const absl::Status& status, Output& output) {
  if (status.ok() || absl::IsCancelled(status)) return;
  output.Note("The demonstration has trouble: " + std::string(status.message()));
}

absl::Status Demonstrate(const ClientOptions& server, const std::string& mark, Output& output,
                         const std::stop_token& stop) {
  absl::StatusOr<Steward> steward = Steward::Connect(server, mark);
  if (!steward.ok()) return steward.status();
  if (absl::Status cleared = steward->ClearAway(); !cleared.ok()) return cleared;
  std::vector<std::jthread> players;
  for (const char* bot : kDemonstrationBots) {
    const absl::StatusOr<std::string> token = steward->NewTokenFor(bot);
    if (!token.ok()) return token.status();
    players.emplace_back(
        [player = ClientOptions{server.server, *token}, bot,
         &output](const std::stop_token& leave) { Complain(PlayAs(player, bot, leave), output); });
  }
  absl::Status last;
  do {
    const absl::Status now = steward->KeepGoing();
    if (now != std::exchange(last, now)) Complain(now, output);
  } while (Pause(kRoundTime, stop));
  return steward->ClearAway();
}

}  // namespace

Demonstration::Demonstration(const ClientOptions& server, const std::string& mark, Output& output)
    : thread_([server, mark, &output](const std::stop_token& stop) {
        Complain(Demonstrate(server, mark, output, stop), output);
      }) {}

}  // namespace odeon::cli
