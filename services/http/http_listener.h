#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <memory>
#include <string>

#include "odeon/services/http/site.h"

namespace odeon {

struct HttpOptions {
  // To send a request, counted from the last response, and then to take the response. Also how long
  // a WebSocket may be silent.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  // Of a request's line and headers.
  int header_bytes = 8192;
  // Further ones wait in the system's queue. WebSockets do not count.
  int connections = 1024;
  // PEM text. With these it speaks TLS alone.
  std::string certificate_chain;
  std::string private_key;
};

// Serves a site over HTTP/1.1, on a thread of its own. Destroying it closes every connection and
// waits only for a page that is being made.
class HttpListener {
 public:
  // `host_port` is as in "127.0.0.1:8080" or "[::1]:8080". Port 0 picks a free one. An error's
  // message is one line for a user.
  static absl::StatusOr<std::unique_ptr<HttpListener>> Start(const std::string& host_port,
                                                             Site site,
                                                             const HttpOptions& options = {});

  virtual ~HttpListener() = default;

  // HOST:PORT, with the host as it was given and the port that was picked.
  virtual const std::string& address() const = 0;
};

}  // namespace odeon
