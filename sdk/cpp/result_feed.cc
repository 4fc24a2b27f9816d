#include "odeon/sdk/cpp/result_feed.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "odeon/sdk/cpp/connection.h"
#include "odeon/sdk/cpp/match_messages.h"
#include "odeon/v1/replays.grpc.pb.h"

namespace odeon::sdk {
namespace {

constexpr std::chrono::milliseconds kResultsGather{10};
constexpr size_t kMaxBatch = 1000;

}  // namespace

void ResultFeed::Add(Departure match) {
  if (!options_.on_result) return;
  if (!due_) due_ = Now() + kResultsGather;
  waiting_.push_back(std::move(match));
}

absl::Status ResultFeed::DeliverIfDue() {
  return due_ && *due_ <= Now() ? Deliver() : absl::OkStatus();
}

absl::Status ResultFeed::Deliver() {
  std::vector<Departure> matches = std::exchange(waiting_, {});
  due_.reset();
  for (std::span rest = std::span(matches); !rest.empty();) {
    const size_t size = std::min(rest.size(), kMaxBatch);
    if (absl::Status status = DeliverBatch(rest.first(size)); !status.ok()) return status;
    rest = rest.subspan(size);
  }
  return absl::OkStatus();
}

absl::Status ResultFeed::DeliverBatch(std::span<Departure> matches) const {
  v1::BatchGetResultsRequest request;
  for (const Departure& match : matches) {
    request.add_match_ids(match.match_id);
    v1::Deal& deal = *request.add_deals();
    deal.set_seed(match.seed);
    deal.set_index(match.match_index);
  }
  absl::StatusOr<v1::BatchGetResultsResponse> response =
      connection_.Call(&v1::Replays::Stub::BatchGetResults, request, options_.stop);
  if (absl::IsNotFound(response.status()) || absl::IsPermissionDenied(response.status())) {
    if (const size_t half = matches.size() / 2; half > 0) {
      const absl::Status first = DeliverBatch(matches.first(half));
      return first.ok() ? DeliverBatch(matches.subspan(half)) : first;
    }
    *response.emplace().add_results() = ResultAsTold(matches[0].told);
  }
  if (!response.ok()) return response.status();
  if (response->results_size() != request.match_ids_size()) {
    return absl::InternalError("the server did not give one result for each match");
  }
  auto match = matches.begin();
  for (const v1::Result& message : response->results()) {
    if (options_.stop.stop_requested()) return absl::CancelledError();
    MatchResult result = ResultOf(message);
    result.id = std::move(match->match_id);
    result.index = match->match_index;
    result.game = std::move(match->game);
    options_.on_result(result);
    ++match;
  }
  return absl::OkStatus();
}

}  // namespace odeon::sdk
