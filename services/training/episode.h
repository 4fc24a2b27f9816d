#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "odeon/engine/viewer.h"
#include "odeon/services/training/claim.h"

namespace odeon::training {

// One game being played, without clocks or a log. A value, which borrows the game. With the same
// seed and answers it goes as a hosted match does.
//
// Whatever changes it passes on what the rules throw, after which only Fail() or a new beginning
// is of use.
class Episode {
 public:
  enum class Stage : uint8_t {
    kUnbegun,
    kPlaying,
    kAwaitingWorld,
    kFinished,
    kTruncated,
    kForfeited,
    kFailed
  };

  struct Seat {
    Viewer viewer;  // It has the sightings, and no view.
    bool due = false;
    bool forfeited = false;
    bool keeps_events = false;
    uint32_t decision = 0;
    std::vector<Event> events;  // The latest of those that it has not taken.
  };

  explicit Episode(const Game& game) : game_(&game) {}

  // Says whether a seat's events are kept, from the next beginning on.
  void KeepEvents(int seat, bool keeps);
  void Begin(const Seed& seed);
  // Begins at a state that was made up. `first` is asked first, if the game takes the first answer.
  void BeginAt(State state, const Seed& seed, int first, std::shared_ptr<const Claim> world_claim);
  // Other chance from here on.
  void Reseed(const Seed& seed);

  // The seat is due. The move is legal and in true terms, or nothing to decline. False if the step
  // only waits for other seats that were due already.
  bool Answer(int seat, std::optional<Move> move);
  // In the stage kAwaitingWorld. It may block for long.
  std::shared_ptr<const World> MakeWorld(const Cancelled& cancelled) const;
  // The claim lasts as long as any copy is in that world.
  void EnterWorld(std::shared_ptr<const World> world, std::shared_ptr<const Claim> claim);
  void Forfeit(std::span<const int> seats);
  void Fail() { stage_ = Stage::kFailed; }
  void ForgetEvents(int seat) { seats_[seat].events.clear(); }
  // Hints that it will soon be stepped.
  void Prefetch() const;

  const Game& game() const { return *game_; }
  const State& state() const { return state_; }
  const Happenings& happenings() const { return happenings_; }
  const Seat& seat(int seat) const { return seats_[seat]; }
  Stage stage() const { return stage_; }
  bool ended() const { return stage_ >= Stage::kFinished; }
  // Whether the seat is to act. Where the first answer takes the step, one seat is at a time.
  bool IsDue(int seat) const { return stage_ == Stage::kPlaying && seats_[seat].due; }
  // Unless it has failed.
  int ReturnOf(int seat) const;

 private:
  static constexpr size_t kMostKeptEvents = 1024;

  void AddSeats();
  void ClearSeats();
  void FinishStep(std::optional<int> first = std::nullopt);
  void Ask(int seat);
  void AskNext();

  const Game* game_;
  Stage stage_ = Stage::kUnbegun;
  KeyedChance chance_{Seed{}};
  Random order_{0};  // Of the seats, where the first answer takes the step.
  State state_;
  Happenings happenings_;
  std::shared_ptr<const Claim> world_claim_;
  std::vector<Seat> seats_;
  std::vector<SeatMove> moves_;  // Of the step that is being gathered.
  std::vector<int> unasked_;     // Those that may act in it once the due one has declined.
  int due_ = 0;
};

}  // namespace odeon::training
