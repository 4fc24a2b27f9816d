#pragma once

#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/budget.h"
#include "odeon/services/runner/limits.h"
#include "odeon/services/runner/live_deals.h"
#include "odeon/services/runner/match.h"
#include "odeon/services/runner/metrics.h"
#include "odeon/services/runner/notice_writer.h"
#include "odeon/services/runner/session.h"
#include "odeon/services/runner/thought.h"
#include "odeon/services/runner/tidings.h"

namespace odeon::hosting {

// What the matches of one worker share: the batch that they add to, and memory that each reuses.
struct Desk {
  const Limits& limits;
  Metrics& metrics;
  Budget& budget;
  LiveDeals& deals;
  const Tidings& tidings;
  Instant now;  // On the match time.
  Batch batch{.number = 1};
  NoticeWriter writer;
  News news;
  Observation observation;
  ViewChange untold;
  log::v1::Entry entry;
  Thoughts thoughts;  // For the server's bots, once the batch is committed.

  // False, with nothing sent, if the notice is too large for a message.
  bool Send(Outlet& outlet, const v1::Notice& notice) { return outlet.Send(notice, limits, batch); }

  void Refuse(Session& session, const v1::Command& command, const Refusal& refusal) {
    metrics.CountRefusal(refusal.verdict);
    Send(session.outlet(), RefusalNotice(refusal, command));
  }
};

}  // namespace odeon::hosting
