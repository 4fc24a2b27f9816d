#include "odeon/cli/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace odeon::cli {

void Json::AppendReal(double number) {
  members_ += std::isfinite(number) ? fmt::format("{}", number) : "null";
}

void Json::AppendText(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) {
    members_.append("\"").append(text).append("\"");
    return;
  }
  members_ += nlohmann::json(text).dump(/*indent=*/-1, /*indent_char=*/' ', /*ensure_ascii=*/true,
                                        nlohmann::json::error_handler_t::replace);
}

}  // namespace odeon::cli
