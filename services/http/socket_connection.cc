#include "odeon/services/http/socket_connection.h"

#include <absl/strings/str_cat.h>

#include <array>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <string>
#include <utility>

namespace odeon {

// Beast finds this by the stream's type. Both ends have by then said that they are done.
template <class Handler>
// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage): as Beast asks.
void async_teardown(boost::beast::role_type role, Wire& wire, Handler&& handler) {
  boost::beast::websocket::async_teardown(role, wire.next_layer(), std::forward<Handler>(handler));
}

namespace {

namespace asio = boost::asio;
namespace websocket = boost::beast::websocket;
using ErrorCode = boost::system::error_code;

std::string PeerOf(const Wire::Socket& socket) {
  ErrorCode ignored;
  const auto endpoint = socket.remote_endpoint(ignored);
  asio::ip::address address = endpoint.address();
  if (address.is_v6() && address.to_v6().is_v4_mapped()) {
    address = asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
  }
  return address.is_v4() ? absl::StrCat("ipv4:", address.to_string(), ":", endpoint.port())
                         : absl::StrCat("ipv6:[", address.to_string(), "]:", endpoint.port());
}

class SocketConnection final : public WebSocket,
                               public std::enable_shared_from_this<SocketConnection> {
 public:
  SocketConnection(Wire wire, Post post)
      : stream_(std::move(wire)), life_(stream_.get_executor()), post_(std::move(post)) {}

  void Accept(const HttpRequest& upgrade, const Site& site, std::chrono::milliseconds timeout) {
    stream_.set_option(websocket::stream_base::timeout{
        .handshake_timeout = timeout, .idle_timeout = timeout, .keep_alive_pings = true});
    stream_.binary(true);
    stream_.auto_fragment(false);
    // The conversation has the limit.
    stream_.read_message_max(0);
    stream_.async_accept(upgrade, [self = shared_from_this(), &site](const ErrorCode& error) {
      if (!error) self->Begin(site);
    });
  }

  void Send(std::string message, std::function<void()> on_sent) override {
    if (closed_) return;
    queue_.push_back({std::move(message), std::move(on_sent)});
    if (queue_.size() == 1) Write();
  }

  void SetPaused(bool paused) override {
    paused_ = paused;
    Read();
  }

  void Close(std::string_view reason) override {
    if (closed_) return;
    constexpr size_t kMostReasonBytes = 123;
    const std::string text(reason.substr(0, kMostReasonBytes));
    stream_.async_close({websocket::close_code::policy_error, text},
                        [self = shared_from_this()](const ErrorCode& /*error*/) {});
    End();
  }

  const Post& post() const override { return post_; }

 private:
  struct Outgoing {
    std::string message;
    std::function<void()> on_sent;
  };

  void Begin(const Site& site) {
    // While it is paused and has nothing to send, no other operation holds it.
    life_.expires_at(asio::steady_timer::time_point::max());
    life_.async_wait(
        [self = shared_from_this()](const ErrorCode& /*error*/) { self->conversation_.reset(); });
    auto conversation = site.converse(*this, PeerOf(stream_.next_layer().next_layer()));
    // A browser shows its page the reason for closing, and not that for refusing a handshake.
    if (!conversation.ok()) return Close(std::string(conversation.status().message()));
    conversation_ = *std::move(conversation);
    Read();
  }

  // The conversation may be the caller, and so is destroyed later.
  void End() {
    closed_ = true;
    life_.cancel();
  }

  void Read() {
    if (closed_ || paused_ || std::exchange(reading_, true)) return;
    stream_.async_read_some(
        asio::buffer(piece_),
        Completion([self = shared_from_this()](const ErrorCode& error, size_t bytes) {
          if (error || self->closed_) return self->End();
          self->conversation_->Hear({self->piece_.data(), bytes}, self->stream_.is_message_done());
          self->reading_ = false;
          self->Read();
        }));
  }

  void Write() {
    stream_.async_write(
        asio::buffer(std::as_const(queue_.front().message)),
        Completion([self = shared_from_this()](const ErrorCode& error, size_t /*bytes*/) {
          if (error || self->closed_) return self->End();
          const std::function<void()> on_sent = std::move(self->queue_.front().on_sent);
          self->queue_.pop_front();
          if (!self->queue_.empty()) self->Write();
          on_sent();
        }));
  }

  websocket::stream<Wire, /*deflateSupported=*/false> stream_;
  asio::steady_timer life_;
  const Post post_;
  std::array<char, 4096> piece_{};
  std::deque<Outgoing> queue_;
  bool paused_ = false;
  bool reading_ = false;
  bool closed_ = false;
  std::unique_ptr<Conversation> conversation_;
};

}  // namespace

void ServeSocket(Wire wire, const HttpRequest& upgrade, const Site& site, const Post& post,
                 std::chrono::milliseconds timeout) {
  std::make_shared<SocketConnection>(std::move(wire), post)->Accept(upgrade, site, timeout);
}

}  // namespace odeon
