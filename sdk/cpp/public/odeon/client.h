#pragma once

// Everything needed to write a controller and to play it on a server. Start from Controller and
// Client::Play.

#include <absl/status/statusor.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/bots/built_in.h"       // IWYU pragma: export
#include "odeon/bots/controller.h"     // IWYU pragma: export
#include "odeon/bots/forward_model.h"  // IWYU pragma: export
#include "odeon/bots/towards.h"        // IWYU pragma: export
#include "odeon/engine/drawing.h"      // IWYU pragma: export
#include "odeon/engine/move_text.h"    // IWYU pragma: export

namespace odeon {

class Connection;

enum class Security : uint8_t {
  kAuto,  // TLS, unless the server is on loopback and no certificates are given.
  kTls,
  kPlain,
};

struct ClientOptions {
  // The defaults, with what is set of ODEON_SERVER, ODEON_TOKEN and ODEON_TLS_CA, which names a
  // file of certificates. NotFound if that cannot be read.
  static absl::StatusOr<ClientOptions> FromEnvironment();

  std::string server = "127.0.0.1:50051";  // HOST:PORT
  // The admin's, a player's or a seat's. Without one the client is a guest.
  std::string token;
  Security security = Security::kAuto;
  std::string trusted_certificates;  // PEM text. The system's unless given.
  // How long a lost server is tried again.
  std::chrono::milliseconds patience = std::chrono::minutes(5);
  // A silent link is pinged this often, and is lost if the answer takes twice as long.
  std::chrono::milliseconds keepalive = std::chrono::seconds(5);
  // For a server that may come back elsewhere: gives HOST:PORT anew for each new link, or nothing
  // while it is down. It is called as `on_link` is.
  std::function<std::optional<std::string>()> locate;
  // Told when the link is lost, and why, and when it is back. It is called on any thread, one call
  // at a time. It must not throw or use the client, and should return soon.
  std::function<void(bool up, std::string_view why)> on_link;
};

// The time that each seat has. Zero is no limit.
struct Clock {
  std::chrono::microseconds move_time{};  // For one answer.
  std::chrono::microseconds bank{};       // For all of a seat's answers.
  std::chrono::microseconds increment{};  // Added to the bank after each answer.
  std::chrono::microseconds join_time{};  // To take the seat. Here zero is one minute.
  // A late seat plays the game's default action, and does not forfeit.
  bool late_plays_default = false;
  // Plays in real time: a step each tick, with each seat's latest answer or its default action.
  std::chrono::microseconds tick{};
  // The same at the game's own steps a second, in place of a tick.
  bool real_time = false;
};

// A step of an ended match. 0 is the start.
struct ForkPoint {
  std::string match_id;
  int step = 0;
};

// One match, or many alike.
struct MatchOptions {
  std::string game;
  int version = 0;  // 0 is the latest.
  Settings settings;
  std::string world;  // A stored world's name or digest, for a game that takes one.
  uint64_t count = 1;
  // With it, a match's deal and its controllers' seeds depend only on this and the match's index.
  std::optional<uint64_t> seed;
  uint64_t first_index = 0;
  std::optional<Clock> clock;
  // Keeps the public's view this far behind.
  std::chrono::microseconds watch_delay{};
  // The server's retention spares these matches. For the admin.
  bool keep = false;
  // In place of a game and its settings: the matches go on from here, with that match's chance, and
  // `seed` is for their controllers alone.
  std::optional<ForkPoint> fork;
};

struct SeatPlan {
  std::string label;
  // Whom the seat is for. Without one it is open, to whoever has its token.
  std::string player;
  // In place of a player: a built-in bot that the server runs, as in "mcts:200".
  std::string bot;
};

enum class MatchEnd : uint8_t { kFinished, kTruncated, kForfeit, kAborted, kAdjudicated };

// "finished", "truncated", "forfeit", "aborted" or "adjudicated".
std::string_view NameOf(MatchEnd end);

// Where the server has deleted the match, or the token may not read it, this holds only what the
// seat was told: `digest` and the lists of seats are then empty, and `steps` is 0. `digest` is
// also empty, while a live match has the same deal, unless the client is the admin or gave the
// seed.
struct MatchResult {
  std::string id;
  uint64_t index = 0;
  std::string game;
  int steps = 0;
  MatchEnd end = MatchEnd::kFinished;
  std::string reason;                // Why it ended, unless the rules ended it.
  std::vector<double> returns;       // In seat order.
  std::string digest;                // Of the final state: 16 hexadecimal digits.
  std::vector<int> forfeited_seats;  // Those that resigned, were late or never came, rising.
  std::vector<int> absent_seats;     // Those of them that never came.
};

struct PlayOptions {
  // Called once for each match, roughly in the order in which they end, on the thread that began
  // the run. What it throws ends the run and is passed on.
  std::function<void(const MatchResult&)> on_result;
  // The most matches that Play has under way at once. Unless given it is 256, or the number of
  // cores where an entrant `thinks`.
  std::optional<int> concurrency;
  // Ends the run with Cancelled.
  std::stop_token stop;
};

// What MatchOptions needs in order to play an uploaded game.
struct AddedGame {
  std::string name;
  int version = 0;
};

struct CreatedMatch {
  std::string id;
  // In seat order. Whoever has one can take that seat. Empty for a player's seat.
  std::vector<std::string> seat_tokens;
};

// A seat to take, and what plays it.
struct SeatClaim {
  std::string token;
  ControllerFactory make;
  // These two, and the seat's number, give the controller the seed that Play would.
  std::optional<uint64_t> seed;
  uint64_t match_index = 0;
};

// A seat of an ended match.
struct RecordedSeat {
  std::string match_id;
  int seat = 0;
  // As in SeatClaim.
  std::optional<uint64_t> seed;
  uint64_t match_index = 0;
};

// How a controller's answers compare with a seat's recorded ones.
struct Comparison {
  struct Difference {
    int step = 0;  // The seat was prompted after this one.
    uint32_t decision = 0;
    // Each is a move as text, "decline" or "resign".
    std::string recorded;
    std::string now;
    std::string view;  // A drawing of what the seat saw.
  };

  int agreed = 0;  // The number of decisions before any difference.
  std::optional<Difference> difference;
};

// A tournament as it stands.
struct TournamentState {
  enum class Stage : uint8_t { kCheckIn, kRunning, kPaused, kFinished };

  struct Placing {
    std::string name;
    uint32_t rank = 0;  // From 1. Those whom nothing parts share one.
    double points = 0;
    uint32_t games = 0;
    uint32_t wins = 0;
    uint32_t draws = 0;
    uint32_t losses = 0;
    uint32_t forfeits = 0;  // Among the losses.
    double buchholz = 0;
    double sonneborn_berger = 0;
    std::optional<double> elo;     // Nothing without a rated game.
    std::optional<double> elo_95;  // Half the width of its 95% interval.
    uint32_t group = 0;            // Ratings compare only within one.
  };

  std::string name;
  std::string game;
  Stage stage = Stage::kCheckIn;
  uint32_t round = 0;  // The latest that has begun, from 1.
  uint32_t games_done = 0;
  uint32_t games_planned = 0;      // 0 where that is open.
  std::string remark;              // What keeps it from going on, or what stopped it.
  std::vector<Placing> standings;  // Best first.
};

// A connection to a server. Copies share it, and any number of threads may use it at once. The
// message of every error is one line for a user.
//
// A run (Play, PlaySeats or PlayGiven) carries all its seats on one stream and calls controllers on
// threads of its own, adding threads while some are slow. It fails as a whole if a controller
// throws or gives an answer that is refused. However it ends, it returns only when no controller is
// running.
//
// Runs and calls outlast a lost link or a restart of the server, within `patience`. A controller is
// not asked twice for one decision, nor is a move played twice.
class Client {
 public:
  // Unavailable, within seconds, if nothing answers there.
  static absl::StatusOr<Client> Connect(const ClientOptions& options = {});

  // Uploads a game that is written as JSON, as the latest of its name. InvalidArgument gives the
  // first mistake and counts the others.
  absl::StatusOr<AddedGame> AddGame(std::string_view json) const;

  // Creates matches and plays them to their ends, with one entrant for each seat. Their number sets
  // the number of seats where the game lets it vary. Where the server has no room for more, it
  // waits for its own to end. If it fails or is stopped it aborts those under way.
  absl::Status Play(const MatchOptions& matches, std::span<const Entrant> entrants,
                    const PlayOptions& options = {}) const;

  // Creates matches for anyone to play. `seats` is empty, or has one for each seat.
  absl::StatusOr<std::vector<CreatedMatch>> CreateMatches(
      const MatchOptions& matches, std::span<const SeatPlan> seats = {}) const;

  // Takes all these seats at once and plays until their matches have ended.
  absl::Status PlaySeats(std::span<const SeatClaim> seats, const PlayOptions& options = {}) const;

  // Plays every seat that the token's player has or is given, until it is stopped or fails. Matches
  // are indexed in the order in which they come.
  absl::Status PlayGiven(const ControllerFactory& make, const PlayOptions& options = {}) const;

  // Gives one new controller the turns that a seat had, in order, until it answers otherwise than
  // the seat did. It is called on this thread, may stand in a debugger for as long as it likes, and
  // what it throws is passed on. Nothing is played or stored.
  absl::StatusOr<Comparison> AskAgain(const RecordedSeat& seat,
                                      const ControllerFactory& make) const;

  // Enters the token's player in an open tournament. PlayGiven then plays its games.
  absl::Status EnterTournament(std::string_view tournament) const;

  // Follows a tournament until it has finished, and gives its final state. `on_change` is called on
  // this thread: at once, a few times a second while anything changes, and after a lost link. What
  // it throws is passed on. `stop` ends the call with Cancelled.
  absl::StatusOr<TournamentState> WatchTournament(
      std::string_view tournament,
      const std::function<void(const TournamentState&)>& on_change = {},
      const std::stop_token& stop = {}) const;

 private:
  explicit Client(std::shared_ptr<const Connection> connection);

  std::shared_ptr<const Connection> connection_;
};

}  // namespace odeon
