#pragma once

// Writes CSV with commas.

#include <span>
#include <string>
#include <string_view>

namespace odeon::cli {

// The cell for someone's text, quoted where need be. What a spreadsheet would run as a formula gets
// the apostrophe that marks text, which ReadTable takes off again.
std::string CsvText(std::string_view text);

// Cells, each from CsvText or a number, with commas between and a line feed after.
std::string CsvLine(std::span<const std::string> cells);

// Whether CsvText puts an apostrophe before this.
bool NeedsTextMark(std::string_view text);

}  // namespace odeon::cli
