#pragma once

#include <functional>
#include <optional>
#include <string>

namespace odeon::cli {

// A line of standard input, cut to a little over `most_bytes`. Nothing at the end of the input, or
// once `cancelled`. Bytes are read one by one, so that what follows is left for the next program.
std::optional<std::string> ReadLine(size_t most_bytes, const std::function<bool()>& cancelled);

}  // namespace odeon::cli
