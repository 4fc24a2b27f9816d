#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/real_number.h"
#include "odeon/cli/results/rating_warnings.h"
#include "odeon/cli/results/result_sums.h"
#include "odeon/cli/results/results_file.h"

namespace odeon::cli {
namespace {

// Group by group, and best first. Whoever is unbounded stands above the others or below them, by
// the share of the points.
void Sort(std::vector<RatedPlayer>& players) {
  std::ranges::sort(players, {}, [](const RatedPlayer& player) {
    const bool ahead = 2 * player.points > static_cast<double>(player.games);
    const double elo = player.rating.elo.value_or(ahead ? HUGE_VAL : -HUGE_VAL);
    return std::tuple(player.rating.group == 0, player.rating.group, -elo, -player.points,
                      std::string_view(player.name));
  });
}

Json JsonOf(const RatedPlayer& player) {
  return Json()
      .Add("name", player.name)
      .Add("games", player.games)
      .Add("points", player.points)
      .Add("elo", player.rating.elo.value_or(NAN))
      .Add("elo_95", player.rating.elo_95.value_or(NAN))
      .Add("buchholz", player.buchholz)
      .Add("sonneborn_berger", player.sonneborn_berger)
      .Add("group", player.rating.group);
}

std::string RatingsText(const std::vector<RatedPlayer>& players) {
  const bool grouped =
      std::ranges::any_of(players, [](const RatedPlayer& each) { return each.rating.group > 1; });
  Table table = {{"Name", "Elo", "95%", "Points", "Games", "Buchholz", "Sonneborn-Berger"}};
  if (grouped) table.back().emplace_back("Group");
  for (const RatedPlayer& player : players) {
    const ratings::Rating& rating = player.rating;
    const char* const no_elo = rating.group == 0 ? "-" : "unbounded";
    table.push_back({player.name, rating.elo ? fmt::format("{:+.1f}", *rating.elo) : no_elo,
                     rating.elo_95 ? fmt::format("±{:.1f}", *rating.elo_95) : "-",
                     fmt::format("{}", player.points), std::to_string(player.games),
                     fmt::format("{}", player.buchholz),
                     fmt::format("{}", player.sonneborn_berger)});
    if (grouped) table.back().push_back(rating.group == 0 ? "-" : std::to_string(rating.group));
  }
  return Aligned(table);
}

class Rate final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "FILE",
               .help = "PGN, or CSV with the columns white, black and result.",
               .read = Text(file_),
               .required = true});
    usage.Add({.name = "--prior",
               .value = "DRAWS",
               .help = "Each player's made-up draws, which keep ratings finite. 1 unless given.",
               .read = RealNumber(prior_, "0, or a number from 0.001 to 1000", [](double draws) {
                 return draws == 0 || (draws >= 0.001 && draws <= 1000);
               })});
    usage.Add({.name = "--paired",
               .help = "The games were played in pairs, with the colours swapped.",
               .read = Switch(paired_)});
    usage.details =
        "Ratings are Bradley-Terry, with a mean of 0, and a draw is half a win. --prior 0 is\n"
        "plain maximum likelihood.";
    usage.examples = {"rate results.csv", "rate engines.pgn --paired --prior 0 --json"};
  }

  absl::Status Run(Context& context) override {
    Output& output = context.output();
    ResultSums sums(paired_);
    const auto notes = ReadResults(file_, [&](const ListedGame& game) { sums.Add(game); });
    if (!notes.ok()) return notes.status();
    for (const std::string& note : *notes) output.Note(note);
    if (sums.unpaired() > 0) {
      output.Note(fmt::format("{}: {} in no pair, and rated singly", file_,
                              Counted(sums.unpaired(), "game is", "games are")));
    }
    std::vector<RatedPlayer> players = std::move(sums).Rate(prior_);
    if (players.empty()) {
      output.Note(file_ + ": there are no games to rate");
      return absl::OkStatus();
    }
    for (const std::string& warning : RatingWarnings(players)) output.Note(warning);
    Sort(players);
    if (output.json()) {
      for (const RatedPlayer& player : players) output.Print(JsonOf(player), "");
    } else {
      output.Say(RatingsText(players));
    }
    return absl::OkStatus();
  }

 private:
  std::string file_;
  double prior_ = ratings::kDefaultPrior;
  bool paired_ = false;
};

}  // namespace

std::unique_ptr<Command> RateCommand() { return std::make_unique<Rate>(); }

}  // namespace odeon::cli
