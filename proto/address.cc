#include "odeon/proto/address.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <arpa/inet.h>

#include <algorithm>
#include <string_view>

namespace odeon {

std::optional<Address> Address::Parse(const std::string& text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string::npos || colon == 0) return std::nullopt;
  uint32_t port = 0;
  if (!absl::SimpleAtoi(text.substr(colon + 1), &port) || port > UINT16_MAX) return std::nullopt;
  const bool bracketed = text.front() == '[' && text[colon - 1] == ']';
  std::string host = bracketed ? text.substr(1, colon - 2) : text.substr(0, colon);
  const std::string_view marks = bracketed ? ":.%" : "-._";
  const auto fits = [&](char each) {
    return absl::ascii_isalnum(each) || marks.find(each) != std::string_view::npos;
  };
  if (!std::ranges::all_of(host, fits)) return std::nullopt;
  return Address{std::move(host), static_cast<uint16_t>(port)};
}

bool Address::IsLoopback() const {
  if (in_addr v4{}; inet_pton(AF_INET, host.c_str(), &v4) == 1) {
    return ntohl(v4.s_addr) >> 24U == IN_LOOPBACKNET;
  }
  if (in6_addr v6{}; inet_pton(AF_INET6, host.c_str(), &v6) == 1) return IN6_IS_ADDR_LOOPBACK(&v6);
  return absl::AsciiStrToLower(host) == "localhost";
}

bool Address::IsUnspecified() const { return host == "0.0.0.0" || host == "::"; }

std::string Address::text() const {
  return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" +
         std::to_string(port);
}

}  // namespace odeon
