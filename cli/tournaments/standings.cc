#include "odeon/cli/tournaments/standings.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <cmath>

#include "odeon/cli/layout.h"
#include "odeon/cli/printable.h"

namespace odeon::cli {
namespace {

using v1::Placing;

std::string Word(const std::string& name, std::string_view prefix) {
  // A newer server may have values that have no name here.
  return name.empty() ? "unknown" : absl::AsciiStrToLower(name.substr(prefix.size()));
}

// JSON has null for it.
double OrNull(bool present, double value) { return present ? value : std::nan(""); }

std::string DecisionText(v1::Decision decision) {
  if (decision == v1::DECISION_UNSPECIFIED) return "continue";
  return decision == v1::DECISION_H0 ? "H0" : "H1";
}

Json TestJson(const v1::TestProgress& test) {
  return Json()
      .Add("counts", test.counts())
      .Add("llr", test.llr())
      .Add("lower", test.lower())
      .Add("upper", test.upper())
      .Add("decision", DecisionText(test.decision()))
      .Add("elo", OrNull(test.has_elo(), test.elo()))
      .Add("elo_95", OrNull(test.has_elo_95(), test.elo_95()));
}

std::string StatusText(const Placing& placing, v1::Stage stage) {
  if (HasLeft(placing)) return WordFor(placing.status());
  if (stage == v1::STAGE_FINISHED) return "";
  if (placing.status() == v1::ENTRANT_STATUS_ENTERED) return "not checked in";
  return placing.connected() ? "" : "not connected";
}

struct Column {
  std::string heading;
  std::function<std::string(const Placing&)> cell;
  bool shown = true;
  bool is_number = true;
};

// Those that have nothing to say of this tournament are not shown.
std::vector<Column> ColumnsOf(const v1::Tournament& tournament) {
  const auto any = [&](const auto& holds) {
    return std::ranges::any_of(tournament.standings(), holds);
  };
  const auto count = [](uint32_t (Placing::*field)() const) {
    return [field](const Placing& each) { return Grouped(std::invoke(field, each)); };
  };
  const auto points = [](double (Placing::*field)() const) {
    return [field](const Placing& each) { return PointsText(std::invoke(field, each)); };
  };
  const auto status = [&](const Placing& each) { return StatusText(each, tournament.stage()); };
  const v1::Format format = tournament.format();
  const bool swiss = format == v1::FORMAT_SWISS;
  return {
      {"RANK", count(&Placing::rank)},
      {"NAME", &Placing::name, true, /*is_number=*/false},
      {"POINTS", points(&Placing::points)},
      {"GAMES", count(&Placing::games)},
      {"WON", count(&Placing::wins)},
      {"DRAWN", count(&Placing::draws)},
      {"LOST", count(&Placing::losses)},
      {"FORFEITS", count(&Placing::forfeits), any(&Placing::forfeits)},
      {"BYES", count(&Placing::byes), any(&Placing::byes)},
      {"BUCHHOLZ", points(&Placing::buchholz), swiss},
      {"S-B", points(&Placing::sonneborn_berger), swiss || format == v1::FORMAT_ROUND_ROBIN},
      {"ELO",
       [](const Placing& each) {
         return each.has_elo() ? std::to_string(std::lround(each.elo())) : "-";
       }},
      {"95%",
       [](const Placing& each) {
         return each.has_elo_95() ? fmt::format("{:.0f}", each.elo_95()) : "-";
       }},
      {"GROUP", [](const Placing& each) { return each.has_elo() ? Grouped(each.group()) : "-"; },
       any([](const Placing& each) { return each.has_elo() && each.group() > 1; })},
      {"", status, true, /*is_number=*/false}};
}

}  // namespace

Parameter TournamentArgument(std::string& name) {
  return {.name = "NAME",
          .help = R"(From "tournament list".)",
          .read = Utf8(Text(name)),
          .required = true};
}

absl::StatusOr<v1::Tournament> FetchTournament(const Remote& remote, const std::string& name) {
  v1::GetTournamentRequest request;
  request.set_name(name);
  absl::StatusOr<v1::GetTournamentResponse> response = remote.Call(request);
  if (!response.ok()) return AsUsageIfUnknown(response.status());
  return std::move(*response->mutable_tournament());
}

std::string WordFor(v1::Format format) { return Word(v1::Format_Name(format), "FORMAT_"); }
std::string WordFor(v1::Stage stage) { return Word(v1::Stage_Name(stage), "STAGE_"); }

std::string WordFor(v1::EntrantStatus status) {
  return Word(v1::EntrantStatus_Name(status), "ENTRANT_STATUS_");
}

std::string WordFor(v1::GameStatus status) {
  return Word(v1::GameStatus_Name(status), "GAME_STATUS_");
}

bool HasLeft(const Placing& placing) {
  return placing.status() == v1::ENTRANT_STATUS_WITHDRAWN ||
         placing.status() == v1::ENTRANT_STATUS_DISQUALIFIED;
}

std::string PointsText(double points) {
  std::string text = fmt::format("{:.3f}", points);
  text.resize(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string GamesText(const v1::Tournament& tournament) {
  const std::string done = Grouped(tournament.games_done());
  return tournament.games_planned() == 0 ? done
                                         : done + " of " + Grouped(tournament.games_planned());
}

std::string Headline(const v1::Tournament& tournament) {
  std::string line = fmt::format("{}: {}, {}, ", PrintableLine(tournament.name()),
                                 tournament.game(), WordFor(tournament.format()));
  if (tournament.stage() == v1::STAGE_CHECK_IN) return line + "waiting for entrants";
  if (tournament.stage() == v1::STAGE_FINISHED) {
    return line + "finished after " + Counted(tournament.games_done(), "game", "games");
  }
  if (tournament.stage() == v1::STAGE_PAUSED) line += "paused, ";
  if (tournament.rounds() > 1 && tournament.round() > 0) {
    line += fmt::format("round {} of {}, ", tournament.round(), tournament.rounds());
  }
  line += GamesText(tournament) + " games";
  if (tournament.games_live() > 0) line += ", " + Grouped(tournament.games_live()) + " under way";
  return line;
}

std::string TestLine(const v1::TestProgress& test) {
  std::string line = fmt::format("LLR {:.2f} ({:.2f}, {:.2f}), counts {}", test.llr(), test.lower(),
                                 test.upper(), fmt::join(test.counts(), " "));
  if (test.has_elo()) line += fmt::format(", Elo {:+.1f}", test.elo());
  if (test.has_elo() && test.has_elo_95()) line += fmt::format(" +/- {:.1f}", test.elo_95());
  if (test.decision() == v1::DECISION_UNSPECIFIED) return line;
  return line + ": " + DecisionText(test.decision()) + " is accepted";
}

std::string StandingsText(const v1::Tournament& tournament, int rows) {
  Table table(std::min(rows, tournament.standings_size()) + 1);
  for (const Column& column : ColumnsOf(tournament)) {
    if (!column.shown) continue;
    size_t width = 0;
    for (int i = 0; i < std::ssize(table); ++i) {
      table[i].push_back(i == 0 ? column.heading : column.cell(tournament.standings(i - 1)));
      width = std::max(width, table[i].back().size());
    }
    if (!column.is_number) continue;
    for (auto& row : table) row.back().insert(0, width - row.back().size(), ' ');
  }
  return Aligned(table);
}

Json ToJson(const v1::Tournament& tournament) {
  Json json;
  json.Add("name", tournament.name())
      .Add("game", tournament.game())
      .Add("format", WordFor(tournament.format()))
      .Add("stage", WordFor(tournament.stage()))
      .Add("created", google::protobuf::util::TimeUtil::ToString(tournament.create_time()))
      .Add("entrant_count", tournament.entrant_count())
      .Add("round", tournament.round())
      .Add("rounds", tournament.rounds())
      .Add("games_done", tournament.games_done())
      .Add("games_live", tournament.games_live())
      .Add("games_planned", tournament.games_planned())
      .Add("remark", tournament.remark());
  if (tournament.has_sprt()) json.Add("sprt", TestJson(tournament.sprt()));
  return json;
}

Json ToJson(const Placing& placing, const v1::Tournament& tournament) {
  Json json;
  json.Add("name", placing.name())
      .Add("rank", placing.rank())
      .Add("points", placing.points())
      .Add("games", placing.games())
      .Add("wins", placing.wins())
      .Add("draws", placing.draws())
      .Add("losses", placing.losses())
      .Add("forfeits", placing.forfeits())
      .Add("byes", placing.byes())
      .Add("buchholz", placing.buchholz())
      .Add("sonneborn_berger", placing.sonneborn_berger())
      .Add("elo", OrNull(placing.has_elo(), placing.elo()))
      .Add("elo_95", OrNull(placing.has_elo_95(), placing.elo_95()))
      .Add("group", placing.group())
      .Add("status", WordFor(placing.status()));
  if (tournament.has_sprt()) json.Add("sprt", TestJson(tournament.sprt()));
  return json;
}

void PrintStandings(const v1::Tournament& tournament, Output& output) {
  if (output.json()) {
    for (const Placing& each : tournament.standings()) output.Print(ToJson(each, tournament), "");
    return;
  }
  std::string text = Headline(tournament) + "\n";
  if (!tournament.remark().empty()) text += PrintableLine(tournament.remark()) + "\n";
  if (tournament.has_sprt()) text += TestLine(tournament.sprt()) + "\n";
  output.Say(text + "\n" + StandingsText(tournament, tournament.standings_size()));
}

}  // namespace odeon::cli
