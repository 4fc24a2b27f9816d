#include "odeon/cli/tables/csv_writer.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

namespace odeon::cli {

// A spreadsheet runs what begins as a formula does, even within quotes. Text that already begins
// with such a mark gets another, so that reading can tell the two apart.
bool NeedsTextMark(std::string_view text) {
  const size_t start = text.find_first_not_of('\'');
  if (start == std::string_view::npos) return false;
  return absl::ascii_isspace(text[start]) || text.find_first_of("=+-@", start) == start;
}

std::string CsvText(std::string_view text) {
  std::string cell = NeedsTextMark(text) ? "'" : "";
  cell += text;
  // Some spreadsheets split at semicolons or tabs too.
  if (cell.find_first_of("\",;\t\r\n") == std::string::npos) return cell;
  return '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"';
}

std::string CsvLine(std::span<const std::string> cells) { return absl::StrJoin(cells, ",") + "\n"; }

}  // namespace odeon::cli
