#include <fmt/core.h>
#include <odeon/client.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>
#include <thread>

#include "odeon/cli/bot_choice.h"
#include "odeon/cli/clock_flags.h"
#include "odeon/cli/command.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/sprt_report.h"
#include "odeon/cli/tournaments/clocks.h"
#include "odeon/cli/tournaments/following.h"
#include "odeon/cli/tournaments/lineup.h"
#include "odeon/cli/tournaments/standings.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;

// A word that begins as a bot does is one, and so is a slip for one: a command has a path or a
// space.
bool IsBot(const std::string& word) {
  std::vector<std::string> names = BotNames();
  names.emplace_back("uci");
  const std::string name = word.substr(0, word.find_first_of(":,"));
  return std::ranges::find(names, name) != names.end() ||
         name.find_first_of("/ ") == std::string::npos;
}

v1::SequentialTest MessageOf(const ratings::Sprt& test) {
  v1::SequentialTest message;
  message.set_elo0(test.elo0);
  message.set_elo1(test.elo1);
  message.set_alpha(test.alpha);
  message.set_beta(test.beta);
  if (test.model == ratings::EloModel::kNormalized) message.set_model(v1::ELO_MODEL_NORMALIZED);
  if (test.model == ratings::EloModel::kBayesian) message.set_model(v1::ELO_MODEL_BAYESIAN);
  message.set_trinomial(test.model == ratings::EloModel::kBayesian);
  return message;
}

// A duel is a tournament of two with a sequential test, which ends with this command.
class Duel final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(setup_.game.Argument());
    usage.Add({.name = "NEW",
               .help = BotChoices() + "; or a command, in quotes.",
               .read = Utf8(Text(sides_[0])),
               .required = true});
    usage.Add({.name = "OLD",
               .help = "What it is to beat.",
               .read = Utf8(Text(sides_[1])),
               .required = true});
    AddSprtFlags(usage, test_, /*bounds_required=*/false);
    usage.Add({.name = "--max-games",
               .value = "N",
               .help = "Stops here, though the test is not decided.",
               .read = Number(max_games_, 2, 4'000'000)});
    usage.Add({.name = "--openings",
               .value = "FILE",
               .help = "Move lists, EPD or PGN. Each is played from both sides.",
               .read = Text(setup_.book)});
    usage.Add(setup_.game.SetFlag());
    usage.Add(setup_.game.world.Flag());
    usage.Add(SeedFlag(matches_.seed, "Makes the deals and the bots repeatable on this server."));
    usage.Add(
        {.name = "--concurrency",
         .value = "N",
         .help = "The most games at once. Unless given: 1 with a command, one a core with uci.",
         .read = Number(concurrency_, 1, 16'384)});
    AddClockFlags(matches_, usage);
    std::erase_if(usage.parameters, [](const Parameter& each) { return each.name == "--keep"; });
    usage.Add({.name = "--no-sandbox",
               .help = "Runs commands and engines without one.",
               .read = Switch(no_sandbox_)});
    usage.Add(PatienceFlag(patience_));
    usage.details =
        "Plays pairs of games until a sequential test finds whether NEW leads by --elo1 (H1) or "
        "by\n"
        "no more than --elo0 (H0).";
    usage.examples = {"duel connect_four mcts:200 mcts:100",
                      "duel chess uci:./new uci:./old --clock 10+0.1 --openings book.epd",
                      R"(duel othello "python3 bot.py" random --elo0 0 --elo1 50)"};
  }

  absl::Status Run(Context& context) override {
    if (absl::Status planned = Plan(); !planned.ok()) return planned;
    if (absl::Status cleared = ClearTheWay(context); !cleared.ok()) return cleared;
    if (absl::Status settled = setup_.Settle(context); !settled.ok()) return settled;
    if (absl::Status made = MakeFolderForLogs(); !made.ok()) return made;
    v1::Tournament latest;
    absl::Status status = setup_.Create(context).status();
    if (status.ok()) status = FollowTournament(context, setup_, patience_, latest);
    if (!status.ok()) Stop(context);
    if (status.ok() || WasInterrupted(status)) status.Update(Report(latest, context.output()));
    // Logs are kept only where they may explain something.
    const auto is_clean = [](const v1::Placing& each) {
      return each.forfeits() == 0 && !HasLeft(each);
    };
    std::error_code ignored;
    if (std::ranges::all_of(latest.standings(), is_clean)) fs::remove_all(setup_.logs, ignored);
    return status;
  }

 private:
  absl::Status Plan() {
    v1::TournamentPlan& plan = setup_.plan;
    *plan.mutable_sprt() = MessageOf(test_);
    if (absl::Status sound = test_.Check(plan.sprt().trinomial() ? 3 : 5); !sound.ok()) {
      return sound;
    }
    // Deals follow from the name too, so a seed must always give the same one.
    plan.set_name(matches_.seed ? fmt::format("duel-seed-{}", *matches_.seed)
                                : fmt::format("duel-{:08x}", std::random_device()()));
    if (matches_.seed) plan.set_seed(*matches_.seed);
    plan.set_max_games(max_games_);
    plan.set_concurrency(concurrency_);
    if (matches_.clock) *plan.mutable_clock() = TournamentClock(*matches_.clock);
    if (matches_.watch_delay.count() > 0) {
      *plan.mutable_watch_delay() = DurationOf(matches_.watch_delay);
    }
    setup_.book_options.seed = matches_.seed.value_or(std::random_device()());
    setup_.stable.sandbox = !no_sandbox_;
    absl::Status status = AddSide("new", sides_[0]);
    status.Update(AddSide("old", sides_[1]));
    return status;
  }

  absl::Status AddSide(const std::string& name, const std::string& word) {
    EntrantEntry entry;
    entry.entrant.set_name(name);
    entry.entrant.set_concurrency(concurrency_);
    if (IsBot(word)) {
      entry.entrant.set_bot(word);
      if (concurrency_ == 0 && word.starts_with("uci")) {
        entry.entrant.set_concurrency(std::max(1U, std::thread::hardware_concurrency()));
      }
    } else {
      absl::StatusOr<std::vector<std::string>> words = SplitCommand(word);
      if (!words.ok()) return words.status();
      if (words->empty()) return absl::InvalidArgumentError("a command must not be blank");
      entry.command.words = *std::move(words);
    }
    AddEntrant(setup_, std::move(entry));
    return absl::OkStatus();
  }

  // An earlier duel with this seed may have had other programs, so its result must not be reused.
  absl::Status ClearTheWay(Context& context) const {
    if (!matches_.seed) return absl::OkStatus();
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    const std::string& name = setup_.plan.name();
    const absl::StatusOr<v1::Tournament> earlier = FetchTournament(*remote, name);
    if (absl::IsInvalidArgument(earlier.status())) return absl::OkStatus();
    if (!earlier.ok()) return earlier.status();
    if (earlier->stage() != v1::STAGE_FINISHED) {
      return absl::FailedPreconditionError(
          fmt::format(R"(a duel with this seed is under way; give another, or use "{} tournament )"
                      R"(stop {}")",
                      context.program(), name));
    }
    v1::DeleteTournamentRequest request;
    request.set_name(name);
    return remote->Call(request).status();
  }

  absl::Status MakeFolderForLogs() {
    if (setup_.commands.empty()) return absl::OkStatus();
    std::string path = fs::temp_directory_path() / "odeon-duel-XXXXXX";
    if (mkdtemp(path.data()) == nullptr) {
      return absl::FailedPreconditionError("cannot make " + path + ": " +
                                           std::generic_category().message(errno));
    }
    setup_.logs = path;
    return absl::OkStatus();
  }

  void Stop(Context& context) const {
    v1::ControlTournamentRequest request;
    request.set_name(setup_.plan.name());
    request.set_control(v1::CONTROL_STOP);
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (remote.ok()) remote->Uninterrupted(std::chrono::seconds(3)).Call(request).IgnoreError();
  }

  absl::Status Report(const v1::Tournament& duel, Output& output) const {
    for (const v1::Placing& side : duel.standings()) {
      const std::string& word = sides_[side.name() == "new" ? 0 : 1];
      if (HasLeft(side)) return absl::FailedPreconditionError(word + " has left the duel");
      if (side.forfeits() == 0) continue;
      output.Note(fmt::format("{} forfeited {}.", word, Counted(side.forfeits(), "game", "games")));
    }
    const std::vector<uint64_t> counts(duel.sprt().counts().begin(), duel.sprt().counts().end());
    if (!test_.Check(static_cast<int>(counts.size())).ok()) return absl::OkStatus();
    output.Print(SprtJson(test_, counts).Add("tournament", duel.name()),
                 fmt::format("{} against {}, kept as the tournament {}\n{}", sides_[0], sides_[1],
                             duel.name(), SprtText(test_, counts)));
    return absl::OkStatus();
  }

  TournamentSetup setup_;
  std::array<std::string, 2> sides_;
  ratings::Sprt test_{.elo0 = 0, .elo1 = 10};
  MatchOptions matches_;
  uint32_t max_games_ = 0;
  uint32_t concurrency_ = 0;
  bool no_sandbox_ = false;
  std::chrono::microseconds patience_ = ClientOptions().patience;
};

}  // namespace

std::unique_ptr<Command> DuelCommand() { return std::make_unique<Duel>(); }

}  // namespace odeon::cli
