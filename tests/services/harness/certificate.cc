#include "services/harness/certificate.h"

#include <array>
#include <cstdio>
#include <stdexcept>

namespace odeon::harness {

Certificate NewCertificate() {
  // NOLINTNEXTLINE(bugprone-command-processor): the command is a constant.
  FILE* output = popen(
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
      "-subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1,IP:::1 "
      "-keyout - 2>/dev/null",
      "r");
  if (output == nullptr) throw std::runtime_error("cannot start openssl");
  std::array<char, 8192> buffer{};
  const std::string text(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), output));
  const size_t split = text.find("-----BEGIN CERTIFICATE-----");
  if (pclose(output) != 0 || split == std::string::npos) {
    throw std::runtime_error("openssl made no certificate; is it installed?");
  }
  return {.certificate = text.substr(split), .private_key = text.substr(0, split)};
}

}  // namespace odeon::harness
