#pragma once

// Lays text out for people.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace odeon::cli {

using Table = std::vector<std::vector<std::string>>;

// One line for each row, in columns. A cell cannot break its line.
std::string Aligned(const Table& table, int indent = 0);

// `lead` and then the items with commas between, in lines that fit a terminal.
std::string Wrapped(std::string_view lead, std::span<const std::string> items);

// "1,024 matches", or "1 match".
std::string Counted(uint64_t count, std::string_view one, std::string_view many);
// "1,024"
std::string Grouped(uint64_t number);

}  // namespace odeon::cli
