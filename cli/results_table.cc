#include "odeon/cli/results_table.h"

#include <fmt/core.h>

#include "odeon/cli/match_report.h"
#include "odeon/cli/step_report.h"
#include "odeon/cli/tables/csv_writer.h"

namespace odeon::cli {

std::string CsvHeading(int seats) {
  std::string line =
      "id,created,game,version,settings,end,reason,steps,digest,fork_of,imported,world";
  for (int seat = 0; seat < seats; ++seat) line += fmt::format(",seat_{0},return_{0}", seat);
  return line + "\n";
}

std::string CsvRow(const v1::Match& match, int seats) {
  const MatchReport report = MatchReport::Of(match);
  const MatchResult& result = report.result;
  std::string line = fmt::format(
      "{},{},{},{},{},{},{},{},{},{},{},{}", match.id(), CreatedText(match), CsvText(match.game()),
      match.version(), CsvText(SettingsText(match)), NameOf(result.end), CsvText(result.reason),
      result.steps, result.digest, match.fork().match_id(), match.imported(), match.world());
  for (int seat = 0; seat < std::max(seats, match.seats_size()); ++seat) {
    line += seat < match.seats_size()
                ? fmt::format(",{},{}", CsvText(report.labels[seat]), result.returns.at(seat))
                : ",,";
  }
  return line + "\n";
}

}  // namespace odeon::cli
