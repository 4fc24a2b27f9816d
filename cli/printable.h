#pragma once

#include <string>
#include <string_view>

namespace odeon::cli {

// Text that a terminal only shows. Control characters other than the line feed, marks that reorder
// text, and bytes that are not UTF-8 are spelled out, as in "\x1b".
std::string Printable(std::string_view text);

// The same, with line feeds spelled out too.
std::string PrintableLine(std::string_view text);

// UTF-8 text in at most `bytes`, which is at least 3. It ends with "..." if it was cut.
std::string Shortened(std::string_view text, size_t bytes);

}  // namespace odeon::cli
