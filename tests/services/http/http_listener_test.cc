#include "odeon/services/http/http_listener.h"

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <string_view>

namespace odeon {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr size_t kLargeBytes = 32 << 20;  // More than the sockets' buffers hold.
constexpr std::string_view kLastRequest = "GET /count HTTP/1.1\r\nConnection: close\r\n\r\n";

// Sends exactly the bytes that it is given.
class Client {
 public:
  explicit Client(const HttpListener& listener) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const std::string& address = listener.address();
    const sockaddr_in target{.sin_family = AF_INET,
                             .sin_port = htons(std::stoi(address.substr(address.rfind(':') + 1))),
                             .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&target), sizeof target), 0);
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { close(socket_); }

  void Send(std::string_view bytes) const {
    EXPECT_EQ(send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL), bytes.size());
  }

  bool HasInputWithin(int milliseconds) const {
    pollfd wanted{.fd = socket_, .events = POLLIN};
    return poll(&wanted, 1, milliseconds) == 1;
  }

  // Fails the test if the listener keeps the connection open.
  std::string ReadToEnd() const {
    std::string input;
    std::array<char, 65536> buffer{};
    while (HasInputWithin(20'000)) {
      const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
      if (size <= 0) return input;
      input.append(buffer.data(), size);
    }
    ADD_FAILURE() << "the connection stayed open";
    return input;
  }

 private:
  int socket_;
};

// Unless a test says otherwise, no connection ends by a timeout.
std::unique_ptr<HttpListener> Listen(const HttpOptions& options = {
                                         .timeout = std::chrono::hours(1)}) {
  decltype(Site::pages) pages;
  pages["/count"] = [count = 0]() mutable {
    return HttpPage{"text/x-count", "count " + std::to_string(++count)};
  };
  pages["/large"] = [] { return HttpPage{"text/plain", std::string(kLargeBytes, 'x')}; };
  pages["/broken"] = []() -> HttpPage { throw std::runtime_error("a secret"); };
  return HttpListener::Start("127.0.0.1:0", {.pages = std::move(pages)}, options).value();
}

std::string Exchange(const HttpListener& listener, std::string_view request) {
  const Client client(listener);
  client.Send(request);
  return client.ReadToEnd();
}

TEST(HttpListener, MakesThePageAnewForEachRequest) {
  const auto listener = Listen();
  EXPECT_THAT(Exchange(*listener, kLastRequest),
              AllOf(StartsWith("HTTP/1.1 200 OK\r\n"), HasSubstr("Content-Type: text/x-count\r\n"),
                    HasSubstr("Content-Length: 7\r\n"), EndsWith("\r\n\r\ncount 1")));
  EXPECT_THAT(Exchange(*listener, "GET /count?a=b HTTP/1.0\r\n\r\n"), EndsWith("count 2"));
}

TEST(HttpListener, AnswersManyRequestsOnOneConnection) {
  EXPECT_THAT(Exchange(*Listen(), "GET /count HTTP/1.1\r\n\r\n" + std::string(kLastRequest)),
              AllOf(HasSubstr("count 1HTTP/1.1 200 OK"), EndsWith("count 2")));
}

TEST(HttpListener, HeadGivesTheLengthAndNoBody) {
  EXPECT_THAT(Exchange(*Listen(), "HEAD /count HTTP/1.0\r\n\r\n"),
              AllOf(HasSubstr("Content-Length: 7\r\n"), EndsWith("\r\n\r\n")));
}

TEST(HttpListener, AnUnknownPathNamesTheKnownOnes) {
  EXPECT_THAT(Exchange(*Listen(), "GET /cuont HTTP/1.0\r\n\r\n"),
              AllOf(HasSubstr(" 404 "), EndsWith("/broken /count /large\n")));
}

TEST(HttpListener, RefusesBadRequestsByNameAndGoesOn) {
  const auto listener = Listen();
  EXPECT_THAT(Exchange(*listener, "DELETE /count HTTP/1.0\r\n\r\n"),
              AllOf(HasSubstr(" 405 "), HasSubstr("Allow: GET, HEAD\r\n")));
  EXPECT_THAT(Exchange(*listener, "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"),
              AllOf(HasSubstr(" 400 "), HasSubstr("not HTTP/1.1")));
  EXPECT_THAT(Exchange(*listener, "GET /count HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\n"),
              AllOf(HasSubstr(" 413 "), HasSubstr("no body")));
  EXPECT_THAT(
      Exchange(*listener, "GET /count HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n"),
      HasSubstr(" 413 "));
  EXPECT_THAT(Exchange(*listener, "GET /" + std::string(100'000, 'x')),
              AllOf(HasSubstr(" 431 "), HasSubstr("8192 bytes")));
  EXPECT_THAT(Exchange(*listener, kLastRequest), EndsWith("count 1"));
}

TEST(HttpListener, APageThatThrowsCostsOnlyItsRequest) {
  EXPECT_THAT(Exchange(*Listen(), "GET /broken HTTP/1.1\r\n\r\n" + std::string(kLastRequest)),
              AllOf(HasSubstr(" 500 "), Not(HasSubstr("secret")), EndsWith("count 1")));
}

TEST(HttpListener, StalledClientsDelayNobody) {
  const auto listener = Listen();
  const Client half_a_request(*listener);
  half_a_request.Send("GET /cou");
  const Client not_reading(*listener);
  not_reading.Send("GET /large HTTP/1.0\r\n\r\n");
  ASSERT_TRUE(not_reading.HasInputWithin(20'000));

  EXPECT_THAT(Exchange(*listener, kLastRequest), EndsWith("count 1"));
  EXPECT_GT(not_reading.ReadToEnd().size(), kLargeBytes);
}

TEST(HttpListener, ClosesAConnectionThatFallsSilent) {
  const auto listener = Listen({.timeout = std::chrono::milliseconds(20)});
  EXPECT_EQ(Client(*listener).ReadToEnd(), "");
  EXPECT_EQ(Exchange(*listener, "GET /cou"), "");
}

TEST(HttpListener, AClientThatDoesNotReadLosesItsPlaceToOneThatWaits) {
  const auto listener = Listen({.timeout = std::chrono::milliseconds(500), .connections = 1});
  const Client not_reading(*listener);
  not_reading.Send("GET /large HTTP/1.0\r\n\r\n");
  EXPECT_THAT(Exchange(*listener, kLastRequest), EndsWith("count 1"));
  // Had the second been served before the first was closed, the first would now get it all.
  EXPECT_LT(not_reading.ReadToEnd().size(), kLargeBytes);
}

TEST(HttpListener, StopsWithConnectionsOpenAndFreesItsPort) {
  auto listener = Listen();
  const std::string address = listener->address();
  const Client client(*listener);
  client.Send("GET /count HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(client.HasInputWithin(20'000));

  listener.reset();
  EXPECT_THAT(client.ReadToEnd(), EndsWith("count 1"));
  EXPECT_EQ(HttpListener::Start(address, {}).value()->address(), address);
}

TEST(HttpListener, ABusyPortGivesOneClearLine) {
  const auto first = Listen();
  EXPECT_EQ(HttpListener::Start(first->address(), {}).status(),
            absl::UnavailableError(
                "cannot listen for HTTP on " + first->address() +
                ": the port is in use; stop what holds it, or give port 0 for a free one"));
}

TEST(HttpListener, KeepsTheHostAsItWasGiven) {
  EXPECT_THAT(HttpListener::Start("localhost:0", {}).value()->address(),
              testing::MatchesRegex("localhost:[1-9][0-9]*"));
}

TEST(HttpListener, AMalformedAddressIsShownTheRightForm) {
  for (const char* const address :
       {"", "8080", ":8080", "127.0.0.1", "127.0.0.1:", "127.0.0.1:-1", "127.0.0.1:65536",
        "127.0.0.1:http", "127.0.0.1:80\n", "::1:0"}) {
    const absl::Status status = HttpListener::Start(address, {}).status();
    EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument) << address;
    EXPECT_THAT(std::string(status.message()), AllOf(HasSubstr("HOST:PORT"), Not(HasSubstr("\n"))));
  }
}

}  // namespace
}  // namespace odeon
