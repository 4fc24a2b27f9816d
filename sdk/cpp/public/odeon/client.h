#pragma once

// Everything needed to write a controller and to play it on a server. Start from Controller and
// Client::Play.

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/bots/built_in.h"     // IWYU pragma: export
#include "odeon/bots/controller.h"   // IWYU pragma: export
#include "odeon/engine/drawing.h"    // IWYU pragma: export
#include "odeon/engine/move_text.h"  // IWYU pragma: export

namespace odeon {

class Connection;

struct ClientOptions {
  std::string server = "127.0.0.1:50051";  // HOST:PORT
};

// One match, or many alike.
struct MatchOptions {
  std::string game;
  int version = 0;  // 0 is the latest.
  Settings settings;
  uint64_t count = 1;
  // With it, a match's deal and its controllers' seeds depend only on this and the match's index.
  std::optional<uint64_t> seed;
  uint64_t first_index = 0;
};

enum class MatchEnd : uint8_t { kFinished, kTruncated, kForfeit, kAborted };

// "finished", "truncated", "forfeit" or "aborted".
std::string_view NameOf(MatchEnd end);

struct MatchResult {
  std::string id;
  uint64_t index = 0;
  std::string game;
  int steps = 0;
  MatchEnd end = MatchEnd::kFinished;
  std::string reason;           // Why it ended, unless the rules ended it.
  std::vector<double> returns;  // In seat order.
  std::string digest;           // Of the final state: 16 hexadecimal digits.
};

struct PlayOptions {
  // Called once for each match, roughly in the order in which they end, on the thread that called
  // Play or PlaySeats. What it throws ends the run and is passed on.
  std::function<void(const MatchResult&)> on_result;
  // The most matches that Play has under way at once.
  int concurrency = 256;
  // Ends the run with Cancelled. Matches under way stay live on the server.
  std::stop_token stop;
};

struct CreatedMatch {
  std::string id;
  std::vector<std::string> seat_tokens;  // In seat order. Whoever has one can take that seat.
};

// A seat to take, and what plays it.
struct SeatClaim {
  std::string token;
  ControllerFactory make;
  // These two, and the seat's number, give the controller the seed that Play would.
  std::optional<uint64_t> seed;
  uint64_t match_index = 0;
};

// A connection to a server. Copies share it, and any number of threads may use it at once. The
// message of every error is one line for a user.
//
// A run (Play or PlaySeats) carries all its seats on one stream and calls controllers on threads of
// its own, adding threads while some are slow. It fails as a whole if a controller throws or gives
// an answer that is refused. However it ends, it returns only when no controller is running.
class Client {
 public:
  // Unavailable, within seconds, if nothing answers there.
  static absl::StatusOr<Client> Connect(const ClientOptions& options = {});

  // Creates matches and plays them to their ends, with one entrant for each seat. Their number sets
  // the number of seats where the game lets it vary.
  absl::Status Play(const MatchOptions& matches, std::span<const Entrant> entrants,
                    const PlayOptions& options = {}) const;

  // Creates matches for anyone to play. `labels` is empty, or has one for each seat.
  absl::StatusOr<std::vector<CreatedMatch>> CreateMatches(
      const MatchOptions& matches, std::span<const std::string> labels = {}) const;

  // Takes all these seats at once and plays until their matches have ended.
  absl::Status PlaySeats(std::span<const SeatClaim> seats, const PlayOptions& options = {}) const;

 private:
  explicit Client(std::shared_ptr<const Connection> connection);

  std::shared_ptr<const Connection> connection_;
};

}  // namespace odeon
