#include "services/harness/metrics_page.h"

#include <absl/cleanup/cleanup.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include "services/harness/channel.h"

namespace odeon::harness {
namespace {

std::string Exchange(uint16_t port, std::string_view request) {
  const int link = socket(AF_INET, SOCK_STREAM, 0);
  if (link < 0) throw std::runtime_error("cannot open a socket");
  const absl::Cleanup closer = [link] { close(link); };
  const timeval patience{.tv_sec = kPatience.count()};
  const sockaddr_in peer{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (setsockopt(link, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) != 0 ||
      connect(link, reinterpret_cast<const sockaddr*>(&peer), sizeof peer) != 0 ||
      write(link, request.data(), request.size()) != std::ssize(request)) {
    throw std::runtime_error("cannot reach the HTTP listener");
  }
  std::string response;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(link, buffer.data(), buffer.size())) > 0;) {
    response.append(buffer.data(), size);
  }
  return response;
}

}  // namespace

Samples Scrape(const std::string& http_address) {
  const int port = std::stoi(http_address.substr(http_address.rfind(':') + 1));
  const std::string response = Exchange(
      port, "GET /metrics HTTP/1.1\r\nHost: " + http_address + "\r\nConnection: close\r\n\r\n");
  if (!response.starts_with("HTTP/1.1 200")) throw std::runtime_error("/metrics: " + response);
  std::istringstream page(response.substr(response.find("\r\n\r\n") + 4));
  Samples samples;
  for (std::string line; std::getline(page, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    const size_t gap = line.rfind(' ');
    samples[line.substr(0, gap)] = std::stod(line.substr(gap + 1));
  }
  return samples;
}

}  // namespace odeon::harness
