// Usage: rollout [GAME]
//
// With a player's token in ODEON_TOKEN, plays whatever that player is given until it is stopped.
// Else plays 100 matches of GAME against `random`. The server is ODEON_SERVER, or the local one.
// ODEON_TLS_CA may name the file of its certificate.

#include <odeon/client.h>

#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "rollout.h"

namespace {

std::unique_ptr<odeon::Controller> MakeRollout(const odeon::Seating& seating) {
  return std::make_unique<Rollout>(seating.seed);
}

absl::Status PlayAgainstRandom(const odeon::Client& client, const std::string& game) {
  const std::vector<odeon::Entrant> entrants = {{"rollout", MakeRollout},
                                                odeon::FindBot("random").value()};
  int wins = 0;
  const auto count = [&](const odeon::MatchResult& result) { wins += result.returns[0] > 0; };
  absl::Status status =
      client.Play({.game = game, .count = 100, .seed = 1}, entrants, {.on_result = count});
  if (status.ok()) std::cout << "won " << wins << " of 100\n";
  return status;
}

absl::Status PlayAsEntrant(const odeon::Client& client) {
  const auto print = [](const odeon::MatchResult& result) {
    std::cout << result.id << ' ' << odeon::NameOf(result.end) << '\n' << std::flush;
  };
  return client.PlayGiven(MakeRollout, {.on_result = print});
}

absl::Status Run(const std::string& game) {
  const absl::StatusOr<odeon::ClientOptions> options = odeon::ClientOptions::FromEnvironment();
  if (!options.ok()) return options.status();
  const absl::StatusOr<odeon::Client> client = odeon::Client::Connect(*options);
  if (!client.ok()) return client.status();
  return options->token.empty() ? PlayAgainstRandom(*client, game) : PlayAsEntrant(*client);
}

}  // namespace

int main(int argc, char** argv) {
  const absl::Status status = Run(argc > 1 ? argv[1] : "connect_four");
  if (!status.ok()) std::cerr << "rollout: " << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
