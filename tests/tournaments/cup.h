#pragma once

// Short ways for a test to hold a tournament, and to play in it.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "odeon/v1/tournaments.pb.h"
#include "services/harness/test_server.h"

namespace odeon::harness {

// Games for a plan: in the one the first seat wins, and the other is always drawn.
inline constexpr const char* kFirstSeatWins =
    "game: 'endless' settings {key: 'win_at' value: '1'} ";
inline constexpr const char* kAlwaysDrawn = "game: 'endless' settings {key: 'steps' value: '1'} ";

// Entrants for a plan, who are named "a", "b" and so on.
std::string Bots(int count, const std::string& bot = "random");
// One with a player of the same name.
std::string Remote(const std::string& name, const std::string& more = "");

// The tournament "cup" on a server, as its admin sees it. It outlasts the server's restarts.
class Cup {
 public:
  using Condition = std::function<bool(const v1::Tournament&)>;

  // Throws unless the plan, which lacks the name, is accepted.
  Cup(const TestServer& server, const std::string& plan);

  v1::Tournament Now() const;
  // The first update that meets the condition.
  v1::Tournament Await(const Condition& condition) const;
  v1::Tournament End() const;
  std::vector<v1::TournamentGame> Games() const;
  // Waits until it is the host.
  std::unique_ptr<Call> Host() const;

  // They take the enumerator's last words, as in "PLAY_AGAIN".
  absl::Status Control(const std::string& control) const;
  absl::Status Change(const std::string& entrant, const std::string& change) const;

 private:
  const TestServer& server_;
};

const v1::Placing& LineOf(const v1::Tournament& tournament, const std::string& name);
// Each line as "RANK NAME POINTS".
std::vector<std::string> Ranking(const v1::Tournament& tournament);

// A player's stream, which takes the seats that it is given.
class Contestant {
 public:
  explicit Contestant(const Client& player);

  // Waits for the next seat.
  v1::Notice Sit() { return stream_->Next(&v1::Notice::has_seated); }
  void Resign(const v1::Notice& seat);
  void ResignNext(int games);

 private:
  std::shared_ptr<NoticeStream> stream_;
};

}  // namespace odeon::harness
