#pragma once

#include <absl/functional/any_invocable.h>
#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "odeon/services/runner/mailbox.h"
#include "odeon/services/tournaments/arbiter.h"
#include "odeon/services/tournaments/audience.h"
#include "odeon/services/tournaments/bookings.h"
#include "odeon/services/tournaments/dispatcher.h"
#include "odeon/services/tournaments/standings.h"

namespace odeon::tournaments {

class Director;
using Errand = absl::AnyInvocable<void(Director&)>;
using Inbox = hosting::Mailbox<Errand>;

// Runs one tournament: draws its games, has them played and tells its watchers. It is for one
// thread, which takes the errands of its inbox and calls Work() after them.
class Director {
 public:
  // The inbox must be getting the tournament's results already. Only one that `was_running` can
  // have live matches. It blocks.
  static absl::StatusOr<std::unique_ptr<Director>> Load(const Grounds& grounds, int64_t id,
                                                        bool was_running,
                                                        std::shared_ptr<Inbox> inbox);
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;
  ~Director();

  // Gives the time at which it is to be called again, if no errand comes sooner.
  hosting::Instant Work();
  // Stores what has been decided. Nothing may be shown to a client unless this is OK.
  absl::Status Settle();
  // It has finished, and the store knows.
  bool at_rest() const { return ledger_.finished() && chronicle_->saved(); }

  void TakeResult(const log::v1::GameResult& result) { ledger_.Apply(result); }
  // Someone may have come or gone.
  void NoteRoll() { roll_due_ = true; }
  absl::Status Watch(const std::shared_ptr<hosting::Peer>& peer, bool host);
  void Unwatch(const std::shared_ptr<hosting::Peer>& peer);
  void Dismiss(const absl::Status& status) { audience_.Dismiss(status); }

  const Ledger& ledger() const { return ledger_; }
  Arbiter& arbiter() { return arbiter_; }
  const Standings& standings() const { return standings_; }
  v1::Tournament Outline() const { return WithRemark(standings_.Outline()); }
  v1::Tournament Whole() { return WithRemark(standings_.Whole()); }

 private:
  Director(const Grounds& grounds, std::unique_ptr<Chronicle> chronicle,
           std::shared_ptr<Inbox> inbox);

  void Adopt(const MatchId& match, const log::v1::Engagement& engagement);
  void Abort(const MatchId& match) const;
  void FollowNews();
  void KeepAppointments(hosting::Instant now);
  // True if it has decided anything.
  bool Advance();
  bool NeedsGames() const;
  void Conclude();
  void BeginGames();
  void TakeBooking(const log::v1::Engagement& engagement, const absl::StatusOr<MatchId>& match);
  v1::Tournament WithRemark(v1::Tournament tournament) const;

  const Grounds& grounds_;
  const std::shared_ptr<Inbox> inbox_;
  const std::unique_ptr<Chronicle> chronicle_;
  Ledger& ledger_;
  Standings standings_;
  Arbiter arbiter_;
  Dispatcher dispatcher_;
  DealGuard deal_guard_;
  Audience audience_;
  std::shared_ptr<hosting::Peer> host_;
  std::vector<MatchId> orphans_;  // To be aborted, once the reason is stored.
  bool roll_due_ = true;
  bool check_in_over_ = false;
  // Each is Instant::max() where it does not apply.
  hosting::Instant check_in_end_ = hosting::Instant::max();
  hosting::Instant host_expected_ = hosting::Instant::max();
  hosting::Instant next_attempt_ = hosting::Instant::max();
  // Until that attempt, no more games are live than were when a match was refused.
  uint32_t most_live_;
  std::string refusal_;
  int64_t charged_bytes_ = 0;
};

}  // namespace odeon::tournaments
