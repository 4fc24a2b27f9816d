#include "odeon/sdk/cpp/run.h"

#include <optional>
#include <utility>

#include "odeon/sdk/cpp/result_feed.h"

namespace odeon::sdk {
namespace {

absl::Status Drive(Session& session, Schedule& schedule, ResultFeed& results) {
  while (!schedule.finished()) {
    absl::StatusOr<std::vector<Claim>> claims = schedule.Next();
    if (!claims.ok()) return claims.status();
    // There may be more to create at once, so wait only when there was nothing.
    const std::optional deadline = claims->empty() ? results.due() : Session::Clock::now();
    session.Take(*std::move(claims));
    for (Session::Departure& departure : session.AwaitDepartures(deadline)) {
      if (schedule.Completes(departure)) results.Add(std::move(departure));
    }
    if (absl::Status status = session.status(); !status.ok()) return status;
    if (absl::Status status = results.DeliverIfDue(); !status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Run(const Connection& connection, Schedule& schedule, const PlayOptions& options) {
  const absl::Status stopped = absl::CancelledError("the run was stopped");
  ResultFeed results(connection, options);
  absl::Status status;
  {
    Session session(connection);
    const std::stop_callback on_stop(options.stop, [&] { session.Fail(stopped); });
    status = Drive(session, schedule, results);
  }
  // Matches that ended before a failure are still reported.
  status.Update(results.Deliver());
  return absl::IsCancelled(status) && options.stop.stop_requested() ? stopped : status;
}

}  // namespace odeon::sdk
