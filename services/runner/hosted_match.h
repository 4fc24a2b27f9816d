#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "odeon/services/runner/adjudication.h"
#include "odeon/services/runner/bot_seats.h"
#include "odeon/services/runner/desk.h"
#include "odeon/services/runner/fixture.h"
#include "odeon/services/runner/held_inputs.h"
#include "odeon/services/runner/house.h"
#include "odeon/services/runner/journal.h"
#include "odeon/services/runner/world_loads.h"

namespace odeon::hosting {

// A live match. It judges each input, and logs and tells what comes of it. All but Stop() and
// Finish() pass on what the rules throw, which is answered by Stop().
class HostedMatch {
 public:
  struct Parts {
    MatchId id;
    std::shared_ptr<const Fixture> fixture;
    const GameMetrics& metrics;
    Journal& journal;
    uint64_t deal = 0;
    Seed bot_seed{};
  };

  HostedMatch(Desk& desk, Parts parts, Match match);
  // The budget has been charged for one match of the fixture's footprint, and gets it back.
  ~HostedMatch();
  HostedMatch(const HostedMatch&) = delete;
  HostedMatch& operator=(const HostedMatch&) = delete;

  // One of these comes first: for a new match, a fork, or one that was rebuilt from its log.
  void Start(const Seed& seed, const Seed& salt);
  void Inherit(const Commitment& commitment, const BuiltLog& shared);
  void Resume(const Commitment& commitment, uint64_t tail_offset, std::string tail,
              const std::optional<Adjudicator>& adjudicator);

  // Gives the seat to `session`. In a game with open seats it then joins, unless it is in.
  void Seat(Session& session, int seat, const v1::Take& take);
  // `command` is for a seat that `session` holds.
  void Act(Session& session, int seat, const v1::Command& command, Moment arrival);
  void Ask(Session& session, int seat, const v1::Command& command);
  void Annotate(Session& session, int seat, const v1::Command& command);
  void Resign(int seat);
  // Notes are told once for a whole batch, so that a flood of them floods nobody else.
  void ShowNotes();

  // Leaves on the desk what the server's bots have to think about, once the other seats have come.
  // Call it after every call that may have changed that.
  void AskBots();
  // One of those thoughts has come back.
  void Hear(const Thought& thought, Instant arrival);

  // Deals with what had run out by `at`.
  void Expire(Instant at);
  // Ask again after every call that may have changed it.
  Instant NextCheck() {
    times_.KeepPace(desk_.now);
    return times_.NextCheck(desk_.now);
  }

  // The world that has to be made, unless that is under way.
  std::optional<WorldRequest> UnorderedWorld() const {
    return load_ ? std::nullopt : match_.AwaitedWorld();
  }
  void AwaitWorld(LoadTicket load) { load_ = std::move(load); }
  void EnterWorld(std::shared_ptr<const World> world);

  // `cause` is the answer whose step failed, if one did.
  void Stop(std::string reason, const log::v1::Answer* cause = nullptr);
  // Stores and tells the result of a match that has ended. Nothing may follow.
  void Finish();

  // Hints that a command is coming. It changes nothing.
  static constexpr size_t kPrefetchDepths = 3;
  void Prefetch(size_t depth) const;

  const MatchId& id() const { return log_.id; }
  const Fixture& fixture() const { return *fixture_; }
  const Match& match() const { return match_; }
  const Commitment& commitment() const { return house_.commitment(); }
  House& house() { return house_; }
  // For its worker to keep.
  Instant& timer() { return timer_; }

 private:
  void LogStep(log::v1::Entry& entry);
  void PlayOpening();
  // Logs and plays an answer. True if it completed a step.
  bool Answer(int seat, std::optional<Move> move, Micros charged, bool late);
  // After a step, and before it is told.
  void Adjudicate();
  void ChangeRoster(int seat, bool joins);
  // Logs and plays a note, or tells why not.
  std::optional<Refusal> Note(const log::v1::Note& note);
  // In real time.
  void Hold(Session& session, int seat, const v1::Command& command);
  void Supersede(int seat, const Answered& answer, std::string why);
  void Tick();
  void PlayDefaults(const std::vector<int>& late);
  void Forfeit(std::span<const int> seats, std::string reason);
  // Charges the budget for what has grown. Unless `must`, that can be refused.
  absl::Status Reserve(int64_t metadata_bytes, bool must);

  Desk& desk_;
  std::shared_ptr<const Fixture> fixture_;
  const GameMetrics& metrics_;
  Journal& journal_;
  uint64_t deal_;
  MatchLog log_;
  Match match_;
  Timekeeper times_;
  House house_;
  int64_t metadata_bytes_ = 0;
  int64_t extra_bytes_ = 0;  // Charged beyond the footprint.
  Instant timer_ = Instant::max();
  LoadTicket load_;
  HeldInputs inputs_;
  std::unique_ptr<BotSeats> bots_;            // Null if it has none.
  std::unique_ptr<Adjudicator> adjudicator_;  // Likewise.
  bool bots_joined_ = false;
};

}  // namespace odeon::hosting
