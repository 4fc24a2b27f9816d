#include "odeon/cli/tournaments/roster.h"

#include <fmt/core.h>

#include "odeon/cli/input_file.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/tables/table_reader.h"

namespace odeon::cli {
namespace {

constexpr int kMostEntrants = 2'000;

enum RosterColumn : uint8_t { kName, kBot, kCommand, kFolder };

void AddRow(TournamentSetup& setup, const TableRow& row, const BotParameters& shared) {
  const std::string path = NextEntrantPath(setup);
  EntrantEntry entry;
  entry.entrant.set_name(std::string(row.cells[kName]));
  entry.entrant.set_bot(std::string(row.cells[kBot]));
  // A rule or a fence under the table would be waited for as a remote player.
  if (row.cells[kName].find_first_not_of("-=_*`~ ") == std::string_view::npos) {
    setup.mistakes.Add(path, "this row has no name");
  }
  if (auto words = SplitCommand(row.cells[kCommand]); words.ok()) {
    entry.command.words = *std::move(words);
    entry.command.folder = row.cells[kFolder];
  } else {
    setup.mistakes.Add(path + ".command", std::string(words.status().message()));
  }
  AddEntrant(setup, std::move(entry), shared);
}

}  // namespace

void AddRoster(TournamentSetup& setup, const std::string& path, const BotParameters& shared,
               Output& output) {
  absl::StatusOr<std::ifstream> file = OpenFile(path);
  if (!file.ok()) {
    setup.mistakes.Add("roster", std::string(file.status().message()));
    return;
  }
  const std::vector<TableColumn> columns = {
      {{"name", "entrant", "team", "team name", "player", "participant", "student", "full name"}},
      {{"bot"}, /*required=*/false},
      {{"command"}, /*required=*/false},
      {{"folder", "directory"}, /*required=*/false}};
  const int before = setup.plan.entrants_size();
  const auto notes = ReadTable(*file, path, columns, [&](const TableRow& row) {
    if (setup.plan.entrants_size() >= kMostEntrants) {
      return absl::OutOfRangeError(
          fmt::format("a tournament has at most {} entrants", Grouped(kMostEntrants)));
    }
    setup.mistakes.Mark(NextEntrantPath(setup), {path, row.line});
    AddRow(setup, row, shared);
    return absl::OkStatus();
  });
  if (!notes.ok()) {
    setup.mistakes.AddPlaced(notes.status());
    return;
  }
  for (const std::string& note : *notes) output.Note(note);
  if (setup.plan.entrants_size() == before) {
    setup.mistakes.Add("roster", path + " has no row below its header");
  }
}

}  // namespace odeon::cli
