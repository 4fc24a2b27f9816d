#include "odeon/cli/tournaments/exports.h"

#include <fmt/format.h>

#include "odeon/cli/layout.h"
#include "odeon/cli/pgn/pgn_game.h"
#include "odeon/cli/progress.h"
#include "odeon/cli/tables/csv_writer.h"
#include "odeon/cli/tournaments/cross_table.h"
#include "odeon/cli/tournaments/standings.h"

namespace odeon::cli {
namespace {

using Cells = std::vector<std::string>;

template <class Number>
std::string Cell(Number number) {
  return fmt::format("{}", number);
}

// Games for two have the columns that other programs and `rate` look for.
Cells GameHeading(int seats) {
  Cells cells = {"number", "round", "pair", "status"};
  for (const std::string what : {"entrant", "points", "return"}) {
    for (int seat = 0; seat < seats; ++seat) {
      const std::string colour = seat == 0 ? "white" : "black";
      cells.push_back(seats != 2          ? fmt::format("{}_{}", what, seat)
                      : what == "entrant" ? colour
                                          : fmt::format("{}_{}", colour, what));
    }
    if (seats == 2 && what == "entrant") cells.emplace_back("result");
  }
  cells.insert(cells.end(), {"forfeited_seats", "match_id"});
  return cells;
}

// An F marks what was not played, as chess federations do.
std::string ResultOf(const v1::TournamentGame& game) {
  if (game.points_size() != 2) return "*";
  if (game.forfeited_seats_size() == 2) return "0F-0F";
  const char* mark = game.status() == v1::GAME_STATUS_WALKOVER ? "F" : "";
  const bool forfeited = !game.forfeited_seats().empty();
  if (!forfeited && game.points(0) == game.points(1)) return "1/2-1/2";
  const bool white_won = forfeited ? game.forfeited_seats(0) == 1 : game.points(0) > game.points(1);
  return fmt::format("{0:d}{2}-{1:d}{2}", white_won, !white_won, mark);
}

Cells GameRow(const v1::TournamentGame& game) {
  const int seats = game.entrants_size();
  Cells cells = {Cell(game.number()), Cell(game.round()), Cell(game.pair()),
                 WordFor(game.status())};
  for (const std::string& name : game.entrants()) cells.push_back(CsvText(name));
  if (seats == 2) cells.push_back(ResultOf(game));
  for (const auto* numbers : {&game.points(), &game.returns()}) {
    for (int seat = 0; seat < seats; ++seat) {
      cells.push_back(seat < numbers->size() ? Cell(numbers->Get(seat)) : "");
    }
  }
  cells.push_back(fmt::format("{}", fmt::join(game.forfeited_seats(), " ")));
  cells.push_back(game.match_id());
  return cells;
}

Json GameJson(const v1::TournamentGame& game) {
  return Json()
      .Add("number", game.number())
      .Add("round", game.round())
      .Add("pair", game.pair())
      .Add("status", WordFor(game.status()))
      .Add("entrants", game.entrants())
      .Add("points", game.points())
      .Add("returns", game.returns())
      .Add("forfeited_seats", game.forfeited_seats())
      .Add("match_id", game.match_id());
}

absl::StatusOr<std::string> PgnOfGame(const Remote& remote, const v1::TournamentGame& game) {
  const ReplaySource source = [&](v1::GetReplayRequest request) {
    request.set_match_id(game.match_id());
    return remote.Call(request);
  };
  v1::GetReplayRequest start;
  start.set_step(0);
  absl::StatusOr<v1::GetReplayResponse> replay = source(start);
  if (!replay.ok()) return replay.status();
  // A seat then goes by its label, which is the entrant's name.
  for (v1::Seat& seat : *replay->mutable_match()->mutable_seats()) seat.clear_player();
  return PgnOf(replay->match(), source);
}

}  // namespace

absl::Status TournamentExport::ForEachGame(
    const std::function<absl::Status(const v1::TournamentGame&)>& visit) {
  v1::ListTournamentGamesRequest request;
  request.set_name(tournament_.name());
  Progress progress(output_, "games");
  uint64_t done = 0;
  return remote_.ForEachPage(request, [&](const v1::ListTournamentGamesResponse& page) {
    absl::Status status;
    for (int i = 0; i < page.games_size() && status.ok(); ++i) {
      status = visit(page.games(i));
      progress.Update(++done);
    }
    return status;
  });
}

absl::Status TournamentExport::StandingsAsCsv() {
  std::string text =
      "rank,name,points,games,wins,draws,losses,forfeits,byes,buchholz,sonneborn_berger,elo,elo_95,"
      "group,status\n";
  for (const v1::Placing& each : tournament_.standings()) {
    text += CsvLine(Cells{Cell(each.rank()), CsvText(each.name()), Cell(each.points()),
                          Cell(each.games()), Cell(each.wins()), Cell(each.draws()),
                          Cell(each.losses()), Cell(each.forfeits()), Cell(each.byes()),
                          Cell(each.buchholz()), Cell(each.sonneborn_berger()),
                          each.has_elo() ? fmt::format("{:.1f}", each.elo()) : "",
                          each.has_elo_95() ? fmt::format("{:.1f}", each.elo_95()) : "",
                          Cell(each.group()), WordFor(each.status())});
  }
  return file_.Write(text);
}

absl::Status TournamentExport::CrossTableAsCsv() {
  const absl::StatusOr<CrossTable> table = CrossTable::Fetch(remote_, tournament_);
  return table.ok() ? file_.Write(table->Csv()) : table.status();
}

absl::Status TournamentExport::GamesAsCsv() {
  bool headed = false;
  absl::Status status = ForEachGame([&](const v1::TournamentGame& game) {
    const std::string row = CsvLine(GameRow(game));
    return file_.Write(
        std::exchange(headed, true) ? row : CsvLine(GameHeading(game.entrants_size())) + row);
  });
  return status.ok() && !headed ? file_.Write(CsvLine(GameHeading(0))) : status;
}

absl::Status TournamentExport::AsJson() {
  const absl::StatusOr<CrossTable> table = CrossTable::Fetch(remote_, tournament_);
  if (!table.ok()) return table.status();
  std::vector<Json> standings;
  standings.reserve(tournament_.standings_size());
  for (int i = 0; i < tournament_.standings_size(); ++i) {
    standings.push_back(
        ToJson(tournament_.standings(i), tournament_).Add("against", table->Against(i)));
  }
  std::string start = ToJson(tournament_).Add("standings", standings).text();
  start.back() = ',';
  absl::Status status = file_.Write(start + R"("games":[)");
  const char* comma = "";
  if (status.ok()) {
    status = ForEachGame([&](const v1::TournamentGame& game) {
      return file_.Write(std::exchange(comma, ",") + GameJson(game).text());
    });
  }
  return status.ok() ? file_.Write("]}\n") : status;
}

absl::Status TournamentExport::AsPgn() {
  uint64_t unplayed = 0;
  uint64_t deleted = 0;
  absl::Status status = ForEachGame([&](const v1::TournamentGame& game) {
    if (game.status() != v1::GAME_STATUS_PLAYED) {
      ++unplayed;
      return absl::OkStatus();
    }
    const absl::StatusOr<std::string> text = PgnOfGame(remote_, game);
    if (!absl::IsNotFound(text.status())) return text.ok() ? file_.Write(*text) : text.status();
    ++deleted;
    return absl::OkStatus();
  });
  if (unplayed > 0) {
    output_.Note("Left out " + Counted(unplayed, "game that was", "games that were") +
                 " not played.");
  }
  if (deleted > 0) {
    output_.Note("Left out " + Counted(deleted, "game whose match is", "games whose matches are") +
                 " deleted.");
  }
  return status;
}

}  // namespace odeon::cli
