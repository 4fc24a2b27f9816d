#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/core.h>
#include <odeon/client.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "odeon/sdk/cpp/connection.h"
#include "odeon/sdk/cpp/run.h"
#include "odeon/sdk/cpp/text.h"
#include "odeon/v1/game_runner.grpc.pb.h"

namespace odeon {
namespace {

using sdk::Claim;
using sdk::IsUtf8;
using sdk::Schedule;
using sdk::Session;

// Half of what the protocol allows, so that play starts while the rest are being created.
constexpr uint64_t kMaxSeatsPerRequest = 8192;

uint64_t SeedOrFresh(std::optional<uint64_t> seed) {
  return seed ? *seed : std::bit_cast<std::array<uint64_t, 2>>(RandomSeed())[0];
}

absl::StatusOr<v1::CreateMatchesRequest> RequestFor(const MatchOptions& matches,
                                                    std::span<const std::string> labels) {
  const auto is_text = [](const auto& setting) {
    return IsUtf8(setting.first) && IsUtf8(setting.second);
  };
  if (!IsUtf8(matches.game) || !std::ranges::all_of(matches.settings, is_text) ||
      !std::ranges::all_of(labels, IsUtf8)) {
    return absl::InvalidArgumentError("a game's name, its settings and labels must be UTF-8");
  }
  v1::CreateMatchesRequest request;
  request.set_game(matches.game);
  request.set_version(matches.version);
  request.mutable_settings()->insert(matches.settings.begin(), matches.settings.end());
  for (const std::string& label : labels) request.add_seats()->set_label(label);
  request.set_count(std::min<uint64_t>(matches.count, UINT32_MAX));
  if (matches.seed) request.set_seed(*matches.seed);
  request.set_first_index(matches.first_index);
  return request;
}

// Creates matches as others end, to keep a number of them under way.
class NewMatches final : public Schedule {
 public:
  NewMatches(const Connection& connection, v1::CreateMatchesRequest request,
             const MatchOptions& matches, std::span<const Entrant> entrants,
             const PlayOptions& options)
      : connection_(connection),
        runner_(connection.channel()),
        request_(std::move(request)),
        matches_(matches),
        entrants_(entrants),
        options_(options) {}

  absl::StatusOr<std::vector<Claim>> Next() override {
    const uint64_t count =
        std::min({matches_.count - created_, uint64_t{options_.concurrency - seats_left_.size()},
                  std::max<uint64_t>(1, kMaxSeatsPerRequest / entrants_.size())});
    std::vector<Claim> claims;
    if (count == 0) return claims;
    request_.set_count(count);
    request_.set_first_index(matches_.first_index + created_);
    absl::StatusOr<v1::CreateMatchesResponse> response =
        connection_.Call(runner_, &v1::GameRunner::Stub::CreateMatches, request_, options_.stop);
    if (!response.ok()) return response.status();
    claims.reserve(count * entrants_.size());
    for (v1::CreatedMatch& match : *response->mutable_matches()) {
      const uint64_t index = matches_.first_index + created_++;
      seats_left_[index] = entrants_.size();
      for (int seat = 0; seat < std::ssize(entrants_); ++seat) {
        claims.push_back({std::move(*match.mutable_seat_tokens(seat)), &entrants_[seat].make,
                          controller_seed_, index});
      }
    }
    return claims;
  }

  bool Completes(const Session::Departure& departure) override {
    if (--seats_left_.at(departure.match_index) > 0) return false;
    seats_left_.erase(departure.match_index);
    return true;
  }

  bool finished() const override { return created_ == matches_.count && seats_left_.empty(); }

 private:
  const Connection& connection_;
  v1::GameRunner::Stub runner_;
  v1::CreateMatchesRequest request_;
  const MatchOptions& matches_;
  std::span<const Entrant> entrants_;
  const PlayOptions& options_;
  uint64_t controller_seed_ = SeedOrFresh(matches_.seed);
  uint64_t created_ = 0;
  absl::flat_hash_map<uint64_t, size_t> seats_left_;  // By the index of a match under way.
};

class GivenSeats final : public Schedule {
 public:
  explicit GivenSeats(std::span<const SeatClaim> seats) : seats_left_(seats.size()) {
    for (const SeatClaim& seat : seats) {
      untaken_.push_back({seat.token, &seat.make, SeedOrFresh(seat.seed), seat.match_index});
    }
  }

  absl::StatusOr<std::vector<Claim>> Next() override { return std::exchange(untaken_, {}); }

  bool Completes(const Session::Departure& departure) override {
    --seats_left_;
    return ended_.insert(departure.match_id).second;
  }

  bool finished() const override { return seats_left_ == 0; }

 private:
  std::vector<Claim> untaken_;
  size_t seats_left_;
  absl::flat_hash_set<std::string> ended_;
};

}  // namespace

std::string_view NameOf(MatchEnd end) {
  constexpr std::array kNames = {"finished", "truncated", "forfeit", "aborted"};
  return kNames.at(static_cast<size_t>(end));
}

Client::Client(std::shared_ptr<const Connection> connection) : connection_(std::move(connection)) {}

absl::StatusOr<Client> Client::Connect(const ClientOptions& options) {
  absl::StatusOr<Connection> connection = Connection::Open(options);
  if (!connection.ok()) return connection.status();
  return Client(std::make_shared<const Connection>(*std::move(connection)));
}

absl::Status Client::Play(const MatchOptions& matches, std::span<const Entrant> entrants,
                          const PlayOptions& options) const {
  if (options.concurrency < 1) {
    return absl::InvalidArgumentError(
        fmt::format("the concurrency must be at least 1, not {}", options.concurrency));
  }
  if (entrants.empty()) return absl::InvalidArgumentError("give one entrant for each seat");
  std::vector<std::string> labels;
  for (const Entrant& entrant : entrants) {
    if (!entrant.make) {
      return absl::InvalidArgumentError(
          fmt::format("the entrant of seat {} has no controller factory", labels.size()));
    }
    labels.push_back(entrant.label);
  }
  absl::StatusOr<v1::CreateMatchesRequest> request = RequestFor(matches, labels);
  if (!request.ok()) return request.status();
  NewMatches schedule(*connection_, *std::move(request), matches, entrants, options);
  return sdk::Run(*connection_, schedule, options);
}

absl::StatusOr<std::vector<CreatedMatch>> Client::CreateMatches(
    const MatchOptions& matches, std::span<const std::string> labels) const {
  std::vector<CreatedMatch> created;
  if (matches.count == 0) return created;
  const absl::StatusOr<v1::CreateMatchesRequest> request = RequestFor(matches, labels);
  if (!request.ok()) return request.status();
  v1::GameRunner::Stub runner(connection_->channel());
  const absl::StatusOr<v1::CreateMatchesResponse> response =
      connection_->Call(runner, &v1::GameRunner::Stub::CreateMatches, *request);
  if (!response.ok()) return response.status();
  for (const v1::CreatedMatch& match : response->matches()) {
    created.push_back({match.id(), {match.seat_tokens().begin(), match.seat_tokens().end()}});
  }
  return created;
}

absl::Status Client::PlaySeats(std::span<const SeatClaim> seats, const PlayOptions& options) const {
  for (const SeatClaim& seat : seats) {
    if (!seat.make) return absl::InvalidArgumentError("a seat's claim has no controller factory");
    if (!IsUtf8(seat.token)) return absl::InvalidArgumentError("a seat token is not UTF-8");
  }
  GivenSeats schedule(seats);
  return sdk::Run(*connection_, schedule, options);
}

}  // namespace odeon
