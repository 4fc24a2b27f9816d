#include <fmt/core.h>
#include <odeon/client.h>

#include <algorithm>

#include "odeon/cli/command.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/tournaments/following.h"
#include "odeon/cli/tournaments/standings.h"
#include "odeon/cli/tournaments/tokens.h"
#include "odeon/cli/tournaments/tournament_file.h"

namespace odeon::cli {
namespace {

bool IsRemote(const v1::Entrant& entrant) { return !entrant.hosted() && !entrant.player().empty(); }

bool HasRemotePlayers(const v1::TournamentPlan& plan) {
  return std::ranges::any_of(plan.entrants(), IsRemote);
}

void TellWhereToConnect(Context& context) {
  const absl::StatusOr<ClientOptions> server = context.FindServer();
  if (!server.ok() || !context.flags().server.empty() || server->locate) return;
  context.output().Note(fmt::format(
      R"(Players reach the server at {} for this run only. For a fixed address, start "{} serve" first.)",
      server->server, context.program()));
}

class TournamentRun final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add({.name = "FILE",
               .help = "The tournament, in TOML.",
               .read = Text(path_),
               .required = true});
    usage.Add({.name = "--dry-run",
               .help = "Checks the file, and begins nothing.",
               .read = Switch(dry_run_)});
    usage.Add(PatienceFlag(patience_));
    usage.details = R"(Running the same file again goes on where it stands. A file at its smallest:

  name = "cup"
  game = "connect_four"
  format = "round_robin"   # or "swiss", "knockout", "gauntlet", "ladder"

  [[entrants]]
  name = "baseline"
  bot = "random"

  [[entrants]]
  name = "mine"
  command = ["python3", "bot.py"]   # with neither, it connects with a token)";
    usage.examples = {"tournament run cup.toml", "tournament run cup.toml --dry-run"};
  }

  absl::Status Run(Context& context) override {
    absl::StatusOr<TournamentSetup> setup = ReadTournamentFile(path_, context);
    if (!setup.ok()) return setup.status();
    if (absl::Status settled = setup->Settle(context); !settled.ok()) return settled;
    const v1::TournamentPlan& plan = setup->plan;
    Output& output = context.output();
    if (dry_run_) {
      Describe(plan, output);
      return absl::OkStatus();
    }
    if (absl::Status begun = Begin(context, *setup); !begun.ok()) return begun;
    v1::Tournament latest;
    absl::Status status = FollowTournament(context, *setup, patience_, latest);
    const bool left = WasInterrupted(status) && latest.stage() != v1::STAGE_FINISHED;
    if (!latest.name().empty() && (status.ok() || left)) PrintStandings(latest, output);
    if (left) output.Note(fmt::format("Run {} again to go on.", path_));
    return status;
  }

 private:
  void Describe(const v1::TournamentPlan& plan, Output& output) const {
    std::vector<std::string> names;
    std::vector<std::string> remote;
    for (const v1::Entrant& entrant : plan.entrants()) {
      names.push_back(entrant.name());
      if (IsRemote(entrant)) remote.push_back(entrant.name());
    }
    std::string text =
        fmt::format("{} has no mistake: {}, {}, {}", path_, plan.game(), WordFor(plan.format()),
                    Counted(names.size(), "entrant", "entrants"));
    if (!plan.openings().empty())
      text += ", " + Counted(plan.openings_size(), "opening", "openings");
    output.Print(Json()
                     .Add("name", plan.name())
                     .Add("game", plan.game())
                     .Add("format", WordFor(plan.format()))
                     .Add("entrants", names)
                     .Add("remote", remote)
                     .Add("openings", plan.openings_size()),
                 text + "\n" + (names.empty() ? "" : Wrapped("Entrants:", names)) +
                     (remote.empty() ? "" : Wrapped("Remote:", remote)));
  }

  static absl::Status Begin(Context& context, TournamentSetup& setup) {
    const v1::TournamentPlan& plan = setup.plan;
    if (HasRemotePlayers(plan)) {
      const absl::StatusOr<Remote> remote = Remote::Connect(context);
      if (!remote.ok()) return remote.status();
      absl::Status handed = HandOutTokens(*remote, plan, setup.tokens, context.output());
      if (!handed.ok()) return handed;
    }
    const absl::StatusOr<v1::CreateTournamentResponse> created = setup.Create(context);
    if (!created.ok()) return created.status();
    const bool finished = created->tournament().stage() == v1::STAGE_FINISHED;
    if (created->existed()) {
      context.output().Note(
          finished ? fmt::format(R"({} has been played already. To play it anew, give it another )"
                                 R"(name, or use "{} tournament delete" first.)",
                                 plan.name(), context.program())
                   : fmt::format("Attached to {}, which was begun before.", plan.name()));
    }
    if (!finished &&
        (HasRemotePlayers(plan) || plan.open() || plan.format() == v1::FORMAT_LADDER)) {
      TellWhereToConnect(context);
    }
    return absl::OkStatus();
  }

  std::string path_;
  bool dry_run_ = false;
  std::chrono::microseconds patience_ = ClientOptions().patience;
};

}  // namespace

std::unique_ptr<Command> TournamentRunCommand() { return std::make_unique<TournamentRun>(); }

}  // namespace odeon::cli
