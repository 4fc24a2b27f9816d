#pragma once

#include <absl/status/status.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/chance.h"
#include "odeon/engine/rules.h"
#include "odeon/engine/view.h"

namespace odeon {

// A legal move, kDecline, or what Turn::Resign returns.
using Answer = std::optional<Move>;
inline constexpr std::nullopt_t kDecline = std::nullopt;

// One decision of one seat, and all that the seat may know when it makes it. A turn, and whatever
// it lends, lasts until Controller::Act returns.
class Turn {
 public:
  // Who sees a piece of metadata during the match. The replay keeps it either way.
  enum class Readers : uint8_t { kThisSeat, kEveryone };

  virtual ~Turn() = default;

  // From 0.
  virtual int seat() const = 0;
  virtual const View& view() const = 0;
  const Schema& schema() const { return view().schema(); }
  // Those since the seat's last turn, in order.
  virtual std::span<const Event> events() const = 0;

  // Every legal move, rising. Empty where the game has too many to list: there, go choice by choice
  // and let ActionSchema::Encode make the move.
  virtual std::span<const Move> moves() const = 0;
  // The available actions, as rising indexes into schema().actions. Never empty.
  virtual std::vector<int> Actions() const = 0;
  // The values of the choice after `chosen` that lead to a legal move: rising, and in runs. Empty
  // if there are none, or if it had to ask the server and the turn was cancelled. Throws
  // std::invalid_argument if there is no such action or choice.
  virtual std::vector<ValueRun> Options(int action, std::span<const int32_t> chosen) = 0;
  // True where the game takes the first answer, and the seat may leave the step to others.
  virtual bool may_decline() const = 0;

  // What is left now of the time for this answer, and of the seat's bank. Nothing where the match
  // sets no such limit. The server also counts the way there and back, so keep a margin.
  virtual std::optional<std::chrono::microseconds> time_left() const = 0;
  virtual std::optional<std::chrono::microseconds> bank() const = 0;
  // What the bank gains after each answer.
  virtual std::chrono::microseconds increment() const = 0;

  // Gives up the match once Act has returned, even in a cancelled turn: `return turn.Resign();`
  virtual Answer Resign() = 0;

  // Attaches UTF-8 text to the seat, along with the answer. An empty value removes the key.
  virtual void Annotate(std::string_view key, std::string_view value, Readers readers) = 0;

  // True once any answer would be dropped: another seat took the step, the seat was late, or the
  // match or the run is over. A controller that thinks for long should ask now and then, and
  // return.
  virtual bool cancelled() const = 0;
};

// What a seat knows once its match is over. It lasts until Controller::OnEnd returns.
struct Ending {
  const View& view;
  std::span<const Event> events;  // Those since the seat's last turn.
};

// Plays one seat of one match. Its methods are called one at a time, though not always on the same
// thread, and may block or throw. Different controllers may run at once.
class Controller {
 public:
  virtual ~Controller() = default;

  virtual Answer Act(Turn& turn) = 0;

  // The match is over. One that was over before the seat was taken gets no controller at all. If
  // it ended while the link was down, the view and events are the last that arrived.
  virtual void OnEnd(const Ending& /*ending*/) {}
};

// The place that a new controller is to fill.
struct Seating {
  std::string match_id;
  uint64_t match_index = 0;
  int seat = 0;
  // For the controller's own chance. It is unrelated to the match's.
  Seed seed{};
  // What the server has bound itself to. The match's replay shows that its deal follows from it.
  std::string seed_commitment;
};

// Called once for each seat of each match, perhaps on several threads at once.
using ControllerFactory = std::function<std::unique_ptr<Controller>(const Seating&)>;

// Whoever plays a seat, match after match.
struct Entrant {
  std::string label;  // What listings and replays call it.
  ControllerFactory make;
  // If set, it is asked before any match is created whether it can play the game.
  std::function<absl::Status(const Schema&)> check;
  // Its controllers keep a core busy, so that too many at once would run out of time.
  bool thinks = false;
};

}  // namespace odeon
