#pragma once

#include <string>
#include <string_view>

namespace odeon::cli {

// Text that a terminal only shows. Control characters other than the line feed, marks that reorder
// text, and bytes that are not UTF-8 are spelled out, as in "\x1b".
std::string Printable(std::string_view text);

// The same, with line feeds spelled out too.
std::string PrintableLine(std::string_view text);

}  // namespace odeon::cli
