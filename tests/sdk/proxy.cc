#include "sdk/proxy.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <vector>

namespace odeon {
namespace {

sockaddr_in Loopback(uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

// False once either end has closed.
bool Forward(int from, int to) {
  std::array<char, 65'536> bytes;
  const ssize_t size = recv(from, bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (size <= 0) return size < 0 && errno == EAGAIN;
  return send(to, bytes.data(), size, MSG_NOSIGNAL) == size;
}

}  // namespace

Proxy::Proxy(const std::string& server)
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)),
      server_port_(std::stoi(server.substr(server.rfind(':') + 1))) {
  sockaddr_in local = Loopback(0);
  socklen_t size = sizeof local;
  auto* const address = reinterpret_cast<sockaddr*>(&local);
  if (bind(listener_, address, size) != 0 || listen(listener_, 16) != 0 ||
      getsockname(listener_, address, &size) != 0) {
    throw std::runtime_error("the proxy cannot listen");
  }
  address_ = "127.0.0.1:" + std::to_string(ntohs(local.sin_port));
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

Proxy::~Proxy() {
  thread_ = {};
  Cut();
  close(listener_);
}

void Proxy::Cut() {
  const std::scoped_lock lock(mutex_);
  for (const Pair& pair : pairs_) {
    close(pair.client);
    close(pair.server);
  }
  pairs_.clear();
}

void Proxy::Stall(bool up, bool down) {
  const std::scoped_lock lock(mutex_);
  for (Pair& pair : pairs_) {
    pair.up_stalled = up;
    pair.down_stalled = down;
  }
}

void Proxy::Accept() {
  const int client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
  if (client < 0) return;
  const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const sockaddr_in remote = Loopback(server_port_);
  const bool open =
      !refusing_ && connect(server, reinterpret_cast<const sockaddr*>(&remote), sizeof remote) == 0;
  const int on = 1;
  for (const int end : {client, server})
    open ? setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) : close(end);
  if (!open) return;
  pairs_.push_back({client, server});
  ++connections_;
}

void Proxy::Run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::vector<pollfd> awaited = {{listener_, POLLIN}};
    {
      const std::scoped_lock lock(mutex_);
      Accept();
      pairs_.remove_if([&](const Pair& pair) {
        if (!pair.up_stalled) awaited.push_back({pair.client, POLLIN});
        if (!pair.down_stalled) awaited.push_back({pair.server, POLLIN});
        const bool open = (pair.up_stalled || Forward(pair.client, pair.server)) &&
                          (pair.down_stalled || Forward(pair.server, pair.client));
        if (open) return false;
        close(pair.client);
        close(pair.server);
        return true;
      });
    }
    poll(awaited.data(), awaited.size(), /*timeout=*/5);
  }
}

}  // namespace odeon
