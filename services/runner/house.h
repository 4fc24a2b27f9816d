#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "odeon/services/runner/desk.h"
#include "odeon/services/runner/fixture.h"
#include "odeon/services/runner/seed_proof.h"
#include "odeon/services/runner/timekeeper.h"

namespace odeon::hosting {

class HostedMatch;

// Everyone who is connected to one match, at its seats or watching, and what each is told. It
// passes on what the rules throw.
class House {
 public:
  // It borrows all of these.
  House(Desk& desk, const MatchId& id, const Fixture& fixture, const Match& match,
        Timekeeper& times);

  const Commitment& commitment() const { return commitment_; }
  void set_commitment(const Commitment& commitment) { commitment_ = commitment; }

  void Prefetch() const { __builtin_prefetch(holders_.data()); }

  // Gives the seat to `session`, and tells whoever held it. Commands for it go to `hosted`.
  void Seat(Session& session, int seat, const v1::Take& take, HostedMatch& hosted);
  // For a stream that has gone.
  void Vacate(int seat, bool excused = false);
  // `who` is a seat of the match, Viewer::kPublic or Viewer::kReferee.
  void Watch(std::shared_ptr<Peer> peer, int who, bool compact);
  void Unwatch(const Peer& peer);

  void Tell(int seat, v1::Notice& notice);
  void TellAccepted(int seat, const Answered& answered);
  void TellOptions(int seat, const Question& question);
  void TellLapse(int seat) { TellChange(seat, {}, {}, false, true); }
  // These tell the desk's news.
  void TellStep();
  void TellNotes();
  // And lets everyone go.
  void TellEnd(const v1::Result& result);

 private:
  struct Holder {
    Session* session = nullptr;
    uint32_t handle = 0;
    bool compact = false;
    bool brief = false;
    absl::InlinedVector<Cell, 6> untold;  // Changes that wait for its next notice, by address.

    // False, with nothing done, unless the change is of a few values alone.
    bool Absorb(const ViewChange& change);
  };

  struct Watcher {
    Outlet outlet;
    Viewer viewer;
    bool compact = false;
    bool gone = false;
  };

  v1::Notice SeatedNotice(int who, bool compact, bool with_schema) const;
  void TellSeats();
  // The first of these two tells what was untold as well.
  void TellChange(int seat, const ViewChange& change, std::span<const Event> events, bool prompts,
                  bool closes_prompt);
  void TellSight(int seat, const ViewChange& change, std::span<const Event> events, bool prompts,
                 bool closes_prompt);
  void TellUntold(int seat, std::span<const Event> events = {}, bool prompts = false,
                  bool closes_prompt = false);
  void WriteTime(int seat, v1::Prompt& prompt) const;
  void Unseat(int seat, std::string reason);
  void TellWatcher(Watcher& watcher, const v1::Notice& notice);
  void TellObservation(Watcher& watcher);
  void Dismiss(Watcher& watcher, absl::Status status);

  Desk& desk_;
  const MatchId& id_;
  const Fixture& fixture_;
  const Match& match_;
  Timekeeper& times_;
  Commitment commitment_;
  std::vector<Holder> holders_;
  std::vector<Watcher> watchers_;
};

}  // namespace odeon::hosting
