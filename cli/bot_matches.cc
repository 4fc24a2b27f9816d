#include "odeon/cli/bot_matches.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <thread>

#include "odeon/cli/bot_choice.h"
#include "odeon/cli/clock_flags.h"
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
class RunResults {
 public:
  RunResults(Output& output, std::vector<std::string> labels, const MatchOptions& matches)
      : output_(output),
        lists_each_(output.json() || matches.count <= kMaxRows),
        listing_(output, MatchReport::Columns()),
        progress_(output, "matches", matches.count),
        scoreboard_(labels),
        report_{.labels = std::move(labels), .fork = matches.fork} {}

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

}  // namespace

void BotMatches::Declare(Usage& usage) {
  usage.Add({.name = "BOT",
             .help = fmt::format("One for each seat: {}.", BotChoices()),
             .read = Texts(bots_),
             .required = true,
             .repeated = true});
  usage.Add({.name = "--count",
             .value = "N",
             .help = "The number of matches. 1 unless given.",
             .read = Number(matches_.count, 1, kMaxCount)});
  usage.Add({.name = "--concurrency",
             .value = "N",
             .help = "The most under way at once. 256 unless given, or one a core if a bot thinks.",
             .read = Number(play_.concurrency, 1, kMaxConcurrency)});
  AddClockFlags(matches_, usage);
  usage.Add(PatienceFlag(patience_));
}

absl::Status BotMatches::Run(Context& context) {
  // Engines think, so with one of them a run has a match for each core.
  const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  const int at_once = std::min<uint64_t>(matches_.count, play_.concurrency.value_or(cores));
  std::vector<Entrant> entrants;
  for (const std::string& spec : bots_) {
    absl::StatusOr<Entrant> bot = ChooseBot(spec, context, at_once);
    if (!bot.ok()) return bot.status();
    entrants.push_back(*std::move(bot));
  }
  const absl::StatusOr<Client> client = context.Connect(patience_);
  if (!client.ok()) return client.status();

  RunResults results(context.output(), bots_, matches_);
  play_.on_result = [&](const MatchResult& result) { results.Add(result); };
  play_.stop = StopToken();
  absl::Status played = client->Play(matches_, entrants, play_);
  results.Finish();
  return played.ok() ? results.scoreboard().Aborts() : played;
}

}  // namespace odeon::cli
