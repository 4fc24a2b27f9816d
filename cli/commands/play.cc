#include <fmt/format.h>
#include <odeon/client.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "odeon/cli/bot_choice.h"
#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/match_report.h"
#include "odeon/cli/person.h"

namespace odeon::cli {
namespace {

std::string Outcome(const MatchReport& report, int seat) {
  const std::vector<double>& returns = report.result.returns;
  if (report.result.end == MatchEnd::kAborted) return "The match was " + report.EndText();
  const double mine = returns.at(seat);
  std::string verdict = "You win!";
  if (returns.size() == 1) {
    verdict = "The game is over.";
  } else if (mine < std::ranges::max(returns)) {
    verdict = "You lose.";
  } else if (std::ranges::count(returns, mine) > 1) {
    verdict = "It is a draw.";
  }
  return fmt::format("{} Your return is {}.", verdict, mine);
}

class Play final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.Add({.name = "--vs",
               .value = "BOT",
               .help = fmt::format("Plays the other seats: {}. {} unless given.", BotChoices(),
                                   opponent_),
               .read = Text(opponent_)});
    usage.Add({.name = "--seat",
               .value = "N",
               .help = "Yours, counted from 0. 0 unless given.",
               .read = Number(seat_, 0, GameBuilder::kMaxSeats - 1)});
    usage.Add(SeedFlag(match_.seed, "Makes the deal and the bots repeatable."));
    usage.Add(game_.SetFlag());
    usage.Add(game_.world.Flag());
    usage.Add(PatienceFlag(patience_));
    usage.details = "Type a move and press Enter. \"help\" explains, and \"quit\" leaves.";
    usage.examples = {"play tic_tac_toe", "play connect_four --vs first --seat 1",
                      "play goofspiel --set cards=5 --set seats=3"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Entrant> opponent = ChooseBot(opponent_, context);
    if (!opponent.ok()) return opponent.status();
    if (absl::Status status = game_.OnServer(context, match_); !status.ok()) return status;
    const absl::StatusOr<Schema> schema = FetchSchema(context, match_);
    if (!schema.ok()) return schema.status();
    if (seat_ >= schema->seats()) {
      return absl::InvalidArgumentError(fmt::format("--seat must be from 0 to {} in {}, not {}",
                                                    schema->seats() - 1, schema->name, seat_));
    }
    context.output().Say(fmt::format(
        "{}\nYou are {}{}. Type \"help\" for help, or \"quit\" to leave.\n", schema->summary,
        SeatName(*schema, seat_), schema->seats() > 1 ? ", against " + opponent_ : ""));
    return PlayMatch(context, std::vector<Entrant>(schema->seats(), *opponent));
  }

 private:
  absl::Status PlayMatch(Context& context, std::vector<Entrant> entrants) const {
    const absl::StatusOr<Client> client = context.Connect(patience_);
    if (!client.ok()) return client.status();
    std::stop_source stop;
    const std::stop_callback forward(StopToken(), [&] { stop.request_stop(); });
    std::optional<absl::Status> left;
    const auto leave = [&](absl::Status why) {
      left = std::move(why);
      stop.request_stop();
    };
    entrants[seat_] = {.label = "person",
                       .make = [&](const Seating&) { return SeatPerson(context.output(), leave); }};

    MatchReport report;
    for (const Entrant& entrant : entrants) report.labels.push_back(entrant.label);
    absl::Status played =
        client->Play(match_, entrants,
                     {.on_result = [&](const MatchResult& result) { report.result = result; },
                      .stop = stop.get_token()});
    if (left) return *left;
    if (!played.ok()) return played;
    context.output().Say(fmt::format("\n{}\nTo see it again: {} replay show {}\n",
                                     Outcome(report, seat_), context.program(), report.result.id));
    context.output().Print(report.ToJson(), "");
    if (report.result.end != MatchEnd::kAborted) return absl::OkStatus();
    return absl::AbortedError("the match was aborted");
  }

  GameChoice game_;
  std::string opponent_ = "random";
  int seat_ = 0;
  std::chrono::microseconds patience_ = ClientOptions().patience;
  MatchOptions match_;
};

}  // namespace

std::unique_ptr<Command> PlayCommand() { return std::make_unique<Play>(); }

}  // namespace odeon::cli
