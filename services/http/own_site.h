#pragma once

// Keeps other sites' pages from driving a server that only their visitor can reach.

#include <absl/status/status.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace odeon {

// As a browser would send it: in lower case, without a usual port or a closing slash. Nothing
// unless `url` is http or https, a host, and perhaps a port.
std::optional<std::string> OriginOf(std::string_view url);

class OwnSite {
 public:
  // `host` is the one that it listens on, and `origins` are as Site has them.
  OwnSite(std::string_view host, bool tls, const std::vector<std::string>& origins);

  // PermissionDenied for a name that a stranger could have pointed at this machine.
  absl::Status CheckHost(std::string_view host_header) const;
  // PermissionDenied for another site's page. Only browsers send an origin.
  absl::Status CheckOrigin(std::string_view origin_header, std::string_view host_header) const;

 private:
  std::string scheme_;
  std::vector<std::string> origins_;
  std::vector<std::string> names_;
};

}  // namespace odeon
