// What a HostedMatch does for the bots that the server runs.

#include <algorithm>
#include <utility>

#include "odeon/services/runner/hosted_match.h"
#include "odeon/services/runner/rule_failure.h"

namespace odeon::hosting {

void HostedMatch::AskBots() {
  if (!bots_ || !times_.Gathered()) return;
  if (match_.game().rules().open_seats && !std::exchange(bots_joined_, true)) {
    for (int seat = 0; seat < fixture_->seats() && !match_.ended(); ++seat) {
      if (fixture_->HasBot(seat) && !match_.WillBeIn(seat)) ChangeRoster(seat, /*joins=*/true);
    }
  }
  if (!match_.ended()) bots_->Ask(match_, times_, desk_.now, desk_.thoughts);
}

void HostedMatch::Hear(const Thought& thought, Instant arrival) {
  bots_->Finish(thought);
  if (!thought.outcome || thought.cancelled) return;
  const Thought::Outcome& outcome = *thought.outcome;
  const int seat = thought.seat();
  if (outcome.failure) return Stop(*outcome.failure);
  if (outcome.resigns) return Resign(seat);

  const Match::Seat& own = match_.seats()[seat];
  const bool legal = match_.Allows(seat, outcome.move);
  const bool current = own.prompted && own.decision == thought.decision;
  if (current && !legal) return Stop(BotFailure(seat, "its answer is not legal"));
  if (!current && !(times_.real_time() && legal)) return;

  // A note that is over a limit is no reason to lose the move.
  for (const log::v1::Note& note : outcome.notes) Note(note);
  ShowNotes();
  if (times_.real_time()) return inputs_.Hold(seat, {thought.decision, outcome.move});
  const Micros charged = std::min(outcome.took, times_.Allowance(seat).value_or(Micros::max()));
  if (Answer(seat, outcome.move, charged, /*late=*/false)) desk_.batch.CountStep(metrics_, arrival);
}

}  // namespace odeon::hosting
