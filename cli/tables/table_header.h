#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/cli/tables/table_reader.h"

namespace odeon::cli {

// Without the space around it, of which the kinds that do not break or do not show count too.
std::string_view Trimmed(std::string_view cell);

// A row, taken as a table's header.
struct TableHeader {
  static TableHeader Of(std::span<const std::string_view> cells,
                        std::span<const TableColumn> columns);

  // Whether a later row says the same.
  bool IsRepeatedBy(std::span<const std::string_view> cells) const;

  std::vector<std::optional<size_t>> places;  // Of each column that was asked for.
  std::vector<std::string> headings;          // Of all its cells, as they are compared.
  size_t found = 0;
  std::vector<std::string> missing;  // The required columns that it lacks.
  std::string doubled;               // A column that it has twice, if any.
};

}  // namespace odeon::cli
