#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace odeon {

// Where a server listens.
struct Address {
  // Nothing unless `text` is HOST:PORT, with an IPv6 address in brackets.
  static std::optional<Address> Parse(const std::string& text);

  bool IsLoopback() const;
  // As 0.0.0.0 is: every address for a server, and this machine for a client.
  bool IsUnspecified() const;
  std::string text() const;

  std::string host;  // Without brackets.
  uint16_t port = 0;
};

}  // namespace odeon
