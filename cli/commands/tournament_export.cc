#include <absl/strings/ascii.h>

#include <filesystem>

#include "odeon/cli/command.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/pgn/pgn_game.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/tournaments/exports.h"
#include "odeon/cli/tournaments/standings.h"

namespace odeon::cli {
namespace {

class ExportOfTournament final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(TournamentArgument(name_));
    usage.Add({.name = "-o",
               .value = "FILE",
               .help = "Standard output unless given.",
               .read = Text(path_)});
    usage.Add({.name = "--output", .value = "FILE", .read = Text(path_)});
    usage.Add({.name = "--format",
               .value = "csv|json|pgn",
               .help = "One table, all of them, or the games of chess. By the ending unless given.",
               .read = OneOf(format_, {"csv", "json", "pgn"})});
    usage.Add({.name = "--table",
               .value = "standings|games|cross",
               .help = "For csv. The standings unless given.",
               .read = OneOf(table_, {"standings", "games", "cross"})});
    usage.examples = {"tournament export cup -o standings.csv",
                      "tournament export cup --table games -o games.csv",
                      "tournament export cup -o cup.pgn"};
  }

  absl::Status Run(Context& context) override {
    Output& output = context.output();
    if (format_.empty()) format_ = FormatByEnding(output);
    if (!table_.empty() && format_ != "csv") {
      return absl::InvalidArgumentError("--table is for --format csv");
    }
    const absl::StatusOr<Remote> remote = Remote::Connect(context);
    if (!remote.ok()) return remote.status();
    const absl::StatusOr<v1::Tournament> tournament = FetchTournament(*remote, name_);
    if (!tournament.ok()) return tournament.status();
    if (format_ == "pgn") {
      if (absl::Status fits = CheckFitsPgn(tournament->game()); !fits.ok()) return fits;
    }
    const auto file = Destination::Open(path_, 0666, output, format_ == "json");
    if (!file.ok()) return file.status();
    if (tournament->stage() != v1::STAGE_FINISHED) {
      output.Note(PrintableLine(name_) + " has not finished; these are the results so far.");
    }
    TournamentExport writer(*remote, *tournament, **file, output);
    absl::Status status = Write(writer);
    if (status.ok()) status = (*file)->Finish();
    if (!status.ok() || (*file)->is_standard_output()) return status;
    output.Print(Json().Add("name", name_).Add("bytes", (*file)->bytes()),
                 PrintableLine(name_) + " is in " + path_ + ", " +
                     Counted((*file)->bytes(), "byte", "bytes") + "\n");
    return absl::OkStatus();
  }

 private:
  std::string FormatByEnding(const Output& output) const {
    const std::string ending =
        absl::AsciiStrToLower(std::filesystem::path(path_).extension().string());
    if (ending == ".json" || ending == ".pgn") return ending.substr(1);
    return output.json() && (path_.empty() || path_ == "-") && table_.empty() ? "json" : "csv";
  }

  absl::Status Write(TournamentExport& writer) const {
    if (format_ == "json") return writer.AsJson();
    if (format_ == "pgn") return writer.AsPgn();
    if (table_ == "games") return writer.GamesAsCsv();
    return table_ == "cross" ? writer.CrossTableAsCsv() : writer.StandingsAsCsv();
  }

  std::string name_;
  std::string path_;
  std::string format_;
  std::string table_;
};

}  // namespace

std::unique_ptr<Command> TournamentExportCommand() {
  return std::make_unique<ExportOfTournament>();
}

}  // namespace odeon::cli
