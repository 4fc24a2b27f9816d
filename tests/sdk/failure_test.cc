// Runs and connections that go wrong end with one clear line.

#include <atomic>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "sdk/served.h"

namespace odeon {
namespace {

using absl::StatusCode;

class Failures : public ServedTest {
 protected:
  absl::Status Against(const Entrant& entrant, const PlayOptions& options = {}) const {
    return TryPlay({.game = "tic_tac_toe", .count = 20}, {Random(), entrant}, options);
  }

  // Calls `disturb` on another thread while a controller of `run` is thinking.
  static absl::Status Disturbed(const std::function<absl::Status(const Entrant&)>& run,
                                const std::function<void()>& disturb) {
    std::atomic<bool> thinking = false;
    const std::jthread other([&] {
      thinking.wait(false);
      disturb();
    });
    return run(Acting([&](const Seating&, Turn& turn) {
      thinking = true;
      thinking.notify_one();
      AwaitCancellation(turn);
      return turn.moves().front();
    }));
  }
};

TEST_F(Failures, AControllerThrows) {
  const Entrant throwing =
      Acting([](const Seating&, Turn&) -> Answer { throw std::runtime_error("no\nidea"); });
  const absl::Status status = Against(throwing);
  EXPECT_THAT(status, FailsWith(StatusCode::kAborted, "the controller of seat 1 in match "));
  EXPECT_THAT(status, FailsWith(StatusCode::kAborted, "threw: no idea"));
  EXPECT_THAT(Against(Acting([](const Seating&, Turn&) -> Answer { throw Seating(); })),
              FailsWith(StatusCode::kAborted, "no std::exception"));
}

TEST_F(Failures, AControllerThrowsAtTheEnd) {
  const Entrant throwing = Acting([](const Seating&, Turn& turn) { return turn.moves().front(); },
                                  [](const Seating&, const View&, std::span<const Event>) {
                                    throw std::runtime_error("late");
                                  });
  EXPECT_THAT(Against(throwing), FailsWith(StatusCode::kAborted, "threw: late"));
}

TEST_F(Failures, AFactoryGivesNoController) {
  EXPECT_THAT(Against({"null", [](const Seating&) { return nullptr; }}),
              FailsWith(StatusCode::kAborted, "factory returned null"));
  EXPECT_THAT(Against({"empty"}), FailsWith(StatusCode::kInvalidArgument, "seat 1 has no"));
}

TEST_F(Failures, AnAnswerIsRefused) {
  const auto always = [&](Answer answer) {
    return Against(Acting([=](const Seating&, Turn&) { return answer; }));
  };
  EXPECT_THAT(always(Move{4}),
              FailsWith(StatusCode::kFailedPrecondition, "was refused: \"mark_square 5\""));
  EXPECT_THAT(always(Move{99}), FailsWith(StatusCode::kFailedPrecondition, "index 99"));
  EXPECT_THAT(always(kDecline), FailsWith(StatusCode::kFailedPrecondition, "decline"));
}

TEST_F(Failures, MetadataIsRefused) {
  const auto writing = [&](const std::string& value) {
    return Against(Acting([&](const Seating&, Turn& turn) {
      turn.Annotate("note", value, Turn::Readers::kThisSeat);
      return turn.moves().front();
    }));
  };
  EXPECT_THAT(writing(std::string(20'000, 'x')),
              FailsWith(StatusCode::kFailedPrecondition, "over the limit"));
  for (const char* bytes :
       {"\xff", "a\xc3", "\xc3(", "\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
    EXPECT_THAT(writing(bytes), FailsWith(StatusCode::kAborted, "\"note\" is not UTF-8"));
  }
  EXPECT_EQ(writing("é€🎲"), absl::OkStatus());
}

TEST_F(Failures, MatchesThatEndedBeforeAreStillReported) {
  const Entrant tiring = Acting([](const Seating& seating, Turn& turn) {
    if (seating.match_index == 3) throw std::runtime_error("tired");
    return turn.moves().front();
  });
  int reported = 0;
  EXPECT_THAT(
      Against(tiring, {.on_result = [&](const MatchResult&) { ++reported; }, .concurrency = 1}),
      FailsWith(StatusCode::kAborted, "tired"));
  EXPECT_EQ(reported, 3);
}

TEST_F(Failures, WhatTheResultCallbackThrowsIsPassedOn) {
  const PlayOptions options{
      .on_result = [](const MatchResult&) { throw std::range_error("full"); }};
  EXPECT_THROW(Against(Random(), options).IgnoreError(), std::range_error);
}

TEST_F(Failures, ARunIsStoppedFromAnotherThread) {
  std::stop_source stop;
  const auto run = [&](const Entrant& slow) { return Against(slow, {.stop = stop.get_token()}); };
  EXPECT_THAT(Disturbed(run, [&] { stop.request_stop(); }),
              FailsWith(StatusCode::kCancelled, "the run was stopped"));
  EXPECT_THAT(run(Random()), FailsWith(StatusCode::kCancelled, "the run was stopped"));
}

TEST_F(Failures, ARunThatIsStoppedLeavesNoMatchLive) {
  std::stop_source stop;
  const auto run = [&](const Entrant& slow) { return Against(slow, {.stop = stop.get_token()}); };
  EXPECT_FALSE(Disturbed(run, [&] { stop.request_stop(); }).ok());
  EXPECT_THAT(admin().Get<v1::ListMatchesResponse>().matches(), testing::IsEmpty());
  EXPECT_THAT(admin().Get<v1::ListReplaysResponse>().matches(), testing::SizeIs(20));
}

TEST_F(Failures, TheTokenIsRevokedDuringARun) {
  Connect({.server = address(), .token = admin().AddPlayer("ann")});
  EXPECT_THAT(Disturbed([&](const Entrant& slow) { return Against(slow); },
                        [&] { admin().Get<v1::RevokePlayerResponse>("name: 'ann'"); }),
              FailsWith(StatusCode::kUnauthenticated, "revoked"));
}

TEST_F(Failures, AnEndlessRunIsStoppedAtItsFirstResult) {
  std::stop_source stop;
  int reported = 0;
  const auto enough = [&](const MatchResult&) {
    ++reported;
    stop.request_stop();
  };
  EXPECT_THAT(TryPlay({.game = "artillery", .count = UINT64_MAX}, {Random(), Random()},
                      {.on_result = enough, .stop = stop.get_token()}),
              FailsWith(StatusCode::kCancelled, "the run was stopped"));
  EXPECT_EQ(reported, 1);
}

TEST_F(Failures, TheServerStaysAwayForLongerThanThePatience) {
  const std::string server = address();
  Connect({.server = server, .patience = std::chrono::milliseconds(100)});
  EXPECT_THAT(Disturbed([&](const Entrant& slow) { return Against(slow); }, [&] { StopServer(); }),
              FailsWith(StatusCode::kUnavailable, server));
}

TEST_F(Failures, AnotherStreamTakesTheSeat) {
  const CreatedMatch match = client().CreateMatches({.game = "endless"}).value().at(0);
  const auto run = [&](const Entrant& entrant) {
    const SeatClaim claim{match.seat_tokens.at(0), entrant.make};
    return client().PlaySeats({&claim, 1});
  };
  EXPECT_THAT(Disturbed(run, [&] { EXPECT_EQ(run(First()), absl::OkStatus()); }),
              FailsWith(StatusCode::kAborted, "lost its seat"));
}

TEST_F(Failures, ATokenIsWrong) {
  const CreatedMatch match = client().CreateMatches({.game = "endless"}).value().at(0);
  const SeatClaim claim{match.id, First().make};
  EXPECT_THAT(client().PlaySeats({&claim, 1}),
              FailsWith(StatusCode::kFailedPrecondition, "cannot take a seat"));
}

TEST_F(Failures, ARequestIsWrong) {
  const std::vector<Entrant> two = {First(), First()};
  EXPECT_THAT(TryPlay({.game = "conect_four"}, two),
              FailsWith(StatusCode::kNotFound, "did you mean \"connect_four\""));
  EXPECT_THAT(TryPlay({.game = "goofspiel", .settings = {{"card", "3"}}}, two),
              FailsWith(StatusCode::kInvalidArgument, "did you mean \"cards\""));
  EXPECT_THAT(TryPlay({.game = "\xff"}, two), FailsWith(StatusCode::kInvalidArgument, "UTF-8"));
  EXPECT_THAT(TryPlay({.game = "tic_tac_toe"}, {First()}),
              FailsWith(StatusCode::kInvalidArgument, "seat"));
  EXPECT_THAT(TryPlay({.game = "tic_tac_toe"}, {}),
              FailsWith(StatusCode::kInvalidArgument, "seat"));
  EXPECT_THAT(TryPlay({.game = "tic_tac_toe"}, two, {.concurrency = 0}),
              FailsWith(StatusCode::kInvalidArgument, "at least 1"));
}

TEST_F(Failures, NoServerListensAnyMore) {
  const std::string server = address();
  Connect({.server = server, .patience = std::chrono::milliseconds(100)});
  StopServer();
  EXPECT_THAT(Client::Connect({server}).status(), FailsWith(StatusCode::kUnavailable, server));
  EXPECT_THAT(Against(First()), FailsWith(StatusCode::kUnavailable, server));
}

TEST(Connecting, RefusesWhatIsNoAddress) {
  for (const char* address :
       {"", "localhost", ":1", "localhost:0", "localhost:99999", "a\nb:1", "http://localhost:1"}) {
    EXPECT_THAT(Client::Connect({address}).status(),
                FailsWith(StatusCode::kInvalidArgument, "give HOST:PORT"));
  }
}

class Proxies : public ServedTest {};

TEST_F(Proxies, AreIgnoredForLoopback) {
  // An Odeon server is no proxy, so a connection through it would fail.
  setenv("grpc_proxy", ("http://" + address()).c_str(), /*replace=*/1);
  setenv("no_grpc_proxy", "", /*replace=*/1);
  const std::string port = address().substr(address().rfind(':'));
  EXPECT_EQ(Client::Connect({"127.0.0.1" + port}).status(), absl::OkStatus());
  EXPECT_EQ(Client::Connect({"localhost" + port}).status(), absl::OkStatus());
  unsetenv("grpc_proxy");
  unsetenv("no_grpc_proxy");
}

TEST(Environment, GivesTheServerAndTheTokenAndNamesAFileThatIsMissing) {
  setenv("ODEON_SERVER", "example.test:1", /*replace=*/1);
  setenv("ODEON_TOKEN", "secret", /*replace=*/1);
  setenv("ODEON_TLS_CA", "LICENSE", /*replace=*/1);
  const ClientOptions given = ClientOptions::FromEnvironment().value();
  EXPECT_EQ(given.server, "example.test:1");
  EXPECT_EQ(given.token, "secret");
  EXPECT_THAT(given.trusted_certificates, testing::HasSubstr("END OF TERMS"));

  setenv("ODEON_TLS_CA", "absent.pem", /*replace=*/1);
  EXPECT_EQ(ClientOptions::FromEnvironment().status(),
            absl::NotFoundError("ODEON_TLS_CA: cannot read absent.pem"));

  for (const char* name : {"ODEON_SERVER", "ODEON_TOKEN", "ODEON_TLS_CA"}) unsetenv(name);
  EXPECT_EQ(ClientOptions::FromEnvironment().value().server, "127.0.0.1:50051");
}

}  // namespace
}  // namespace odeon
