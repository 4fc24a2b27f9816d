#include "odeon/cli/results_table.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "odeon/cli/match_report.h"
#include "odeon/cli/step_report.h"

namespace odeon::cli {
namespace {

// Someone's text. A spreadsheet runs what begins as a formula does, even within quotes, so that
// gets the apostrophe that marks text.
std::string Text(const std::string& text) {
  const absl::string_view start = absl::StripLeadingAsciiWhitespace(text);
  const bool runs = start.size() < text.size() || start.find_first_of("=+-@") == 0;
  std::string cell = (runs ? "'" : "") + text;
  // Some spreadsheets split at semicolons or tabs too.
  if (cell.find_first_of("\",;\t\r\n") == std::string::npos) return cell;
  return '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"';
}

}  // namespace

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
      "{},{},{},{},{},{},{},{},{},{},{},{}", match.id(), CreatedText(match), Text(match.game()),
      match.version(), Text(SettingsText(match)), NameOf(result.end), Text(result.reason),
      result.steps, result.digest, match.fork().match_id(), match.imported(), match.world());
  for (int seat = 0; seat < std::max(seats, match.seats_size()); ++seat) {
    line += seat < match.seats_size()
                ? fmt::format(",{},{}", Text(report.labels[seat]), result.returns.at(seat))
                : ",,";
  }
  return line + "\n";
}

}  // namespace odeon::cli
