#pragma once

#include <absl/status/status.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace odeon::harness {

// Whatever in the harness waits longer than this throws, which fails the test.
inline constexpr std::chrono::seconds kPatience{30};

// One gRPC call of any shape, in bytes. It reads only when asked to, or while a write is held up.
// Destroying it cancels it.
class Call {
 public:
  virtual ~Call() = default;

  // Does nothing once the call has ended.
  virtual void Write(std::string_view frame) = 0;
  virtual void CloseWrites() = 0;
  // Nothing once the server has ended the call.
  virtual std::optional<std::string> Read() = 0;
  // Whether Read would return at once.
  virtual bool CanRead() = 0;
  // Call it after Read has returned nothing.
  virtual absl::Status Finish() = 0;
};

// A connection of its own, with gRPC's default limits.
class Channel {
 public:
  // With a certificate to trust, it uses TLS.
  static std::shared_ptr<Channel> To(const std::string& address, const std::string& trusted = "");

  virtual ~Channel() = default;

  // `method` is as in "/odeon.v1.GameRunner/Play". `authorization` is that header, or empty.
  virtual std::unique_ptr<Call> Open(const std::string& method,
                                     const std::string& authorization) = 0;
};

}  // namespace odeon::harness
