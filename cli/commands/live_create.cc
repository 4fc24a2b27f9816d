#include <odeon/client.h>

#include <string>
#include <string_view>
#include <vector>

#include "odeon/cli/clock_flags.h"
#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/listing.h"

namespace odeon::cli {
namespace {

constexpr std::string_view kOpen = "-";
constexpr std::string_view kBot = "bot:";

SeatPlan SeatFor(const std::string& word) {
  if (word == kOpen) return {};
  if (word.starts_with(kBot) && word != kBot) return {.bot = word.substr(kBot.size())};
  return {.player = word};
}

class LiveCreate final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.Add(
        {.name = "PLAYER",
         .help = "One for each seat, - for an open one, or bot:BOT. All are open unless given.",
         .read = Texts(players_),
         .repeated = true});
    usage.Add({.name = "--count",
               .value = "N",
               .help = "The number of matches. 1 unless given.",
               .read = Number(matches_.count, 1, 16'384)});
    usage.Add(SeedFlag(matches_.seed, "Makes the deals repeatable, and known to whoever has it."));
    usage.Add(game_.SetFlag());
    usage.Add(game_.world.Flag());
    AddClockFlags(matches_, usage);
    usage.details =
        "An open seat is for whoever has its token, which is shown only now.\n"
        "The server itself plays a seat of bot:BOT.";
    usage.examples = {"live create connect_four alice bob --clock 10+0.1 --count 10",
                      "live create kuhn_poker alice - --move-time 5s",
                      "live create othello alice bot:mcts:2000"};
  }

  absl::Status Run(Context& context) override {
    if (absl::Status status = game_.OnServer(context, matches_); !status.ok()) return status;
    const absl::StatusOr<Client> client = context.Connect(std::chrono::seconds(0));
    if (!client.ok()) return client.status();
    std::vector<SeatPlan> seats;
    seats.reserve(players_.size());
    for (const std::string& player : players_) seats.push_back(SeatFor(player));
    const absl::StatusOr<std::vector<CreatedMatch>> created =
        client->CreateMatches(matches_, seats);
    if (!created.ok()) return AsUsageIfUnknown(created.status());

    Listing listing(context.output(), {"ID", "SEAT", "PLAYER OR TOKEN"});
    for (const CreatedMatch& match : *created) {
      if (context.output().json()) {
        listing.Add(Json().Add("id", match.id).Add("seat_tokens", match.seat_tokens), {});
        continue;
      }
      for (size_t seat = 0; seat < match.seat_tokens.size(); ++seat) {
        const std::string& token = match.seat_tokens[seat];
        listing.Add({}, {match.id, std::to_string(seat), token.empty() ? players_[seat] : token});
      }
    }
    listing.Flush();
    return absl::OkStatus();
  }

 private:
  GameChoice game_;
  std::vector<std::string> players_;
  MatchOptions matches_;
};

}  // namespace

std::unique_ptr<Command> LiveCreateCommand() { return std::make_unique<LiveCreate>(); }

}  // namespace odeon::cli
