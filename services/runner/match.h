#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/viewer.h"
#include "odeon/log/v1/log.pb.h"
#include "odeon/v1/match.pb.h"

namespace odeon::hosting {

// What one input meant to each seat. The caller keeps it between inputs, for its memory.
struct News {
  enum class Prompting : uint8_t { kUnchanged, kOpened, kLapsed };

  struct ForSeat {
    Observation observation;
    Prompting prompting = Prompting::kUnchanged;
  };

  std::vector<ForSeat> seats;
};

// An answer that was accepted.
struct Answered {
  uint32_t decision = 0;     // 0 before the first.
  std::optional<Move> move;  // In the seat's own terms. Nothing where it declined.
  uint64_t charged_micros = 0;
};

// A game being played: its state, and where each seat stands. It is a function of its inputs alone,
// so the same code plays, replays and recovers it. It borrows the game.
//
// Inputs must be valid. They pass on what the rules throw, after which only Stop() is of use.
class Match {
 public:
  struct Seat {
    Viewer viewer;
    uint32_t decision = 0;  // Of the latest prompt.
    bool prompted = false;  // That prompt is open.
    Answered answered;      // Its own, and not one that was played for it.
    uint32_t answers = 0;   // Not those of an opening.
    uint64_t spent_micros = 0;
    std::vector<Event> events;   // The latest of those since it answered.
    uint64_t event_count = 0;    // Of all that it has had.
    int64_t metadata_bytes = 0;  // What all its writes have cost.
  };

  Match(const Game& game, const Seed& seed);

  // A serialised log::v1::Snapshot of a match that has started and not ended.
  std::string Save() const;
  // In place of all inputs up to then, on a match that has had none. False if it is unsound, and
  // the match is then good for nothing.
  bool Restore(std::string_view snapshot);

  // The first four fill in `news` if they complete a step, and Start() and EnterWorld() always do.
  void Start(News& news);
  // The seat is prompted. Returns true if that completed a step.
  bool Answer(const log::v1::Answer& answer, News& news);
  // In a game with open seats. A seat that leaves loses its prompt. True if that completed a step.
  bool ChangeRoster(const log::v1::RosterChange& change, News& news);
  void EnterWorld(std::shared_ptr<const World> world, News& news);
  // Viewers see notes from ShowNotes() on, which must come before the next step.
  void Annotate(const log::v1::Note& note);
  void ShowNotes(News& news);
  // Between two steps: other controllers take the seats, with new clocks and no metadata.
  void HandOver();
  void Stop(std::string reason);
  void Forfeit(const log::v1::Forfeit& forfeit);
  void Adjudicate(const log::v1::Ruling& ruling);

  // What a note counts for against its seat's allowance.
  static int64_t CostOf(const log::v1::Note& note);

  const Game& game() const { return *game_; }
  const State& state() const { return state_; }
  const Happenings& happenings() const { return happenings_; }
  const std::vector<Seat>& seats() const { return seats_; }
  // One that has followed the match from its start. `who` is as for a Viewer.
  Viewer ViewerFor(int who) const;
  bool has_unshown_notes() const { return has_unshown_notes_; }
  bool ended() const { return end_ != v1::END_UNSPECIFIED; }
  bool has_prompts() const { return open_prompts_ > 0; }
  // Whether the answer, in the seat's own terms, is legal now. Nothing is a decline.
  bool Allows(int seat, std::optional<Move> move) const;
  // In a game with open seats: whether the seat is in, once the next step has been taken.
  bool WillBeIn(int seat) const;
  // A change that waits for a step which no answer will bring. Giving it again takes that step.
  std::optional<log::v1::RosterChange> StalledChange() const;
  std::optional<WorldRequest> AwaitedWorld() const;
  std::shared_ptr<const World> MakeWorld(WorldRequest request) const;
  const KeyedChance& chance() const { return chance_; }

  // These three tell of the latest step that went well.
  uint32_t steps() const { return steps_; }
  uint64_t digest() const { return digest_; }
  // Once it has ended.
  void WriteResult(v1::Result& result) const;

 private:
  static constexpr size_t kMaxKeptEvents = 1024;

  int ReturnOf(int seat) const;
  void Step(News& news);
  void FinishStep(News& news);
  void Show(int seat, News::ForSeat& news);

  const Game* game_;
  KeyedChance chance_;
  State state_;
  Happenings happenings_;
  std::vector<Seat> seats_;
  std::optional<Viewer>
      public_;  // Under fog, where what a viewer calls things depends on the past.
  std::optional<WorldRequest> entered_;
  std::vector<SeatMove> moves_;         // Of the step that is being gathered, in true terms.
  std::map<int, Move> roster_changes_;  // By seat: kJoin or kLeave.
  int open_prompts_ = 0;
  bool has_unshown_notes_ = false;
  uint32_t steps_ = 0;
  uint64_t digest_ = 0;
  v1::End end_ = v1::END_UNSPECIFIED;
  std::string reason_;
  std::vector<uint32_t> forfeited_;
  std::vector<uint32_t> absent_;
  std::optional<uint32_t> winner_;  // By a ruling.
};

// 16 hexadecimal digits.
std::string DigestText(uint64_t digest);

}  // namespace odeon::hosting
