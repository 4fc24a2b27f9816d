#include "odeon/sdk/cpp/new_matches.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "odeon/sdk/cpp/connection.h"
#include "odeon/sdk/cpp/match_messages.h"
#include "odeon/v1/game_runner.grpc.pb.h"

namespace odeon::sdk {
namespace {

using Stub = v1::GameRunner::Stub;

// Half of what the protocol allows, so that play starts while the rest are being created.
constexpr uint64_t kMaxSeatsPerRequest = 8192;
constexpr std::chrono::milliseconds kTimeToAbort{2000};

int DefaultConcurrency(std::span<const Entrant> entrants) {
  if (std::ranges::none_of(entrants, &Entrant::thinks)) return 256;
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace

NewMatches::NewMatches(const Connection& connection, v1::CreateMatchesRequest request,
                       const MatchOptions& matches, std::span<const Entrant> entrants,
                       const PlayOptions& options)
    : connection_(connection),
      request_(std::move(request)),
      matches_(matches),
      entrants_(entrants),
      options_(options),
      controller_seed_(SeedOrFresh(matches.seed)),
      concurrency_(options.concurrency.value_or(DefaultConcurrency(entrants))),
      room_(concurrency_) {}

bool NewMatches::Prepare() {
  if (options_.stop.stop_requested()) return false;
  if (!request_.request_id().empty()) return true;
  const uint64_t count =
      std::min({matches_.count - created_, room_ - std::min<uint64_t>(room_, under_way_.size()),
                std::max<uint64_t>(1, kMaxSeatsPerRequest / entrants_.size())});
  if (count == 0) return false;
  request_.set_count(count);
  request_.set_first_index(matches_.first_index + created_);
  GiveNewId(request_);
  return true;
}

absl::StatusOr<std::vector<Claim>> NewMatches::Next() {
  while (Prepare()) {
    // With matches under way, it is their stream that finds out whether the server is lost.
    absl::StatusOr<v1::CreateMatchesResponse> response =
        under_way_.empty() ? connection_.Call(&Stub::CreateMatches, request_, options_.stop)
                           : connection_.CallOnce(&Stub::CreateMatches, request_, options_.stop);
    if (response.ok()) {
      room_ = std::min(room_ + 1, concurrency_);
      return Adopt(*response);
    }
    const absl::Status& status = response.status();
    if (absl::IsUnavailable(status) && !under_way_.empty()) break;
    if (!absl::IsCancelled(status)) request_.clear_request_id();
    room_ = under_way_.size() + request_.count() / 2;
    if (!absl::IsResourceExhausted(status) || room_ == 0) return status;
  }
  return std::vector<Claim>();
}

std::vector<Claim> NewMatches::Adopt(v1::CreateMatchesResponse& response) {
  request_.clear_request_id();
  std::vector<Claim> claims;
  claims.reserve(response.matches_size() * entrants_.size());
  for (v1::CreatedMatch& match : *response.mutable_matches()) {
    const uint64_t index = matches_.first_index + created_++;
    for (int seat = 0; seat < std::ssize(entrants_); ++seat) {
      claims.push_back({match.seat_tokens(seat), &entrants_[seat].make, controller_seed_, index});
    }
    under_way_[index] = {std::move(match), entrants_.size()};
  }
  return claims;
}

bool NewMatches::Completes(const Departure& departure) {
  if (--under_way_.at(departure.match_index).seats_left > 0) return false;
  under_way_.erase(departure.match_index);
  return true;
}

void NewMatches::Abort() {
  if (!request_.request_id().empty()) {
    auto response = connection_.CallOnce(&Stub::CreateMatches, request_, {}, kTimeToAbort);
    if (response.ok()) Adopt(*response);
  }
  const Instant deadline = Now() + kTimeToAbort;
  v1::AbortMatchRequest request;
  request.set_reason("the run ended before the match did");
  for (const auto& [index, match] : under_way_) {
    request.set_match_id(match.created.id());
    *request.mutable_seat_tokens() = match.created.seat_tokens();
    const auto aborted = connection_.CallOnce(&Stub::AbortMatch, request, {}, kTimeToAbort);
    // The one refusal that says nothing of the next match is that this one has ended.
    if (Now() > deadline || !(aborted.ok() || absl::IsFailedPrecondition(aborted.status()))) return;
  }
}

}  // namespace odeon::sdk
