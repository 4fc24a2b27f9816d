#include "odeon/cli/tables/table_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "odeon/cli/printable.h"
#include "odeon/cli/tables/csv_records.h"
#include "odeon/cli/tables/csv_writer.h"
#include "odeon/cli/tables/table_header.h"
#include "odeon/cli/text_lines.h"
#include "odeon/engine/nearest.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon::cli {
namespace {

using Step = CsvRecords::Step;
using TakeRow = std::function<absl::Status(const TableRow&)>;

// The header is looked for in so many lines that are not empty, or so many bytes.
constexpr size_t kMaxHeadLines = 100;
constexpr size_t kMaxHeadBytes = TextLines::kMaxLineBytes;
constexpr size_t kMaxNotes = 10;
constexpr std::string_view kDelimiters = ",;\t";
constexpr std::string_view kNotCsv =
    "this is not UTF-8 text, but perhaps UTF-16 or a workbook; save it as CSV UTF-8";

bool IsBlank(std::span<const std::string_view> cells) {
  return std::ranges::all_of(cells, [](std::string_view cell) { return Trimmed(cell).empty(); });
}

// Of a line, without the delimiters that pad it.
std::string_view ContentOf(std::string_view line) {
  const size_t start = line.find_first_not_of(",;\t\" \n");
  if (start == std::string_view::npos) return {};
  return Trimmed(line.substr(start, line.find_last_not_of(",;\t\" \n") + 1 - start));
}

// What a line such as "sep=;" declares.
std::optional<char> DeclaredDelimiter(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  if (!line.starts_with("sep=") && !line.starts_with("SEP=")) return std::nullopt;
  if (line[4] == '\n' || !ContentOf(line.substr(5)).empty()) return std::nullopt;
  return line[4];
}

class TableReading {
 public:
  TableReading(std::istream& input, std::string_view file, std::span<const TableColumn> columns)
      : lines_(input, kNotCsv), file_(file), columns_(columns), cells_(columns.size()) {}

  absl::StatusOr<std::vector<std::string>> Read(const TakeRow& take) {
    ReadHead();
    if (absl::Status status = FindHeader(); !status.ok()) return status;
    NoteNearHeadings();
    if (absl::Status status = ReadRows(take); !status.ok()) return status;
    if (passed_over_ > kMaxNotes) {
      notes_.push_back(
          fmt::format("{}: passed over {} more such lines", file_, passed_over_ - kMaxNotes));
    }
    return std::move(notes_);
  }

 private:
  // A way to read the header.
  struct Start {
    TableHeader header;
    char delimiter = ',';
    size_t line = 0;  // Its first, in `head_`.
    size_t end = 0;

    auto merit() const {
      return std::tuple(header.missing.empty(), header.found, header.headings.size());
    }
  };

  void ReadHead() {
    for (size_t bytes = 0, filled = 0; bytes < kMaxHeadBytes && filled < kMaxHeadLines;) {
      const std::string_view line = lines_.Next();
      if (line.empty()) return;
      head_.emplace_back(line);
      bytes += line.size();
      filled += ContentOf(line).empty() ? 0 : 1;
    }
    has_more_ = true;
  }

  // Each line is tried by itself, so a title need not be sound CSV.
  Start StartAt(size_t line, std::string_view delimiters) const {
    Start best;
    for (const char delimiter : delimiters) {
      CsvRecords records(delimiter);
      Step step = Step::kOpen;
      size_t end = line;
      while (step == Step::kOpen && end < head_.size()) step = records.Add(head_[end++]);
      Start start{TableHeader::Of(records.cells(), columns_), delimiter, line, end};
      if (best.end == 0 || start.merit() > best.merit()) best = std::move(start);
    }
    return best;
  }

  absl::Status FindHeader() {
    std::string delimiters(kDelimiters);
    std::optional<Start> nearest;
    for (size_t line = 0; line < head_.size(); ++line) {
      const std::string_view content = ContentOf(head_[line]);
      if (content.empty()) continue;
      if (const std::optional<char> declared = DeclaredDelimiter(head_[line])) {
        delimiters = *declared;
        continue;
      }
      start_ = StartAt(line, delimiters);
      if (start_.header.missing.empty()) {
        if (start_.header.doubled.empty()) return absl::OkStatus();
        return Error(line + 1, fmt::format("two columns are headed \"{}\"; rename one of them",
                                           start_.header.doubled));
      }
      if (!nearest || start_.header.found > nearest->header.found) nearest = start_;
      Note(line + 1, fmt::format("passed over \"{}\", which stands above the header",
                                 PrintableLine(Shortened(content, 60))));
    }
    if (!lines_.problem().empty()) return Error(lines_.number(), lines_.problem());
    return NoHeader(nearest);
  }

  absl::Status NoHeader(const std::optional<Start>& nearest) const {
    std::vector<std::string_view> required;
    for (const TableColumn& column : columns_) {
      if (column.required) required.emplace_back(column.names.front());
    }
    const std::string needs =
        fmt::format("a header with the column{} \"{}\"", required.size() == 1 ? "" : "s",
                    fmt::join(required, "\", \""));
    if (!nearest) return Error(1, "the file is empty; it needs " + needs);
    if (nearest->header.found == 0) {
      return Error(nearest->line + 1,
                   fmt::format("the table needs {}{}", needs,
                               required.size() == 1 ? "" : ", between commas, semicolons or tabs"));
    }
    return Error(nearest->line + 1, fmt::format("the column \"{}\" is missing; the table needs {}",
                                                nearest->header.missing.front(), needs));
  }

  // A slip in an optional column's heading would else change every row's meaning unseen.
  void NoteNearHeadings() {
    const TableHeader& header = start_.header;
    std::vector<std::string> absent;
    for (size_t column = 0; column < columns_.size(); ++column) {
      if (!header.places[column]) absent.push_back(columns_[column].names.front());
    }
    for (size_t place = 0; place < header.headings.size(); ++place) {
      if (std::ranges::count(header.places, place) > 0) continue;
      const std::vector<std::string> near = Nearest(header.headings[place], absent);
      if (near.empty()) continue;
      Note(start_.line + 1, fmt::format("passed over the column {}; did you mean {}?",
                                        Quoted(header.headings[place]), Quoted(near.front())));
    }
  }

  absl::Status ReadRows(const TakeRow& take) {
    CsvRecords records(start_.delimiter);
    Step step = Step::kWhole;
    int64_t first_line = 0;
    for (size_t done = start_.end; step != Step::kMisquoted; ++done) {
      std::string_view line;
      if (done < head_.size()) {
        line = head_[done];
      } else if (has_more_) {
        line = lines_.Next();
      }
      if (line.empty()) break;
      if (step == Step::kWhole) first_line = static_cast<int64_t>(done) + 1;
      step = records.Add(line);
      if (step == Step::kOpen && records.bytes() > TextLines::kMaxLineBytes) break;
      if (step != Step::kWhole) continue;
      if (const absl::Status status = Hand(first_line, records.cells(), take); !status.ok()) {
        return Error(first_line, std::string(status.message()));
      }
    }
    if (!lines_.problem().empty()) return Error(lines_.number(), lines_.problem());
    if (step == Step::kWhole) return absl::OkStatus();
    return Error(first_line,
                 "a cell begins with a quote and does not end with one; within quotes, write a "
                 "quote twice");
  }

  absl::Status Hand(int64_t line, std::span<const std::string_view> row, const TakeRow& take) {
    const TableHeader& header = start_.header;
    if (IsBlank(row)) return absl::OkStatus();
    if (header.IsRepeatedBy(row)) {
      Note(line, "passed over a repetition of the header");
      return absl::OkStatus();
    }
    if (row.size() > header.headings.size() && !IsBlank(row.subspan(header.headings.size()))) {
      return absl::FailedPreconditionError(fmt::format(
          "the row has {} cells and the header {}; put a cell that holds \"{}\" in quotes",
          row.size(), header.headings.size(), PrintableLine({&start_.delimiter, 1})));
    }
    const auto would_fit = [&](char other) {
      return std::ranges::count(row[0], other) + 1 == std::ssize(header.headings);
    };
    if (row.size() == 1 && header.headings.size() > 2 &&
        std::ranges::any_of(kDelimiters, would_fit)) {
      return absl::FailedPreconditionError(
          fmt::format("the row's cells are not parted by \"{}\", as the header's are",
                      PrintableLine({&start_.delimiter, 1})));
    }
    for (size_t column = 0; column < cells_.size(); ++column) {
      const std::optional<size_t>& place = header.places[column];
      std::string_view cell = place && *place < row.size() ? Trimmed(row[*place]) : "";
      if (cell.starts_with('\'') && NeedsTextMark(cell)) cell = Trimmed(cell.substr(1));
      if (!sdk::IsUtf8(cell)) {
        return absl::FailedPreconditionError(fmt::format(
            "\"{}\" is not UTF-8; save the file as CSV UTF-8", PrintableLine(cell.substr(0, 60))));
      }
      cells_[column] = cell;
    }
    return take({line, cells_});
  }

  void Note(int64_t line, std::string_view text) {
    if (++passed_over_ > kMaxNotes) return;
    notes_.push_back(fmt::format("{}:{}: {}", file_, line, text));
  }

  absl::Status Error(int64_t line, std::string_view problem) const {
    return absl::FailedPreconditionError(fmt::format("{}:{}: {}", file_, line, problem));
  }

  TextLines lines_;
  std::string_view file_;
  std::span<const TableColumn> columns_;
  std::vector<std::string> head_;
  bool has_more_ = false;  // `lines_` may go on after the head.
  Start start_;
  std::vector<std::string_view> cells_;
  size_t passed_over_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace

absl::StatusOr<std::vector<std::string>> ReadTable(std::istream& input, std::string_view file,
                                                   std::span<const TableColumn> columns,
                                                   const TakeRow& take) {
  return TableReading(input, file, columns).Read(take);
}

}  // namespace odeon::cli
