#include "odeon/cli/layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "odeon/cli/printable.h"

namespace odeon::cli {

std::string Aligned(const Table& table, int indent) {
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], PrintableLine(row[i]).size());
    }
  }
  std::string text;
  for (const std::vector<std::string>& row : table) {
    std::string line(indent, ' ');
    for (size_t i = 0; i < row.size(); ++i) {
      line += fmt::format("{:{}}", PrintableLine(row[i]), widths[i] + 2);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string Wrapped(std::string_view lead, std::span<const std::string> items) {
  constexpr size_t kColumns = 80;
  std::string text;
  std::string line(lead);
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string item = " " + PrintableLine(items[i]) + (i + 1 < items.size() ? "," : "");
    if (i > 0 && line.size() + item.size() >= kColumns) {
      text += line + "\n";
      line.assign(lead.size(), ' ');
    }
    line += item;
  }
  return text + line + "\n";
}

std::string Counted(uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", Grouped(count), count == 1 ? one : many);
}

std::string Grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

}  // namespace odeon::cli
