#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace odeon {

struct HttpPage {
  std::string content_type;
  std::string body;
};

struct HttpLimits {
  // To send a request, counted from the last response, and then to take the response.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  // Of a request's line and headers.
  int header_bytes = 8192;
  // Further ones wait in the system's queue.
  int connections = 256;
};

// Answers GET and HEAD over HTTP/1.1, on a thread of its own. Destroying it closes every connection
// and waits only for a page that is being made.
class HttpListener {
 public:
  // By path, as in "/metrics"; a query is ignored. They are called on the listener's thread, one at
  // a time. One that throws gives status 500.
  using Pages = std::map<std::string, std::function<HttpPage()>>;

  // `host_port` is as in "127.0.0.1:8080" or "[::1]:8080". Port 0 picks a free one. An error's
  // message is one line for a user.
  static absl::StatusOr<std::unique_ptr<HttpListener>> Start(const std::string& host_port,
                                                             Pages pages,
                                                             const HttpLimits& limits = {});

  virtual ~HttpListener() = default;

  // HOST:PORT, with the host as it was given and the port that was picked.
  virtual const std::string& address() const = 0;
};

}  // namespace odeon
