#include "odeon/services/http/http_listener.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "odeon/proto/address.h"
#include "odeon/services/http/socket_connection.h"

namespace odeon {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr std::chrono::milliseconds kAcceptPause(50);

HttpResponse AnswerUnreadable(const ErrorCode& error, const HttpOptions& options) {
  if (error == http::error::header_limit) {
    return Refusal(http::status::request_header_fields_too_large,
                   absl::StrCat("a request's headers may take ", options.header_bytes, " bytes"));
  }
  if (error == http::error::body_limit || error == http::error::unexpected_body) {
    return Refusal(http::status::payload_too_large, "a request may have no body");
  }
  return Refusal(http::status::bad_request, absl::StrCat("not HTTP/1.1: ", error.message()));
}

// What all connections share. It is used on the listener's thread alone.
struct Shared {
  Site site;
  HttpOptions options;
  OwnSite own;
  std::optional<asio::ssl::context> tls;
  Post post;
  int connections = 0;
};

// Lives as long as a read or a write of its own is pending.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, Shared& shared)
      : shared_(shared),
        wire_(std::move(socket), shared.tls ? &*shared.tls : nullptr),
        deadline_(wire_.get_executor()) {
    ++shared_.connections;
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { --shared_.connections; }

  void Start() {
    RestartDeadline();
    wire_.ShakeHands(Then(&Connection::Read));
  }

 private:
  void Read(const ErrorCode& error) {
    if (error) return;
    auto& parser = parser_.emplace();
    parser.header_limit(shared_.options.header_bytes);
    parser.body_limit(0);
    RestartDeadline();
    http::async_read(wire_, input_, parser, Then(&Connection::OnRead));
  }

  Completion Then(void (Connection::*next)(const ErrorCode&)) {
    return [self = shared_from_this(), next](const ErrorCode& error, size_t /*bytes*/) {
      std::invoke(next, *self, error);
    };
  }

  void RestartDeadline() {
    deadline_.expires_after(shared_.options.timeout);
    deadline_.async_wait([weak = weak_from_this()](ErrorCode error) {
      const auto self = weak.lock();
      // The wire may have gone to a WebSocket since the time ran out.
      if (self && !error && !self->upgraded_) self->wire_.next_layer().close(error);
    });
  }

  void OnRead(const ErrorCode& error) {
    if (!error && parser_) {
      const HttpRequest& request = parser_->get();
      std::optional<HttpResponse> response = Answer(request, shared_.site, shared_.own);
      if (!response) return BecomeSocket(request);
      response_ = *std::move(response);
      response_.version(request.version());
      response_.keep_alive(request.keep_alive());
      if (request.method() == http::verb::head) response_.body().clear();
    } else if (error != http::error::end_of_stream &&
               error.category() == make_error_code(http::error::bad_method).category()) {
      response_ = AnswerUnreadable(error, shared_.options);
      response_.keep_alive(false);
    } else {
      return;
    }
    RestartDeadline();
    http::async_write(wire_, response_, Then(&Connection::OnWritten));
  }

  void BecomeSocket(const HttpRequest& upgrade) {
    upgraded_ = true;
    ServeSocket(std::move(wire_), upgrade, shared_.site, shared_.post, shared_.options.timeout);
  }

  void OnWritten(const ErrorCode& error) {
    if (error) return;
    if (std::exchange(response_, {}).keep_alive()) return Read(error);
    ErrorCode shutdown_error;
    wire_.next_layer().shutdown(tcp::socket::shutdown_send, shutdown_error);
    Drain(shutdown_error);
  }

  // Closing with input unread would reset the connection, and could lose the response.
  void Drain(const ErrorCode& error) {
    if (error) return;
    wire_.next_layer().async_read_some(asio::buffer(discarded_), Then(&Connection::Drain));
  }

  Shared& shared_;
  Wire wire_;
  asio::steady_timer deadline_;
  boost::beast::flat_buffer input_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  HttpResponse response_;
  bool upgraded_ = false;
  std::array<char, 4096> discarded_{};
};

std::optional<asio::ssl::context> TlsFor(const HttpOptions& options) {
  if (options.private_key.empty()) return std::nullopt;
  asio::ssl::context tls(asio::ssl::context::tls_server);
  tls.set_options(asio::ssl::context::default_workarounds | asio::ssl::context::no_tlsv1 |
                  asio::ssl::context::no_tlsv1_1);
  tls.use_certificate_chain(asio::buffer(options.certificate_chain));
  tls.use_private_key(asio::buffer(options.private_key), asio::ssl::context::pem);
  return tls;
}

// The way to the listener's thread, which other threads may hold for longer than that lasts.
struct Doorway {
  std::mutex mutex;
  asio::io_context* context = nullptr;
};

class BeastListener final : public HttpListener {
 public:
  // Throws boost::system::system_error if it cannot listen.
  BeastListener(const Address& where, Shared shared)
      : shared_(std::move(shared)),
        acceptor_(context_, Resolve(where)),
        address_(Address{where.host, acceptor_.local_endpoint().port()}.text()) {
    doorway_->context = &context_;
    shared_.post = [doorway = doorway_](std::function<void()> task) {
      const std::scoped_lock lock(doorway->mutex);
      if (doorway->context != nullptr) asio::post(*doorway->context, std::move(task));
    };
    Accept();
    thread_ = std::thread([this] { context_.run(); });
  }

  ~BeastListener() override {
    context_.stop();
    thread_.join();
    const std::scoped_lock lock(doorway_->mutex);
    doorway_->context = nullptr;
  }

  const std::string& address() const override { return address_; }

 private:
  tcp::endpoint Resolve(const Address& where) {
    return *tcp::resolver(context_)
                .resolve(where.host, std::to_string(where.port), tcp::resolver::numeric_service)
                .begin();
  }

  void Accept() {
    if (shared_.connections >= shared_.options.connections) {
      AcceptLater();
      return;
    }
    acceptor_.async_accept([this](const ErrorCode& error, tcp::socket socket) {
      // With no descriptor left, accepting fails at once and would spin.
      if (error) {
        AcceptLater();
        return;
      }
      ErrorCode ignored;
      socket.set_option(tcp::no_delay(true), ignored);
      std::make_shared<Connection>(std::move(socket), shared_)->Start();
      Accept();
    });
  }

  void AcceptLater() {
    pause_.expires_after(kAcceptPause);
    pause_.async_wait([this](const ErrorCode& /*error*/) { Accept(); });
  }

  // Outlives the context, which destroys the connections.
  Shared shared_;
  std::shared_ptr<Doorway> doorway_ = std::make_shared<Doorway>();
  asio::io_context context_{1};
  tcp::acceptor acceptor_;
  asio::steady_timer pause_{context_};
  const std::string address_;
  std::thread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpListener>> HttpListener::Start(const std::string& host_port,
                                                                  Site site,
                                                                  const HttpOptions& options) {
  const std::string failure =
      absl::StrCat("cannot listen for HTTP on ", absl::CHexEscape(host_port), ": ");
  const std::optional<Address> where = Address::Parse(host_port);
  if (!where || where->text() != host_port) {
    return absl::InvalidArgumentError(failure + "write HOST:PORT, as in 127.0.0.1:8080");
  }
  try {
    OwnSite own(where->host, !options.private_key.empty(), site.origins);
    return std::make_unique<BeastListener>(
        *where, Shared{std::move(site), options, std::move(own), TlsFor(options)});
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(
        failure + (error.code() == asio::error::address_in_use
                       ? "the port is in use; stop what holds it, or give port 0 for a free one"
                       : error.code().message()));
  }
}

}  // namespace odeon
