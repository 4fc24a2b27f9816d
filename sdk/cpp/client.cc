#include <absl/container/flat_hash_set.h>
#include <fmt/core.h>
#include <odeon/client.h>

#include <algorithm>
#include <array>
#include <utility>

#include "odeon/proto/schema_message.h"
#include "odeon/sdk/cpp/connection.h"
#include "odeon/sdk/cpp/match_messages.h"
#include "odeon/sdk/cpp/new_matches.h"
#include "odeon/sdk/cpp/text.h"
#include "odeon/v1/game_runner.grpc.pb.h"
#include "odeon/v1/replays.grpc.pb.h"

namespace odeon {
namespace {

using sdk::Claim;
using sdk::Departure;
using sdk::IsUtf8;
using sdk::RequestFor;
using sdk::Schedule;
using sdk::SeedOrFresh;

class ClaimedSeats final : public Schedule {
 public:
  explicit ClaimedSeats(std::span<const SeatClaim> seats) : seats_left_(seats.size()) {
    for (const SeatClaim& seat : seats) {
      untaken_.push_back({seat.token, &seat.make, SeedOrFresh(seat.seed), seat.match_index});
    }
  }

  absl::StatusOr<std::vector<Claim>> Next() override { return std::exchange(untaken_, {}); }

  bool Completes(const Departure& departure) override {
    --seats_left_;
    return ended_.insert(departure.match_id).second;
  }

  bool finished() const override { return seats_left_ == 0; }

 private:
  std::vector<Claim> untaken_;
  size_t seats_left_;
  absl::flat_hash_set<std::string> ended_;
};

class PlayersSeats final : public Schedule {
 public:
  explicit PlayersSeats(const ControllerFactory& make)
      : untaken_{{.make = &make, .seed = SeedOrFresh(std::nullopt)}} {}

  absl::StatusOr<std::vector<Claim>> Next() override { return std::exchange(untaken_, {}); }
  bool Completes(const Departure& /*departure*/) override { return true; }
  bool finished() const override { return false; }

 private:
  std::vector<Claim> untaken_;
};

absl::StatusOr<Schema> SchemaOf(const Connection& connection,
                                const v1::CreateMatchesRequest& matches,
                                const std::stop_token& stop) {
  if (matches.has_fork()) {
    v1::GetReplayRequest request;
    request.set_match_id(matches.fork().match_id());
    request.set_step(0);
    request.set_encoding(v1::ENCODING_COMPACT);
    const auto replay = connection.Call(&v1::Replays::Stub::GetReplay, request, stop);
    if (!replay.ok()) return replay.status();
    return Read(replay->schema());
  }
  v1::GetGameRequest request;
  request.set_game(matches.game());
  request.set_version(matches.version());
  request.set_world(matches.world());
  *request.mutable_settings() = matches.settings();
  const auto game = connection.Call(&v1::GameRunner::Stub::GetGame, request, stop);
  if (!game.ok()) return game.status();
  return Read(game->game());
}

absl::Status CheckEntrants(const Connection& connection, const v1::CreateMatchesRequest& matches,
                           std::span<const Entrant> entrants, const std::stop_token& stop) {
  const auto has_check = [](const Entrant& entrant) { return static_cast<bool>(entrant.check); };
  if (std::ranges::none_of(entrants, has_check)) return absl::OkStatus();
  const absl::StatusOr<Schema> schema = SchemaOf(connection, matches, stop);
  absl::Status status = schema.status();
  for (const Entrant& entrant : entrants) {
    if (status.ok() && entrant.check) status = entrant.check(*schema);
  }
  return status;
}

}  // namespace

std::string_view NameOf(MatchEnd end) {
  constexpr std::array kNames = {"finished", "truncated", "forfeit", "aborted", "adjudicated"};
  return kNames.at(static_cast<size_t>(end));
}

Client::Client(std::shared_ptr<const Connection> connection) : connection_(std::move(connection)) {}

absl::StatusOr<Client> Client::Connect(const ClientOptions& options) {
  absl::StatusOr<Connection> connection = Connection::Open(options);
  if (!connection.ok()) return connection.status();
  return Client(std::make_shared<const Connection>(*std::move(connection)));
}

absl::StatusOr<AddedGame> Client::AddGame(std::string_view json) const {
  v1::AddGameRequest request;
  request.set_source(std::string(json));
  if (!IsUtf8(request.source())) return absl::InvalidArgumentError("a game's file must be UTF-8");
  const absl::StatusOr<v1::AddGameResponse> response =
      connection_->Call(&v1::GameRunner::Stub::AddGame, request);
  if (!response.ok()) return response.status();
  if (response->mistakes().empty()) {
    return AddedGame{response->game().name(), static_cast<int>(response->game().version())};
  }
  const v1::Mistake& first = response->mistakes(0);
  const int others = response->mistakes_size() - 1;
  return absl::InvalidArgumentError(sdk::OnOneLine(
      fmt::format("{}{}{}{}", first.path(), first.path().empty() ? "" : ": ", first.problem(),
                  others == 0 ? "" : fmt::format(" (and {} more)", others))));
}

absl::Status Client::Play(const MatchOptions& matches, std::span<const Entrant> entrants,
                          const PlayOptions& options) const {
  if (options.concurrency.value_or(1) < 1) {
    return absl::InvalidArgumentError(
        fmt::format("the concurrency must be at least 1, not {}", *options.concurrency));
  }
  if (entrants.empty()) return absl::InvalidArgumentError("give one entrant for each seat");
  std::vector<SeatPlan> seats;
  for (const Entrant& entrant : entrants) {
    if (!entrant.make) {
      return absl::InvalidArgumentError(
          fmt::format("the entrant of seat {} has no controller factory", seats.size()));
    }
    seats.push_back({entrant.label});
  }
  absl::StatusOr<v1::CreateMatchesRequest> request = RequestFor(matches, seats);
  if (!request.ok()) return request.status();
  if (absl::Status can = CheckEntrants(*connection_, *request, entrants, options.stop); !can.ok()) {
    return can;
  }
  sdk::NewMatches schedule(*connection_, *std::move(request), matches, entrants, options);
  absl::Status status = sdk::Run(*connection_, schedule, options);
  if (!status.ok() && !absl::IsUnavailable(status)) schedule.Abort();
  return status;
}

absl::StatusOr<std::vector<CreatedMatch>> Client::CreateMatches(
    const MatchOptions& matches, std::span<const SeatPlan> seats) const {
  std::vector<CreatedMatch> created;
  if (matches.count == 0) return created;
  absl::StatusOr<v1::CreateMatchesRequest> request = RequestFor(matches, seats);
  if (!request.ok()) return request.status();
  sdk::GiveNewId(*request);
  const absl::StatusOr<v1::CreateMatchesResponse> response =
      connection_->Call(&v1::GameRunner::Stub::CreateMatches, *request);
  if (!response.ok()) return response.status();
  for (const v1::CreatedMatch& match : response->matches()) {
    created.push_back({match.id(), {match.seat_tokens().begin(), match.seat_tokens().end()}});
  }
  return created;
}

absl::Status Client::PlaySeats(std::span<const SeatClaim> seats, const PlayOptions& options) const {
  for (const SeatClaim& seat : seats) {
    if (!seat.make) return absl::InvalidArgumentError("a seat's claim has no controller factory");
    if (seat.token.empty() || !IsUtf8(seat.token)) {
      return absl::InvalidArgumentError("a seat token is empty, or is not UTF-8");
    }
  }
  ClaimedSeats schedule(seats);
  return sdk::Run(*connection_, schedule, options);
}

absl::Status Client::PlayGiven(const ControllerFactory& make, const PlayOptions& options) const {
  if (!make) return absl::InvalidArgumentError("there is no controller factory");
  PlayersSeats schedule(make);
  return sdk::Run(*connection_, schedule, options);
}

}  // namespace odeon
