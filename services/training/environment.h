#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "odeon/engine/belief.h"
#include "odeon/services/training/episode.h"
#include "odeon/services/training/harvest.h"
#include "odeon/services/training/plan.h"

namespace odeon::training {

// One answer of the client's.
struct Act {
  static constexpr int64_t kResign = -1;

  uint32_t environment = 0;
  uint16_t seat = 0;
  int64_t action = 0;
};

// One episode after another, with the opponents' bots, told to the client as rows. After any call
// that changes it, call Run until that is true. What the rules throw fails the episode. It borrows
// the plan.
class Environment {
 public:
  // Where a seat stands with the client.
  struct Stance {
    bool asked = false;  // It has a row that it has not answered.
    bool illegal = false;
    int reported_return = 0;
    std::vector<int32_t> picks;
    int repeats = 0;  // Of its last answer, that are still to come.
    Answer repeated;
  };

  // All that the future depends on, where there are no opponents. A value.
  struct Position {
    Episode episode;
    std::vector<Stance> stances;
    Random seeds;  // Of the episodes to come.
  };

  Environment(const Plan& plan, uint32_t index);

  void Reset(std::optional<uint64_t> seed);
  // Each is of a seat of its own that is asked, rising, and is below ActionsOf(seat) or resigns.
  // After an end, any begin a new episode.
  void Step(std::span<const Act> acts, Harvest& harvest);
  // The position's episode has begun and has not failed.
  void Replace(const Position& position, std::optional<uint64_t> seed);
  void Sample(const Belief& belief, int seat, std::shared_ptr<const Claim> world_claim,
              std::optional<uint64_t> seed, Harvest& harvest);

  // Plays on until the client is needed. False if the shift was over first.
  bool Run(const Shift& shift);

  // `who` is a seat or the referee. A bot's events are its own to take.
  void ForgetClientsEvents(int who) {
    if (who >= 0 && IsClients(who)) position_.episode.ForgetEvents(who);
  }

  const Position& position() const { return position_; }
  const Episode& episode() const { return position_.episode; }
  bool IsAsked(int seat) const { return episode().IsDue(seat) && position_.stances[seat].asked; }
  bool IsLearners(int seat) const { return opponent_ == 0 || seat == learner_; }
  // The number of actions that the seat chooses among.
  uint64_t ActionsOf(int seat) const;
  // For a seat that is asked. It passes on what the rules throw.
  bool IsLegal(int seat, int64_t action) const;

  // Hints that it will soon be stepped. Each depth follows pointers that the one before has
  // fetched.
  static constexpr size_t kPrefetchDepths = 3;
  void Prefetch(size_t depth) const;

 private:
  bool Picks(int seat) const { return !plan_->digits.empty() && IsLearners(seat); }
  bool IsClients(int seat) const { return bots_.empty() || bots_[seat] == nullptr; }

  template <class Work>
  bool Guard(Harvest& harvest, Work work);
  void Fail(const std::string& reason, Harvest& harvest);
  void TakeSeed(std::optional<uint64_t> seed);
  void Renew();
  void Begin();
  void SeatOpponent(uint64_t number);
  void BeginRecording(const Seed& seed);

  void Take(int seat, int64_t action, Harvest& harvest);
  bool Give(int seat, Answer answer, Harvest& harvest);
  void Forfeit(std::span<const int> seats);
  bool PlayOn(const Shift& shift);
  bool AnswerUnasked(const Shift& shift);
  void AskBot(int seat, const Shift& shift);
  void EnterWorld(const Shift& shift);

  void AddRow(int seat, v1::Standing standing, Harvest& harvest);
  void ReportTurn(Harvest& harvest);
  void ReportEnd(Harvest& harvest);
  void Conclude(Harvest& harvest);

  const Plan* plan_;
  uint32_t index_;
  Position position_;
  uint32_t number_ = 0;  // Of the episode, as rows give it.
  int next_learner_ = 0;
  int learner_ = 0;
  int opponent_ = 0;                               // From 1.
  std::vector<std::unique_ptr<Controller>> bots_;  // By seat, or none.
  std::unique_ptr<Recording> recording_;
  uint64_t credit_ = 0;   // Towards the next recording.
  int passed_over_ = 0;   // In a row.
  int next_unasked_ = 0;  // The seats before it need the client for this step, or nothing.
  bool seed_given_ = false;
  bool begins_ = false;         // Run is to begin an episode.
  bool learner_asked_ = false;  // In this episode.
  bool moved_on_ = false;       // Since the last rows.
  bool copied_ = false;         // It has not been stepped since it was replaced.
};

}  // namespace odeon::training
