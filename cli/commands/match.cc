#include <fmt/format.h>
#include <odeon/client.h>

#include <map>
#include <vector>

#include "odeon/cli/clock_flags.h"
#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/listing.h"
#include "odeon/cli/match_report.h"
#include "odeon/cli/progress.h"
#include "odeon/cli/scoreboard.h"

namespace odeon::cli {
namespace {

constexpr int kMaxConcurrency = 100'000;
// People get only the totals of a longer run.
constexpr uint64_t kMaxRows = 20;

// Prints a run's results by index, so that a seed gives the same lines at any concurrency.
class Results {
 public:
  Results(Output& output, std::vector<std::string> labels, uint64_t count)
      : output_(output),
        lists_each_(output.json() || count <= kMaxRows),
        listing_(output, MatchReport::Columns()),
        progress_(output, "matches", count),
        scoreboard_(labels),
        report_{.labels = std::move(labels)} {}

  void Add(const MatchResult& result) {
    scoreboard_.Add(result);
    progress_.Update(scoreboard_.matches());
    if (!lists_each_) return;
    early_.emplace(result.index, result);
    for (; !early_.empty() && early_.begin()->first == next_index_; ++next_index_) ListFirst();
  }

  // Also for a run that was cut short.
  void Finish() {
    while (!early_.empty()) ListFirst();
    listing_.Flush();
    if (output_.json() || scoreboard_.matches() == 0) return;
    output_.Say((listing_.empty() ? "" : "\n") + scoreboard_.Text(progress_.seconds()));
  }

  const Scoreboard& scoreboard() const { return scoreboard_; }

 private:
  void ListFirst() {
    report_.result = std::move(early_.extract(early_.begin()).mapped());
    if (output_.json()) {
      output_.Print(report_.ToJson(), "");
    } else {
      listing_.Add({}, report_.ToRow());
    }
  }

  Output& output_;
  bool lists_each_;
  Listing listing_;
  Progress progress_;
  Scoreboard scoreboard_;
  MatchReport report_;
  std::map<uint64_t, MatchResult> early_;
  uint64_t next_index_ = 0;
};

class Match final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.Add({.name = "BOT",
               .help = fmt::format("One for each seat: {}.", fmt::join(BotNames(), ", ")),
               .read = Texts(bots_),
               .required = true,
               .repeated = true});
    usage.Add({.name = "--count",
               .value = "N",
               .help = "The number of matches. 1 unless given.",
               .read = Number(matches_.count, 1, kMaxCount)});
    usage.Add(
        {.name = "--concurrency",
         .value = "N",
         .help = fmt::format("The most under way at once. {} unless given.", play_.concurrency),
         .read = Number(play_.concurrency, 1, kMaxConcurrency)});
    usage.Add(SeedFlag(matches_.seed, "Makes the deals and the bots repeatable."));
    usage.Add(game_.SetFlag());
    AddClockFlags(matches_, usage);
    usage.Add(PatienceFlag(patience_));
    usage.details = "The number of bots sets the number of seats, where a game lets it vary.";
    usage.examples = {"match tic_tac_toe random first",
                      "match connect_four random random --count 1000 --seed 1 --json",
                      "match goofspiel random random first --set cards=6 --clock 10+0.1"};
  }

  absl::Status Run(Context& context) override {
    std::vector<Entrant> entrants;
    for (const std::string& spec : bots_) {
      absl::StatusOr<Entrant> bot = FindBot(spec);
      if (!bot.ok()) return bot.status();
      entrants.push_back(*std::move(bot));
    }
    const absl::StatusOr<Client> client = context.Connect(patience_);
    if (!client.ok()) return client.status();

    Results results(context.output(), bots_, matches_.count);
    matches_.game = game_.name;
    matches_.settings = game_.settings;
    play_.on_result = [&](const MatchResult& result) { results.Add(result); };
    play_.stop = StopToken();
    const absl::Status played = client->Play(matches_, entrants, play_);
    results.Finish();
    return played.ok() ? results.scoreboard().Aborts() : AsUsageIfUnknown(played);
  }

 private:
  GameChoice game_;
  std::vector<std::string> bots_;
  MatchOptions matches_;
  PlayOptions play_;
  std::chrono::microseconds patience_ = ClientOptions().patience;
};

}  // namespace

std::unique_ptr<Command> MatchCommand() { return std::make_unique<Match>(); }

}  // namespace odeon::cli
