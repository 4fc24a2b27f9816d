#pragma once

#include <gmock/gmock.h>
#include <odeon/client.h>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "odeon/services/server/server.h"
#include "services/harness/client.h"
#include "temporary_folder.h"

namespace odeon {

MATCHER_P2(FailsWith, code, text, "") {
  return arg.code() == code && std::string(arg.message()).find(text) != std::string::npos &&
         std::string(arg.message()).find('\n') == std::string::npos;
}

// Results by the index of their match.
using Results = std::map<uint64_t, MatchResult>;

// A real server with the test games, on loopback, and a client of it.
class ServedTest : public testing::Test {
 protected:
  ServedTest();

  // Replaces the server, on the same database and port.
  void Start(int workers);
  void StopServer() { server_.reset(); }

  // For the next start.
  ServerOptions& server_options() { return options_; }
  // Replaces the client.
  void Connect(const ClientOptions& options) { client_ = Client::Connect(options).value(); }

  std::string address() const { return options_.listen; }
  // Speaks the bare protocol.
  harness::Client admin() const { return harness::Client(address()).As(options_.admin_token); }
  const Client& client() const { return *client_; }

  // Expects the run to succeed, and to report each match once.
  Results Play(const MatchOptions& matches, const std::vector<Entrant>& entrants,
               int concurrency = 256) const;
  absl::Status TryPlay(const MatchOptions& matches, const std::vector<Entrant>& entrants,
                       const PlayOptions& options = {}) const {
    return client().Play(matches, entrants, options);
  }

 private:
  TemporaryFolder folder_;
  ServerOptions options_{
      .database = folder_.path() / "odeon.db", .sync = Sync::kProcess, .admin_token = "admin"};
  std::unique_ptr<Server> server_;
  std::optional<Client> client_;
};

inline Entrant Random() { return FindBot("random").value(); }
inline Entrant First() { return FindBot("first").value(); }

using ActFunction = std::function<Answer(const Seating&, Turn&)>;
using EndFunction = std::function<void(const Seating&, const View&, std::span<const Event>)>;

Entrant Acting(ActFunction act, EndFunction on_end = {});

std::vector<std::string> DigestsOf(const Results& results);

// Returns once the turn's answer is no longer wanted.
void AwaitCancellation(const Turn& turn);

}  // namespace odeon
