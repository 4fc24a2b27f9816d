#include "odeon/sdk/cpp/result_feed.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "odeon/sdk/cpp/connection.h"
#include "odeon/v1/replays.grpc.pb.h"

namespace odeon::sdk {
namespace {

constexpr std::chrono::milliseconds kGathering{10};
constexpr size_t kMaxBatch = 1000;

MatchEnd EndOf(v1::End end) {
  switch (end) {
    case v1::END_FINISHED:
      return MatchEnd::kFinished;
    case v1::END_TRUNCATED:
      return MatchEnd::kTruncated;
    case v1::END_FORFEIT:
      return MatchEnd::kForfeit;
    default:
      return MatchEnd::kAborted;
  }
}

}  // namespace

void ResultFeed::Add(Session::Departure match) {
  if (!options_.on_result) return;
  if (!due_) due_ = Session::Clock::now() + kGathering;
  waiting_.push_back(std::move(match));
}

absl::Status ResultFeed::DeliverIfDue() {
  return due_ && *due_ <= Session::Clock::now() ? Deliver() : absl::OkStatus();
}

absl::Status ResultFeed::Deliver() {
  std::vector<Session::Departure> matches = std::exchange(waiting_, {});
  due_.reset();
  for (std::span rest = std::span(matches); !rest.empty();) {
    const size_t size = std::min(rest.size(), kMaxBatch);
    if (absl::Status status = DeliverBatch(rest.first(size)); !status.ok()) return status;
    rest = rest.subspan(size);
  }
  return absl::OkStatus();
}

absl::Status ResultFeed::DeliverBatch(std::span<Session::Departure> matches) const {
  v1::BatchGetResultsRequest request;
  for (const Session::Departure& match : matches) request.add_match_ids(match.match_id);
  v1::Replays::Stub replays(connection_.channel());
  const absl::StatusOr<v1::BatchGetResultsResponse> response =
      connection_.Call(replays, &v1::Replays::Stub::BatchGetResults, request, options_.stop);
  if (!response.ok()) return response.status();
  if (response->results_size() != request.match_ids_size()) {
    return absl::InternalError("the server did not give one result for each match");
  }
  auto match = matches.begin();
  for (const v1::Result& result : response->results()) {
    if (options_.stop.stop_requested()) return absl::CancelledError();
    options_.on_result({.id = std::move(match->match_id),
                        .index = match->match_index,
                        .game = std::move(match->game),
                        .steps = static_cast<int>(result.steps()),
                        .end = EndOf(result.end()),
                        .reason = result.reason(),
                        .returns = {result.returns().begin(), result.returns().end()},
                        .digest = result.digest()});
    ++match;
  }
  return absl::OkStatus();
}

}  // namespace odeon::sdk
