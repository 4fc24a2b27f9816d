#pragma once

#include <csv.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace odeon::cli {

// Puts lines of CSV together into records, with libcsv. A quote within a cell that does not begin
// with one is text.
class CsvRecords {
 public:
  enum class Step {
    kWhole,      // cells() has the record.
    kOpen,       // A quoted cell goes on in the next line.
    kMisquoted,  // Such a cell has a stray quote. Nothing more can be read.
  };

  explicit CsvRecords(char delimiter);
  ~CsvRecords();
  CsvRecords(const CsvRecords&) = delete;
  CsvRecords& operator=(const CsvRecords&) = delete;

  // `line` ends with its only line feed, and has no carriage return.
  Step Add(std::string_view line);

  // They last until the next line is added. An empty line has none.
  std::span<const std::string_view> cells() const { return cells_; }
  // Of the lines of this record so far.
  size_t bytes() const { return bytes_; }

 private:
  csv_parser parser_{};
  bool whole_ = true;
  size_t bytes_ = 0;
  std::string text_;
  std::vector<size_t> ends_;
  std::vector<std::string_view> cells_;
};

}  // namespace odeon::cli
