// ClientOptions::FromEnvironment.

#include <odeon/client.h>

#include <cstdlib>
#include <fstream>
#include <string>

namespace odeon {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

absl::StatusOr<ClientOptions> ClientOptions::FromEnvironment() {
  ClientOptions options{.token = Variable("ODEON_TOKEN")};
  if (const std::string server = Variable("ODEON_SERVER"); !server.empty()) options.server = server;
  if (const std::string path = Variable("ODEON_TLS_CA"); !path.empty()) {
    std::ifstream file(path);
    if (!std::getline(file, options.trusted_certificates, '\0')) {
      return absl::NotFoundError("ODEON_TLS_CA: cannot read " + path);
    }
  }
  return options;
}

}  // namespace odeon
