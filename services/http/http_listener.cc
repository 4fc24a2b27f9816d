#include "odeon/services/http/http_listener.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <charconv>
#include <exception>
#include <optional>
#include <string_view>
#include <thread>
#include <utility>

namespace odeon {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using Request = http::request<http::empty_body>;
using Response = http::response<http::string_body>;

constexpr std::chrono::milliseconds kAcceptPause(50);

Response ToResponse(http::status status, HttpPage page) {
  Response response(status, 11, std::move(page.body));
  response.set(http::field::content_type, page.content_type);
  response.set("X-Content-Type-Options", "nosniff");
  response.prepare_payload();
  return response;
}

Response Refusal(http::status status, const std::string& why) {
  return ToResponse(status, {.content_type = "text/plain; charset=utf-8", .body = why + "\n"});
}

Response Answer(const Request& request, const HttpListener::Pages& pages) {
  if (request.method() != http::verb::get && request.method() != http::verb::head) {
    Response response = Refusal(http::status::method_not_allowed, "only GET and HEAD are served");
    response.set(http::field::allow, "GET, HEAD");
    return response;
  }
  const std::string_view target = request.target();
  const auto page = pages.find(std::string(target.substr(0, target.find('?'))));
  if (page == pages.end()) {
    std::string why = "no such page; there are:";
    for (const auto& [path, make] : pages) absl::StrAppend(&why, " ", path);
    return Refusal(http::status::not_found, why);
  }
  try {
    return ToResponse(http::status::ok, page->second());
  } catch (const std::exception&) {
    return Refusal(http::status::internal_server_error, "the page could not be made");
  }
}

Response AnswerUnreadable(const ErrorCode& error, const HttpLimits& limits) {
  if (error == http::error::header_limit) {
    return Refusal(http::status::request_header_fields_too_large,
                   absl::StrCat("a request's headers may take ", limits.header_bytes, " bytes"));
  }
  if (error == http::error::body_limit || error == http::error::unexpected_body) {
    return Refusal(http::status::payload_too_large, "a request may have no body");
  }
  return Refusal(http::status::bad_request, absl::StrCat("not HTTP/1.1: ", error.message()));
}

// What all connections share. It is used on the listener's thread alone.
struct Site {
  HttpListener::Pages pages;
  HttpLimits limits;
  int connections = 0;
};

// Lives as long as a read or a write of its own is pending.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, Site& site)
      : site_(site), socket_(std::move(socket)), deadline_(socket_.get_executor()) {
    ++site_.connections;
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { --site_.connections; }

  void Read() {
    auto& parser = parser_.emplace();
    parser.header_limit(site_.limits.header_bytes);
    parser.body_limit(0);
    RestartDeadline();
    http::async_read(socket_, input_, parser, Then(&Connection::OnRead));
  }

 private:
  // One type for every completion, so that each of Beast's operations is compiled once.
  using Completion = std::function<void(const ErrorCode&, size_t)>;

  Completion Then(void (Connection::*next)(const ErrorCode&)) {
    return [self = shared_from_this(), next](const ErrorCode& error, size_t /*bytes*/) {
      ((*self).*next)(error);
    };
  }

  void RestartDeadline() {
    deadline_.expires_after(site_.limits.timeout);
    deadline_.async_wait([weak = weak_from_this()](ErrorCode error) {
      if (const auto self = weak.lock(); self && !error) self->socket_.close(error);
    });
  }

  void OnRead(const ErrorCode& error) {
    if (!error && parser_) {
      const Request& request = parser_->get();
      response_ = Answer(request, site_.pages);
      response_.version(request.version());
      response_.keep_alive(request.keep_alive());
      if (request.method() == http::verb::head) response_.body().clear();
    } else if (error != http::error::end_of_stream &&
               error.category() == make_error_code(http::error::bad_method).category()) {
      response_ = AnswerUnreadable(error, site_.limits);
      response_.keep_alive(false);
    } else {
      return;
    }
    RestartDeadline();
    http::async_write(socket_, response_, Then(&Connection::OnWritten));
  }

  void OnWritten(const ErrorCode& error) {
    if (error) return;
    if (std::exchange(response_, {}).keep_alive()) {
      Read();
      return;
    }
    ErrorCode shutdown_error;
    socket_.shutdown(tcp::socket::shutdown_send, shutdown_error);
    Drain(shutdown_error);
  }

  // Closing with input unread would reset the connection, and could lose the response.
  void Drain(const ErrorCode& error) {
    if (!error) socket_.async_read_some(asio::buffer(discarded_), Then(&Connection::Drain));
  }

  Site& site_;
  tcp::socket socket_;
  asio::steady_timer deadline_;
  boost::beast::flat_buffer input_;
  std::optional<http::request_parser<http::empty_body>> parser_;
  Response response_;
  std::array<char, 4096> discarded_{};
};

struct HostPort {
  std::string host;  // With the brackets of an IPv6 address.
  uint16_t port = 0;
};

std::optional<HostPort> Split(const std::string& text) {
  const size_t colon = text.rfind(':');
  if (colon == std::string::npos || colon == 0) return std::nullopt;
  HostPort result{.host = text.substr(0, colon)};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + colon + 1, end, result.port);
  if (error != std::errc() || stop != end) return std::nullopt;
  return result;
}

class BeastListener final : public HttpListener {
 public:
  // Throws boost::system::system_error if it cannot listen.
  BeastListener(const HostPort& where, Site site)
      : site_(std::move(site)),
        acceptor_(context_, Resolve(where)),
        address_(absl::StrCat(where.host, ":", acceptor_.local_endpoint().port())) {
    Accept();
    thread_ = std::thread([this] { context_.run(); });
  }

  ~BeastListener() override {
    context_.stop();
    thread_.join();
  }

  const std::string& address() const override { return address_; }

 private:
  tcp::endpoint Resolve(const HostPort& where) {
    std::string_view host = where.host;
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    return *tcp::resolver(context_)
                .resolve(host, std::to_string(where.port), tcp::resolver::numeric_service)
                .begin();
  }

  void Accept() {
    if (site_.connections >= site_.limits.connections) {
      AcceptLater();
      return;
    }
    acceptor_.async_accept([this](const ErrorCode& error, tcp::socket socket) {
      // With no descriptor left, accepting fails at once and would spin.
      if (error) {
        AcceptLater();
        return;
      }
      std::make_shared<Connection>(std::move(socket), site_)->Read();
      Accept();
    });
  }

  void AcceptLater() {
    pause_.expires_after(kAcceptPause);
    pause_.async_wait([this](const ErrorCode& /*error*/) { Accept(); });
  }

  // Outlives the context, which destroys the connections.
  Site site_;
  asio::io_context context_{1};
  tcp::acceptor acceptor_;
  asio::steady_timer pause_{context_};
  const std::string address_;
  std::thread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpListener>> HttpListener::Start(const std::string& host_port,
                                                                  Pages pages,
                                                                  const HttpLimits& limits) {
  const std::string failure =
      absl::StrCat("cannot listen for HTTP on ", absl::CHexEscape(host_port), ": ");
  const std::optional<HostPort> where = Split(host_port);
  if (!where) {
    return absl::InvalidArgumentError(failure + "write HOST:PORT, as in 127.0.0.1:8080");
  }
  try {
    return std::make_unique<BeastListener>(*where,
                                           Site{.pages = std::move(pages), .limits = limits});
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(
        failure + (error.code() == asio::error::address_in_use
                       ? "the port is in use; stop what holds it, or give port 0 for a free one"
                       : error.code().message()));
  }
}

}  // namespace odeon
