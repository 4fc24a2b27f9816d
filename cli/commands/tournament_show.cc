#include "odeon/cli/command.h"
#include "odeon/cli/listing.h"
#include "odeon/cli/tournaments/cross_table.h"
#include "odeon/cli/tournaments/standings.h"

namespace odeon::cli {
namespace {

// A cross table of more would not fit in a terminal.
constexpr int kMostCrossedUnasked = 12;

class TournamentShow final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(TournamentArgument(name_));
    usage.Add({.name = "--cross",
               .help = "Gives the cross table also for over 12 entrants, and in JSON.",
               .read = Switch(cross_)});
    usage.examples = {"tournament show cup", "tournament show cup --cross --json"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    const absl::StatusOr<v1::Tournament> tournament = FetchTournament(*remote, name_);
    if (!tournament.ok()) return tournament.status();
    Output& output = context.output();
    if (!cross_ || !output.json()) PrintStandings(*tournament, output);
    const bool fits = !output.json() && tournament->games_done() > 0 &&
                      tournament->standings_size() <= kMostCrossedUnasked;
    if (!cross_ && !fits) return absl::OkStatus();

    const absl::StatusOr<CrossTable> table = CrossTable::Fetch(*remote, *tournament);
    if (!table.ok()) return table.status();
    if (!output.json()) output.Say("\n" + table->Text());
    for (int i = 0; output.json() && i < tournament->standings_size(); ++i) {
      output.Print(ToJson(tournament->standings(i), *tournament).Add("against", table->Against(i)),
                   "");
    }
    return absl::OkStatus();
  }

 private:
  std::string name_;
  bool cross_ = false;
};

class TournamentList final : public Command {
 public:
  void Declare(Usage& usage) override { usage.examples = {"tournament list"}; }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    Listing listing(context.output(), {"NAME", "GAME", "FORMAT", "STAGE", "ENTRANTS", "GAMES"});
    absl::Status listed = remote->ForEachPage(
        v1::ListTournamentsRequest(), [&](const v1::ListTournamentsResponse& page) {
          for (const v1::Tournament& each : page.tournaments()) {
            listing.Add(ToJson(each),
                        {each.name(), each.game(), WordFor(each.format()), WordFor(each.stage()),
                         Grouped(each.entrant_count()), GamesText(each)});
          }
          return absl::OkStatus();
        });
    listing.Flush();
    if (listed.ok()) listing.NoteIfEmpty("There is no tournament yet.");
    return listed;
  }
};

}  // namespace

std::unique_ptr<Command> TournamentShowCommand() { return std::make_unique<TournamentShow>(); }
std::unique_ptr<Command> TournamentListCommand() { return std::make_unique<TournamentList>(); }

}  // namespace odeon::cli
