#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <functional>
#include <memory>
#include <utility>

namespace odeon {

// One type for every completion, so that each of Beast's operations is compiled once.
using Completion = std::function<void(const boost::system::error_code&, size_t)>;

// A socket with or without TLS, as one type of stream for the same reason.
class Wire {
 public:
  using Socket = boost::asio::ip::tcp::socket;

  // It borrows `tls`, which may be null.
  Wire(Socket socket, boost::asio::ssl::context* tls)
      : socket_(std::make_unique<Socket>(std::move(socket))),
        tls_(tls == nullptr ? nullptr : std::make_unique<Tls>(*socket_, *tls)) {}

  void ShakeHands(const Completion& done) {
    if (!tls_) return done({}, 0);
    tls_->async_handshake(Tls::server,
                          [done](const boost::system::error_code& error) { done(error, 0); });
  }

  // NOLINTBEGIN(readability-identifier-naming): Beast asks for these names.
  using executor_type = Socket::executor_type;
  executor_type get_executor() { return socket_->get_executor(); }
  Socket& next_layer() { return *socket_; }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (tls_) return tls_->async_read_some(buffers, std::forward<Handler>(handler));
    socket_->async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (tls_) return tls_->async_write_some(buffers, std::forward<Handler>(handler));
    socket_->async_write_some(buffers, std::forward<Handler>(handler));
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  using Tls = boost::asio::ssl::stream<Socket&>;

  std::unique_ptr<Socket> socket_;
  std::unique_ptr<Tls> tls_;
};

}  // namespace odeon
