#include "odeon/cli/tables/table_header.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>

namespace odeon::cli {
namespace {

bool IsAscii(char byte) { return absl::ascii_isascii(byte); }
bool IsPlain(char byte) { return byte > ' ' && IsAscii(byte); }
bool CountsInHeading(char byte) { return absl::ascii_isalnum(byte) || !IsAscii(byte); }

std::string HeadingOf(std::string_view cell) {
  std::string heading;
  for (const char byte : Trimmed(cell)) {
    if (CountsInHeading(byte)) heading += absl::ascii_tolower(byte);
  }
  return heading;
}

// It is asked of every row, and most differ at the first byte.
bool HasHeading(std::string_view cell, std::string_view heading) {
  for (const char byte : Trimmed(cell)) {
    if (!CountsInHeading(byte)) continue;
    if (!heading.starts_with(absl::ascii_tolower(byte))) return false;
    heading.remove_prefix(1);
  }
  return heading.empty();
}

}  // namespace

std::string_view Trimmed(std::string_view cell) {
  static constexpr auto kSpaces = std::to_array<std::string_view>(
      {" ", "\t", "\n", "\u00a0", "\u200b", "\u202f", "\u3000", "\ufeff"});
  for (size_t former = 0; cell.size() != former && !cell.empty();) {
    if (IsPlain(cell.front()) && IsPlain(cell.back())) break;
    former = cell.size();
    for (const std::string_view space : kSpaces) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

TableHeader TableHeader::Of(std::span<const std::string_view> cells,
                            std::span<const TableColumn> columns) {
  TableHeader header;
  for (const std::string_view cell : cells) header.headings.push_back(HeadingOf(cell));
  for (const TableColumn& column : columns) {
    std::optional<size_t>& place = header.places.emplace_back();
    for (const std::string& name : column.names) {
      const std::string heading = HeadingOf(name);
      const auto found = std::ranges::find(header.headings, heading);
      if (found == header.headings.end()) continue;
      place = found - header.headings.begin();
      ++header.found;
      if (std::ranges::count(header.headings, heading) > 1) header.doubled = name;
      break;
    }
    if (!place && column.required) header.missing.push_back(column.names.front());
  }
  return header;
}

bool TableHeader::IsRepeatedBy(std::span<const std::string_view> cells) const {
  return std::ranges::all_of(places, [&](const std::optional<size_t>& place) {
    return !place || (*place < cells.size() && HasHeading(cells[*place], headings[*place]));
  });
}

}  // namespace odeon::cli
