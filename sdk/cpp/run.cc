#include "odeon/sdk/cpp/run.h"

#include <array>
#include <bit>
#include <utility>

#include "odeon/sdk/cpp/connection.h"
#include "odeon/sdk/cpp/result_feed.h"
#include "odeon/v1/game_runner.grpc.pb.h"

namespace odeon::sdk {
namespace {

// How soon a schedule that has had to wait is asked again.
constexpr std::chrono::milliseconds kLongestWait{250};

// Ends the seats whose matches ended while the link was down.
void AskAfterMissing(const Connection& connection, Session& session, const std::stop_token& stop) {
  absl::flat_hash_map<std::string, v1::Ended> ends;
  for (const std::string& id : session.MissingMatches()) {
    if (ends.contains(id)) continue;
    v1::GetMatchRequest request;
    request.set_match_id(id);
    const absl::StatusOr<v1::GetMatchResponse> found =
        connection.CallOnce(&v1::GameRunner::Stub::GetMatch, request, stop);
    v1::Ended ended;
    if (absl::IsNotFound(found.status())) {
      ended.set_end(v1::END_ABORTED);
      ended.set_reason("the match has been deleted, with its result");
    } else if (!found.ok()) {
      break;
    } else if (const v1::Match& match = found->match(); match.has_result()) {
      ended.set_end(match.result().end());
      ended.set_reason(match.result().reason());
      *ended.mutable_returns() = match.result().returns();
    } else {
      continue;
    }
    ends[id] = std::move(ended);
  }
  if (!ends.empty()) session.Conclude(ends);
}

absl::Status Drive(const Connection& connection, Session& session, Schedule& schedule,
                   ResultFeed& results, const std::stop_token& stop) {
  while (!schedule.finished()) {
    absl::StatusOr<std::vector<Claim>> claims = schedule.Next();
    if (!claims.ok()) return claims.status();
    // There may be more to create at once, so wait only when there was nothing.
    const Instant deadline = claims->empty() ? results.due().value_or(Now() + kLongestWait) : Now();
    session.Take(*std::move(claims));
    for (Departure& departure : session.AwaitDepartures(deadline)) {
      if (schedule.Completes(departure)) results.Add(std::move(departure));
    }
    if (absl::Status status = session.status(); !status.ok()) return status;
    if (absl::Status status = results.DeliverIfDue(); !status.ok()) return status;
    AskAfterMissing(connection, session, stop);
  }
  return absl::OkStatus();
}

}  // namespace

uint64_t SeedOrFresh(std::optional<uint64_t> seed) {
  return seed ? *seed : std::bit_cast<std::array<uint64_t, 2>>(RandomSeed())[0];
}

absl::Status Run(const Connection& connection, Schedule& schedule, const PlayOptions& options) {
  const absl::Status stopped = absl::CancelledError("the run was stopped");
  ResultFeed results(connection, options);
  absl::Status status;
  {
    Session session(connection);
    const std::stop_callback on_stop(options.stop, [&] { session.Fail(stopped); });
    status = Drive(connection, session, schedule, results, options.stop);
  }
  // Matches that ended before a failure are still reported, if the server is there to ask.
  if (!absl::IsUnavailable(status)) status.Update(results.Deliver());
  return absl::IsCancelled(status) && options.stop.stop_requested() ? stopped : status;
}

}  // namespace odeon::sdk
