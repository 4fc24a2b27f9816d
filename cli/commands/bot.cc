#include <fmt/format.h>
#include <odeon/client.h>

#include <map>
#include <mutex>
#include <vector>

#include "odeon/cli/bot_choice.h"
#include "odeon/cli/command.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/match_report.h"

namespace odeon::cli {
namespace {

// Prints each match as it ends, with the seats that the bot had in it.
class OwnResults {
 public:
  explicit OwnResults(Output& output) : output_(output) {}

  // Safe on any thread.
  void Seat(const Seating& seating) {
    const std::scoped_lock lock(mutex_);
    Own& own = matches_[seating.match_id];
    own.seats.push_back(seating.seat);
    own.commitment = seating.seed_commitment;
  }

  void Add(const MatchResult& result) {
    std::unique_lock lock(mutex_);
    const auto known = matches_.extract(result.id);
    lock.unlock();
    const Own own = known ? known.mapped() : Own();
    const MatchReport report{.result = result};
    output_.Print(
        report.ToJson().Add("own_seats", own.seats).Add("commitment", own.commitment),
        fmt::format("{}  {}  seat {}  returns {}  {}\n", result.id, result.game,
                    fmt::join(own.seats, ", "), fmt::join(result.returns, " "), report.EndText()));
    output_.Flush();
  }

 private:
  struct Own {
    std::vector<int> seats;
    std::string commitment;
  };

  Output& output_;
  std::mutex mutex_;
  std::map<std::string, Own> matches_;
};

class Bot final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "BOT", .help = BotChoices() + ".", .read = Text(spec_), .required = true});
    usage.Add(PatienceFlag(patience_));
    usage.details =
        "With a player's token it plays until it is stopped. With a seat's, until that match ends.";
    usage.examples = {"bot random --token TOKEN",
                      "bot first --server example.org:50051 --token TOKEN --json"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Entrant> bot = ChooseBot(spec_, context);
    if (!bot.ok()) return bot.status();
    const std::string& token = context.flags().token;
    if (token.empty()) {
      return absl::InvalidArgumentError(
          R"(give --token: a player's from "player add", or a seat's from "live create")");
    }
    const absl::StatusOr<Client> client = context.Connect(patience_);
    if (!client.ok()) return client.status();

    OwnResults results(context.output());
    const ControllerFactory make = [&](const Seating& seating) {
      results.Seat(seating);
      return bot->make(seating);
    };
    const PlayOptions options{.on_result = [&](const MatchResult& result) { results.Add(result); },
                              .stop = StopToken()};
    if (const SeatClaim claim{token, make}; token.starts_with("seat_")) {
      return client->PlaySeats({&claim, 1}, options);
    }
    if (context.output().notes_go_to_terminal()) {
      context.output().Note("Playing whatever this player is given, until Ctrl-C.");
    }
    const absl::Status played = client->PlayGiven(make, options);
    return WasInterrupted(played) ? absl::OkStatus() : played;
  }

 private:
  std::string spec_;
  std::chrono::microseconds patience_ = std::chrono::days(365);
};

}  // namespace

std::unique_ptr<Command> BotCommand() { return std::make_unique<Bot>(); }

}  // namespace odeon::cli
