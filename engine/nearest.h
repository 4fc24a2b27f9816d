#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace odeon {

// Someone's text for use in a message: in quotes, on one line, as valid UTF-8, and cut short.
std::string Quoted(std::string_view text);

// Those of `known`, at most three, that `name` is most likely a slip for.
std::vector<std::string> Nearest(std::string_view name, std::span<const std::string> known);

// `unknown game "conect4"; did you mean "connect_four"?`, or with nothing near, what is known.
std::string UnknownName(std::string_view what, std::string_view name,
                        std::span<const std::string> known);

}  // namespace odeon
