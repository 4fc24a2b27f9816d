#include "odeon/services/runner/fixture.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

namespace odeon::hosting {
namespace {

absl::Status CheckTexts(const v1::CreateMatchesRequest& request, const Limits& limits) {
  const size_t id_bytes = request.request_id().size();
  if (id_bytes != 0 && (id_bytes < 16 || id_bytes > 128)) {
    return absl::InvalidArgumentError(
        fmt::format("request_id has {} bytes; give 16 to 128, such as a UUID", id_bytes));
  }
  for (const v1::Seat& seat : request.seats()) {
    if (std::ssize(seat.label()) > limits.name_bytes) {
      return absl::InvalidArgumentError(
          fmt::format("a seat's label is over the limit of {} bytes", limits.name_bytes));
    }
  }
  return absl::OkStatus();
}

// The number of seats that are listed sets the setting "seats" of a game that has it.
absl::StatusOr<std::shared_ptr<const HostedGame>> GameFor(const v1::CreateMatchesRequest& request,
                                                          GameCache& games) {
  Settings settings(request.settings().begin(), request.settings().end());
  absl::StatusOr<std::shared_ptr<const HostedGame>> game =
      games.Get(request.game(), request.version(), settings);
  if (!game.ok() || request.seats().empty()) return game;
  const Schema& schema = (*game)->rules->schema();
  if (schema.seats() == request.seats_size()) return game;

  const bool varies = std::ranges::count(schema.settings, "seats", &SettingSchema::name) > 0;
  if (varies && settings.emplace("seats", std::to_string(request.seats_size())).second) {
    return games.Get(request.game(), request.version(), settings);
  }
  return absl::InvalidArgumentError(fmt::format("{} has {} seat{}, not {}", schema.name,
                                                schema.seats(), schema.seats() == 1 ? "" : "s",
                                                request.seats_size()));
}

}  // namespace

void Fixture::Describe(v1::Match& match) const {
  match.set_game(start.game());
  match.set_version(start.version());
  *match.mutable_settings() = start.settings();
  for (int seat = 0; seat < seats(); ++seat) {
    v1::Seat& each = *match.add_seats();
    if (seat < start.labels_size()) each.set_label(start.labels(seat));
  }
}

absl::StatusOr<std::shared_ptr<const Fixture>> FixtureOf(const log::v1::Start& start,
                                                         GameCache& games) {
  absl::StatusOr<std::shared_ptr<const HostedGame>> game =
      games.Get(start.game(), start.version(), {start.settings().begin(), start.settings().end()});
  if (!game.ok()) return game.status();
  auto fixture = std::make_shared<Fixture>(Fixture{*std::move(game), start});
  fixture->start.clear_seed();
  return fixture;
}

absl::StatusOr<std::shared_ptr<const Fixture>> FixtureOf(const v1::CreateMatchesRequest& request,
                                                         GameCache& games, const Limits& limits) {
  if (absl::Status status = CheckTexts(request, limits); !status.ok()) return status;
  absl::StatusOr<std::shared_ptr<const HostedGame>> game = GameFor(request, games);
  if (!game.ok()) return game.status();
  const Schema& schema = (*game)->rules->schema();
  if (int64_t{CountOf(request)} * schema.seats() > Limits::kSeatsInRequest) {
    return absl::InvalidArgumentError(
        fmt::format("{} matches of {} seats are over the limit of {} seats in one request",
                    CountOf(request), schema.seats(), Limits::kSeatsInRequest));
  }

  auto fixture = std::make_shared<Fixture>();
  fixture->game = *game;
  fixture->start.set_game(schema.name);
  fixture->start.set_version(schema.version);
  for (const auto& [name, value] : schema.ChangedSettings()) {
    (*fixture->start.mutable_settings())[name] = value;
  }
  for (const v1::Seat& seat : request.seats()) fixture->start.add_labels(seat.label());
  return fixture;
}

}  // namespace odeon::hosting
