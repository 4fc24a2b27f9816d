#include "odeon/cli/tournaments/cross_table.h"

#include <fmt/core.h>

#include "odeon/cli/layout.h"
#include "odeon/cli/tables/csv_writer.h"
#include "odeon/cli/tournaments/standings.h"

namespace odeon::cli {

absl::StatusOr<CrossTable> CrossTable::Fetch(const Remote& remote,
                                             const v1::Tournament& tournament) {
  v1::GetCrossTableRequest request;
  request.set_name(tournament.name());
  std::vector<v1::CrossRow> entered;
  absl::Status fetched = remote.ForEachPage(request, [&](const v1::GetCrossTableResponse& page) {
    entered.insert(entered.end(), page.rows().begin(), page.rows().end());
    return absl::OkStatus();
  });
  if (!fetched.ok()) return fetched;

  CrossTable table;
  std::map<std::string, size_t> places;
  const auto place_of = [&](const std::string& name) {
    const auto [found, is_new] = places.try_emplace(name, places.size());
    if (is_new) table.names_.push_back(name);
    return found->second;
  };
  for (const v1::Placing& placing : tournament.standings()) place_of(placing.name());
  // Some may have entered since.
  for (const v1::CrossRow& row : entered) place_of(row.name());
  table.rows_.resize(places.size());
  for (const v1::CrossRow& row : entered) {
    for (int i = 0; i < row.opponents_size(); ++i) {
      if (row.opponents(i) >= entered.size()) continue;
      const size_t opponent = place_of(entered[row.opponents(i)].name());
      table.rows_[place_of(row.name())][opponent] = {row.games(i), row.scores(i)};
    }
  }
  return table;
}

Json CrossTable::Against(int place) const {
  Json json;
  for (const auto& [opponent, met] : rows_[place]) {
    json.Add(names_[opponent], Json().Add("games", met.games).Add("score", met.score));
  }
  return json;
}

std::string CrossTable::Text() const {
  Table table = {{"", "SCORE/GAMES"}};
  for (size_t place = 0; place < names_.size(); ++place) {
    table[0].push_back(std::to_string(place + 1));
    std::vector<std::string> row(names_.size(), ".");
    row[place] = "x";
    for (const auto& [opponent, met] : rows_[place]) {
      row[opponent] = fmt::format("{}/{}", PointsText(met.score), met.games);
    }
    row.insert(row.begin(), {std::to_string(place + 1), names_[place]});
    table.push_back(std::move(row));
  }
  return Aligned(table);
}

// Scores alone, since a spreadsheet would take "1/2" for a date.
std::string CrossTable::Csv() const {
  std::vector<std::string> cells = {"name"};
  for (const std::string& name : names_) cells.push_back(CsvText(name));
  std::string text = CsvLine(cells);
  for (size_t place = 0; place < names_.size(); ++place) {
    cells.assign(names_.size() + 1, "");
    cells[0] = CsvText(names_[place]);
    for (const auto& [opponent, met] : rows_[place]) {
      cells[opponent + 1] = fmt::format("{}", met.score);
    }
    text += CsvLine(cells);
  }
  return text;
}

}  // namespace odeon::cli
