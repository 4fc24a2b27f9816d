#include "odeon/cli/demonstration.h"

#include <fmt/core.h>

#include <array>
#include <chrono>
#include <memory>
#include <string>
#include <utility>

#include "odeon/cli/interruption.h"

namespace odeon::cli {
namespace {

constexpr std::array kTwoSeatGames = {"connect_four", "goofspiel", "kuhn_poker", "tic_tac_toe"};
constexpr std::chrono::milliseconds kThinkingTime(700);
constexpr std::chrono::seconds kTimeBetweenMatches(2);
constexpr std::chrono::seconds kTimeToPlayOut(2);

class Unhurried final : public Controller {
 public:
  Unhurried(std::unique_ptr<Controller> bot, std::stop_token hurry)
      : bot_(std::move(bot)), hurry_(std::move(hurry)) {}

  Answer Act(Turn& turn) override {
    Pause(kThinkingTime, hurry_);
    return bot_->Act(turn);
  }

 private:
  std::unique_ptr<Controller> bot_;
  std::stop_token hurry_;
};

absl::Status PlayUntilHurried(const ClientOptions& server, const std::string& game,
                              const std::stop_token& hurry, const std::stop_token& abandon) {
  const absl::StatusOr<Client> client = Client::Connect(server);
  if (!client.ok()) return client.status();
  const absl::StatusOr<Entrant> bot = FindBot("random");
  if (!bot.ok()) return bot.status();
  const Entrant entrant{.label = "demo", .make = [&](const Seating& seating) {
                          return std::make_unique<Unhurried>(bot->make(seating), hurry);
                        }};
  absl::Status played;
  do {
    played = client->Play({.game = game}, std::array{entrant, entrant}, {.stop = abandon});
  } while (played.ok() && Pause(kTimeBetweenMatches, hurry));
  return played;
}

}  // namespace

Demonstration::Demonstration(const ClientOptions& server, Output& output) {
  for (const char* game : kTwoSeatGames) {
    tables_.emplace_back([this, server, game, &output] {
      const absl::Status status =
          PlayUntilHurried(server, game, hurry_.get_token(), abandon_.get_token());
      if (status.ok() || hurry_.stop_requested()) return;
      output.Note(fmt::format("The demonstration of {} has stopped: {}", game,
                              std::string(status.message())));
    });
  }
}

Demonstration::~Demonstration() {
  hurry_.request_stop();
  const std::jthread timer([this](const std::stop_token& done) {
    if (Pause(kTimeToPlayOut, done)) abandon_.request_stop();
  });
  tables_.clear();
}

}  // namespace odeon::cli
