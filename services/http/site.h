#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/services/http/web_socket.h"

namespace odeon {

struct HttpPage {
  std::string content_type;
  std::string body;
  bool available = true;  // Else its status is 503.
};

// A part of the program, which never changes.
struct HttpFile {
  std::string_view path;
  std::string_view content_type;
  std::string_view tag;  // Follows from the bytes.
  std::string_view bytes;
  std::string_view gzipped;
};

// What a listener serves. Its functions are called on the listener's thread, one at a time.
struct Site {
  // For programs, under any host name. By path, as in "/metrics"; a query is ignored. One that
  // throws gives status 500.
  std::map<std::string, std::function<HttpPage()>> pages;

  // For browsers. The one at "/" also answers any other path at which a browser asks for HTML.
  std::span<const HttpFile> files;

  std::string socket_path;
  // `peer` is spelled as gRPC would. An error refuses the socket, with its message.
  std::function<absl::StatusOr<std::unique_ptr<Conversation>>(WebSocket&, const std::string& peer)>
      converse;

  // Besides its own, as in "https://example.org". Their pages may open the socket, and their hosts
  // are names of this server.
  std::vector<std::string> origins;
};

}  // namespace odeon
