#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "odeon/engine/rules.h"

namespace odeon {

enum class Phase : uint8_t { kPlaying, kAwaitingWorld, kAwaitingSeats, kFinished, kTruncated };

struct WorldRequest {
  int source = 0;
  int32_t number = 0;
};

// A game under one set of settings: immutable, and safe to share between threads. Whatever runs its
// rules passes on what they throw; after that, the state is good for nothing.
//
// `happenings` may be null wherever it is taken.
class Game {
 public:
  explicit Game(Rules rules);

  const Schema& schema() const { return rules_.schema; }
  const Rules& rules() const { return rules_; }
  const Attribute<Actor, Range>& returns() const { return returns_; }

  // True if each viewer sees the same addresses in every state.
  bool has_steady_views() const { return has_steady_views_; }

  // Resets `state`, reusing its memory, and performs the start impacts.
  void Start(State& state, Chance& chance, Happenings* happenings = nullptr) const;

  Phase PhaseOf(const State& state) const;
  bool CanAct(const State& state, int seat) const;
  bool IsAvailable(const State& state, int seat, int action) const;
  // Replaces `moves`, in the order in which the rules give them.
  void LegalMoves(const State& state, int seat, std::vector<Move>& moves) const {
    moves.clear();
    if (!InPlay(state)) return;
    for (const Rules::ActionRules& each : rules_.actions) {
      each.action->AppendMoves(state, Actor::InSeat(seat), moves);
    }
  }
  // The values of the choice after `chosen` that lead to a legal move: rising, and in runs.
  std::vector<ValueRun> Options(const State& state, int seat, int action,
                                std::span<const int32_t> chosen) const;
  // Takes any index.
  bool IsLegal(const State& state, int seat, Move move) const;
  std::optional<Move> DefaultMove(const State& state, int seat) const;

  // Plays one step. Each move is legal and from a seat of its own; they may come in any order, and
  // are left in the order in which they were applied. With none, every seat has declined. Any kJoin
  // and kLeave are applied after AfterStep, which does not run for them alone.
  void Step(State& state, std::span<SeatMove> moves, Chance& chance,
            Happenings* happenings = nullptr) const;

  // Set in the phase kAwaitingWorld.
  static std::optional<WorldRequest> AwaitedWorld(const State& state);
  // It may block for long, and throws WorldError. `chance` is that of the steps.
  std::shared_ptr<const World> MakeWorld(WorldRequest request, Chance& chance,
                                         const Cancelled& cancelled = {}) const;
  // Ends that phase, as the last part of the step, or of the start, that asked for the world.
  void EnterWorld(State& state, std::shared_ptr<const World> world, Chance& chance,
                  Happenings* happenings = nullptr) const;
  // Makes the awaited world on this thread, and enters it. False in any other phase, and where
  // the game has only the outline of its world.
  bool EnterAwaitedWorld(State& state, Chance& chance, Happenings* happenings = nullptr) const;

  std::vector<int32_t> Returns(const State& state) const;
  // The same on every platform. It tells of hidden values, so it is not for seats.
  uint64_t Digest(const State& state) const;

  // All but the world, which Restore takes again.
  std::vector<int32_t> Save(const State& state) const;
  absl::StatusOr<State> Restore(std::span<const int32_t> saved,
                                std::shared_ptr<const World> world) const;

 private:
  bool InPlay(const State& state) const {
    return state.cells_[State::kAwaitedSource] == 0 && state.steps() < rules_.schema.step_limit;
  }
  bool HasAction(const State& state, int seat) const;
  void StepWithRoster(State& state, std::span<SeatMove> moves, Chance& chance,
                      Happenings* happenings) const;
  void Play(Impact& impact) const;
  void Order(const State& state, std::span<SeatMove> moves) const;

  Rules rules_;
  Attribute<Actor, Range> returns_;
  bool has_steady_views_;
};

// Sorts runs and joins those that touch.
void JoinRuns(std::vector<ValueRun>& runs);

}  // namespace odeon
