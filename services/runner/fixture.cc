#include "odeon/services/runner/fixture.h"

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <limits>
#include <map>
#include <string>
#include <utility>

#include "odeon/bots/server_bot.h"
#include "odeon/services/runner/adjudication.h"
#include "odeon/services/runner/clock_message.h"
#include "odeon/services/runner/journal.h"
#include "odeon/services/runner/opening.h"

namespace odeon::hosting {
namespace {

bool IsBots(const v1::Seat& seat) { return !seat.bot().empty(); }

absl::Status CheckTexts(const v1::CreateMatchesRequest& request, const Limits& limits) {
  const size_t id_bytes = request.request_id().size();
  if (id_bytes != 0 && (id_bytes < 16 || id_bytes > 128)) {
    return absl::InvalidArgumentError(
        fmt::format("request_id has {} bytes; give 16 to 128, such as a UUID", id_bytes));
  }
  for (const v1::Seat& seat : request.seats()) {
    if (std::max(std::ssize(seat.label()), std::ssize(seat.player())) > limits.name_bytes) {
      return absl::InvalidArgumentError(
          fmt::format("a seat's label or player is over the limit of {} bytes", limits.name_bytes));
    }
    if (std::ssize(seat.bot()) > limits.name_bytes) {
      return absl::InvalidArgumentError(
          fmt::format("a seat's bot is over the limit of {} bytes", limits.name_bytes));
    }
    if (!seat.bot().empty() && !seat.player().empty()) {
      return absl::InvalidArgumentError("a seat is for a player or for a bot; give only one");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckRights(const v1::CreateMatchesRequest& request, const Caller& caller) {
  if (caller.is_admin()) return absl::OkStatus();
  if (request.keep()) return absl::PermissionDeniedError("only the admin may have matches kept");
  for (const v1::Seat& seat : request.seats()) {
    if (!seat.player().empty() && seat.player() != caller.player) {
      return absl::PermissionDeniedError("only the admin may give a seat to another player");
    }
  }
  return absl::OkStatus();
}

// The number of seats that are listed sets the setting "seats" of a game that has it.
absl::StatusOr<std::shared_ptr<const HostedGame>> GameFor(const v1::CreateMatchesRequest& request,
                                                          GameCache& games) {
  Settings settings(request.settings().begin(), request.settings().end());
  absl::StatusOr<std::shared_ptr<const HostedGame>> game =
      games.Get(request.game(), request.version(), settings, request.world());
  if (!game.ok() || request.seats().empty()) return game;
  const Schema& schema = (*game)->rules->schema();
  if (schema.seats() == request.seats_size()) return game;

  const bool varies = std::ranges::count(schema.settings, "seats", &SettingSchema::name) > 0;
  if (varies && settings.emplace("seats", std::to_string(request.seats_size())).second) {
    return games.Get(request.game(), request.version(), settings, request.world());
  }
  return absl::InvalidArgumentError(fmt::format("{} has {} seat{}, not {}", schema.name,
                                                schema.seats(), schema.seats() == 1 ? "" : "s",
                                                request.seats_size()));
}

absl::Status CheckSeats(const v1::CreateMatchesRequest& request, int seats, const Limits& limits) {
  if (seats > limits.seats) {
    return absl::InvalidArgumentError(
        fmt::format("{} seats are over the limit of {} in a match", seats, limits.seats));
  }
  if (int64_t{CountOf(request)} * seats <= Limits::kSeatsInRequest) return absl::OkStatus();
  return absl::InvalidArgumentError(
      fmt::format("{} matches of {} seats are over the limit of {} seats in one request",
                  CountOf(request), seats, Limits::kSeatsInRequest));
}

// Bots never leave, so such a match is never abandoned, and a guest could not abort it.
absl::Status CheckThatBotsEnd(const v1::CreateMatchesRequest& request, const Caller& caller,
                              const Schema& schema) {
  // A game with open seats keeps a million in hand for their coming and going.
  constexpr int kMostSteps = 2'000'000;
  const bool alone = !request.seats().empty() && std::ranges::all_of(request.seats(), IsBots);
  if (!alone || caller.is_admin() || schema.step_limit <= kMostSteps) return absl::OkStatus();
  return absl::PermissionDeniedError(
      fmt::format("only the admin may leave bots alone in a game that can last more than {} steps",
                  kMostSteps));
}

absl::Status WriteTimes(const v1::CreateMatchesRequest& request, const Game& game,
                        log::v1::Start& start) {
  const absl::StatusOr<Micros> delay =
      ReadDuration(request.watch_delay(), "watch_delay", kMaxWatchDelay);
  if (!delay.ok()) return delay.status();
  start.set_watch_delay_micros(delay->count());
  if (request.has_clock()) {
    absl::StatusOr<log::v1::Clock> clock = ReadClock(request.clock(), game);
    if (!clock.ok()) return clock.status();
    *start.mutable_clock() = *std::move(clock);
  }
  if (std::ranges::none_of(request.seats(), &v1::Seat::has_clock)) return absl::OkStatus();
  return ReadSeatClocks(request.seats(), *start.mutable_clock());
}

// All that bears on how the match goes, besides its game and who plays.
absl::Status WriteTerms(const v1::CreateMatchesRequest& request, Fixture& fixture) {
  const Game& game = *fixture.game->rules;
  absl::Status status = WriteTimes(request, game, fixture.start);
  if (status.ok() && request.has_adjudication()) {
    status = WriteAdjudication(request.adjudication(), game, fixture.start);
  }
  if (!status.ok()) return status;
  absl::StatusOr<std::vector<log::v1::Answer>> opening = ReadOpening(request, game);
  if (!opening.ok()) return opening.status();
  fixture.opening = *std::move(opening);
  return absl::OkStatus();
}

// For the start of a log, which is not trusted.
absl::Status CheckTerms(const Fixture& fixture) {
  const log::v1::Start& start = fixture.start;
  if (start.clock().seats_size() > fixture.seats()) {
    return absl::DataLossError("a clock has no seat");
  }
  if (std::ssize(start.engagement().tournament()) > Limits::kMostNameBytes) {
    return absl::DataLossError("its tournament's name is too long");
  }
  const absl::Status sound = CheckAdjudication(start, *fixture.game->rules);
  return sound.ok() ? sound : absl::DataLossError(sound.message());
}

void WriteSeats(const v1::CreateMatchesRequest& request, log::v1::Start& start) {
  const bool names_players = std::ranges::any_of(
      request.seats(), [](const v1::Seat& seat) { return !seat.player().empty(); });
  const bool names_bots = std::ranges::any_of(request.seats(), IsBots);
  for (const v1::Seat& seat : request.seats()) {
    start.add_labels(seat.label().empty() ? seat.bot() : seat.label());
    if (names_players) start.add_players(seat.player());
    if (names_bots) start.add_bots(seat.bot());
  }
}

absl::Status FindBots(const GameCache& games, int64_t most_simulations, Fixture& fixture) {
  std::map<std::string, std::shared_ptr<const Entrant>> found = {{"", nullptr}};
  for (const std::string& spec : fixture.start.bots()) {
    if (!found.contains(spec)) {
      absl::StatusOr<Entrant> bot =
          FindServerBot(spec, fixture.game->rules, games.catalogue(), most_simulations);
      if (!bot.ok()) {
        return absl::InvalidArgumentError(
            fmt::format("seat {}: {}", fixture.bots.size(), std::string(bot.status().message())));
      }
      found[spec] = std::make_shared<const Entrant>(*std::move(bot));
    }
    fixture.bots.push_back(found[spec]);
  }
  return absl::OkStatus();
}

}  // namespace

int64_t Fixture::Footprint() const {
  constexpr int64_t kPerMatch = 2 * kKiB;
  constexpr int64_t kPerSeat = 1024;
  constexpr int64_t kPerFoggedView = 16 * kKiB;
  // A seat's events are kept until it first answers.
  constexpr int64_t kPerOpeningMove = 96;
  // A view has an address beside each value.
  const Rules& rules = game->rules->rules();
  const int64_t state = std::ssize(rules.layout.blank()) * int64_t{sizeof(int32_t)};
  const int64_t view = rules.fog.empty() ? 2 * state : std::min(2 * state, kPerFoggedView);
  // A bot thinks on copies.
  const int64_t copies =
      std::ranges::count_if(start.bots(), [](const std::string& bot) { return !bot.empty(); });
  return kPerMatch + Journal::kSegmentBytes + (1 + copies) * state +
         (seats() + copies) * (kPerSeat + view + std::ssize(opening) * kPerOpeningMove);
}

uint64_t DealKey(const Seed& seed, const std::string& game, const std::string& creator) {
  const std::string deal = std::string(seed.begin(), seed.end()) + game + ' ' + creator;
  return XXH3_64bits(deal.data(), deal.size()) | 1U;
}

uint64_t Fixture::DealOf(const Seed& seed) const {
  const bool shared = start.seed_given() && game->rules->rules().has_chance;
  return shared ? DealKey(seed, start.game(), start.creator()) : 0;
}

void Fixture::Describe(v1::Match& match) const {
  match.set_keep(start.keep());
  if (!start.forked_from().empty()) {
    match.mutable_fork()->set_match_id(start.forked_from());
    match.mutable_fork()->set_step(start.shared_steps());
  }
  match.set_game(start.game());
  match.set_version(start.version());
  match.set_world(start.world());
  *match.mutable_settings() = start.settings();
  for (int seat = 0; seat < seats(); ++seat) {
    v1::Seat& each = *match.add_seats();
    if (seat < start.labels_size()) each.set_label(start.labels(seat));
    if (seat < start.players_size()) each.set_player(start.players(seat));
    if (HasBot(seat)) each.set_bot(start.bots(seat));
    WriteSeatClock(start.clock(), seat, each);
  }
  if (start.has_clock()) WriteClock(start.clock(), Viewer::kPublic, *match.mutable_clock());
  if (start.has_engagement()) {
    v1::TournamentSlot& slot = *match.mutable_tournament();
    slot.set_name(start.engagement().tournament());
    slot.set_round(start.engagement().round());
    slot.set_number(start.engagement().game());
  }
  if (start.watch_delay_micros() != 0) {
    *match.mutable_watch_delay() = DurationOf(start.watch_delay_micros());
  }
}

absl::StatusOr<std::shared_ptr<const Fixture>> FixtureOf(const log::v1::Start& start,
                                                         GameCache& games) {
  absl::StatusOr<std::shared_ptr<const HostedGame>> game =
      games.Get(start.game(), start.version(), {start.settings().begin(), start.settings().end()},
                start.world());
  if (!game.ok()) return game.status();
  auto fixture = std::make_shared<Fixture>(Fixture{*std::move(game), start});
  for (const auto* names : {&start.players(), &start.labels(), &start.bots()}) {
    const auto is_long = [](const std::string& name) {
      return std::ssize(name) > Limits::kMostNameBytes;
    };
    if (names->size() > fixture->seats() || std::ranges::any_of(*names, is_long)) {
      return absl::DataLossError("a name has no seat, or is too long");
    }
  }
  if (!start.forked_from().empty() && !MatchId::FromText(start.forked_from())) {
    return absl::DataLossError("it is a fork of no match");
  }
  if (absl::Status status = CheckTerms(*fixture); !status.ok()) return status;
  // A guest's address is not kept.
  if (!start.creator().empty()) fixture->account = Caller::AccountOf(start.creator());
  fixture->start.clear_seed();
  fixture->start.clear_salt();
  return fixture;
}

absl::StatusOr<std::shared_ptr<const Fixture>> WithBots(std::shared_ptr<const Fixture> fixture,
                                                        const GameCache& games) {
  if (fixture->start.bots().empty()) return fixture;
  auto own = std::make_shared<Fixture>(*fixture);
  absl::Status found = FindBots(games, std::numeric_limits<int64_t>::max(), *own);
  if (!found.ok()) return found;
  return own;
}

absl::StatusOr<std::shared_ptr<Fixture>> FixtureOf(const v1::CreateMatchesRequest& request,
                                                   const Caller& caller, GameCache& games,
                                                   const Limits& limits) {
  if (absl::Status status = CheckRights(request, caller); !status.ok()) return status;
  if (absl::Status status = CheckTexts(request, limits); !status.ok()) return status;
  absl::StatusOr<std::shared_ptr<const HostedGame>> game = GameFor(request, games);
  if (!game.ok()) return game.status();
  const Schema& schema = (*game)->rules->schema();
  if (absl::Status status = CheckSeats(request, schema.seats(), limits); !status.ok())
    return status;

  auto fixture = std::make_shared<Fixture>();
  fixture->game = *game;
  fixture->start.set_game(schema.name);
  fixture->start.set_version(schema.version);
  if (schema.world) fixture->start.set_world(schema.world->digest);
  for (const auto& [name, value] : schema.ChangedSettings()) {
    (*fixture->start.mutable_settings())[name] = value;
  }
  WriteSeats(request, fixture->start);
  if (absl::Status status = FindBots(games, limits.simulations, *fixture); !status.ok())
    return status;
  if (absl::Status status = CheckThatBotsEnd(request, caller, schema); !status.ok()) return status;
  fixture->start.set_creator(caller.player);
  fixture->start.set_seed_given(request.has_seed());
  fixture->start.set_keep(request.keep());
  fixture->start.set_forked_from(request.fork().match_id());
  fixture->start.set_shared_steps(request.fork().step());
  fixture->account = caller.account;
  if (absl::Status status = WriteTerms(request, *fixture); !status.ok()) return status;
  return fixture;
}

}  // namespace odeon::hosting
