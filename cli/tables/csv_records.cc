#include "odeon/cli/tables/csv_records.h"

namespace odeon::cli {

CsvRecords::CsvRecords(char delimiter) {
  constexpr size_t kGrowthBytes = 16'384;
  csv_init(&parser_, 0);
  csv_set_delim(&parser_, delimiter);
  csv_set_blk_size(&parser_, kGrowthBytes);
}

CsvRecords::~CsvRecords() { csv_free(&parser_); }

CsvRecords::Step CsvRecords::Add(std::string_view line) {
  // Else a quote that was never closed would swallow the rows up to the next quoted cell.
  csv_set_opts(&parser_, whole_ ? CSV_REPALL_NL : CSV_REPALL_NL | CSV_STRICT);
  if (whole_) {
    whole_ = false;
    bytes_ = 0;
    text_.clear();
    ends_.clear();
    cells_.clear();
  }
  bytes_ += line.size();
  const auto on_cell = [](void* bytes, size_t size, void* self) {
    CsvRecords& records = *static_cast<CsvRecords*>(self);
    records.text_.append(static_cast<const char*>(bytes), size);
    records.ends_.push_back(records.text_.size());
  };
  const auto on_end = [](int /*byte*/, void* self) {
    static_cast<CsvRecords*>(self)->whole_ = true;
  };
  if (csv_parse(&parser_, line.data(), line.size(), on_cell, on_end, this) != line.size()) {
    return Step::kMisquoted;
  }
  if (!whole_) return Step::kOpen;
  size_t start = 0;
  for (const size_t end : ends_) {
    cells_.emplace_back(text_.data() + start, end - start);
    start = end;
  }
  return Step::kWhole;
}

}  // namespace odeon::cli
