#pragma once

// Reads CSV as spreadsheets save it: UTF-8 with or without a byte-order mark, any line ends,
// commas, semicolons or tabs, quoted fields, a "sep=" line, blank rows, and titles above the
// header.

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <istream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace odeon::cli {

struct TableColumn {
  // What the header may call it, with the name for messages first. Letter case, spaces and
  // punctuation do not count. Where several of them head a column, the earliest here is taken.
  std::vector<std::string> names;
  bool required = true;
};

struct TableRow {
  int64_t line = 0;  // Where it starts, from 1.
  // One for each column that was asked for, in that order, and empty where the file has none. They
  // have no space around them, and no longer the apostrophe with which CsvText marks text.
  std::span<const std::string_view> cells;
};

// Hands over every row below the header that is not blank; the cells last for that call. The header
// is the first row that has all the required columns, of which there must be one. Other columns are
// ignored. An error, and so one from `take`, is FailedPrecondition and starts with "`file`:LINE: ".
// It gives lines for the user on what it passed over: titles, the header again, and a heading
// that is nearly that of a missing column.
absl::StatusOr<std::vector<std::string>> ReadTable(
    std::istream& input, std::string_view file, std::span<const TableColumn> columns,
    const std::function<absl::Status(const TableRow&)>& take);

}  // namespace odeon::cli
