#include "odeon/services/tournaments/terms.h"

#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>
#include <span>

namespace odeon::tournaments {
namespace {

constexpr size_t kKeyBytes = 32;

void Hash(const std::string& text, const std::string& key, std::span<uint8_t> hash) {
  const auto bytes = [](const std::string& of) {
    return reinterpret_cast<const uint8_t*>(of.data());
  };
  crypto_generichash(hash.data(), hash.size(), bytes(text), text.size(), bytes(key), key.size());
}

}  // namespace

v1::Format Terms::format() const {
  return plan().format() == v1::FORMAT_UNSPECIFIED ? v1::FORMAT_ROUND_ROBIN : plan().format();
}

uint32_t Terms::games_per_pairing() const {
  const uint32_t given = plan().games_per_pairing() == 0 ? 2 : plan().games_per_pairing();
  return seats() <= 2 ? given : (given + seats() - 1) / seats() * seats();
}

uint32_t Terms::sets_per_pairing() const { return (games_per_pairing() + seats() - 1) / seats(); }

uint32_t Terms::GamesInSet(uint32_t set) const {
  return std::min<uint32_t>(seats(), games_per_pairing() - set * seats());
}

uint32_t Terms::most_games() const {
  const uint32_t most = std::min(kMostGames, kMostSeatsInGames / seats());
  return plan().max_games() == 0 ? most : std::min(most, plan().max_games());
}

uint32_t Terms::concurrency() const {
  return plan().concurrency() == 0 ? 1'024 : plan().concurrency();
}

uint32_t Terms::ConcurrencyOf(const v1::Entrant& entrant) const {
  if (entrant.concurrency() != 0) return std::min(entrant.concurrency(), concurrency());
  return entrant.bot().empty() ? 1 : concurrency();
}

ratings::Sprt Terms::sprt() const {
  const v1::SequentialTest& given = plan().sprt();
  ratings::Sprt test{.elo0 = given.elo0(), .elo1 = given.elo1()};
  if (given.alpha() != 0) test.alpha = given.alpha();
  if (given.beta() != 0) test.beta = given.beta();
  if (given.model() == v1::ELO_MODEL_NORMALIZED) test.model = ratings::EloModel::kNormalized;
  if (given.model() == v1::ELO_MODEL_BAYESIAN) test.model = ratings::EloModel::kBayesian;
  return test;
}

v1::CreateMatchesRequest Terms::Request() const {
  v1::CreateMatchesRequest request;
  request.set_game(plan().game());
  request.set_version(founding_.version());
  *request.mutable_settings() = plan().settings();
  request.set_world(founding_.world());
  if (plan().has_clock()) *request.mutable_clock() = plan().clock();
  if (plan().has_adjudication()) *request.mutable_adjudication() = plan().adjudication();
  if (plan().has_watch_delay()) *request.mutable_watch_delay() = plan().watch_delay();
  return request;
}

Seed Terms::SeedFor(std::string_view purpose, uint64_t number, uint64_t version) const {
  Seed seed;
  Hash(fmt::format("{} {} {}", purpose, number, version), founding_.key(), seed);
  return seed;
}

void AddSeat(const v1::Entrant& entrant, v1::CreateMatchesRequest& request) {
  v1::Seat& seat = *request.add_seats();
  seat.set_label(entrant.name());
  seat.set_player(entrant.player());
  seat.set_bot(entrant.bot());
  if (entrant.has_clock()) *seat.mutable_clock() = entrant.clock();
  if (request.has_clock() || (entrant.player().empty() && !entrant.has_clock())) return;
  request.mutable_clock()->mutable_move_time()->set_seconds(10);
  request.mutable_clock()->mutable_join_time()->set_seconds(30);
}

void BeginWith(const v1::Opening& opening, v1::CreateMatchesRequest& request) {
  for (const auto& [name, value] : opening.settings()) (*request.mutable_settings())[name] = value;
  *request.mutable_opening() = opening.moves();
}

std::string KeyFor(const v1::TournamentPlan& plan, const std::string& store_secret) {
  std::array<uint8_t, kKeyBytes> key{};
  if (plan.has_seed()) {
    // With the name and the game in it, no tournament's replays give away another's deals.
    Hash(fmt::format("tournament {} {}/{}", plan.seed(), plan.name(), plan.game()), store_secret,
         key);
  } else {
    randombytes_buf(key.data(), key.size());
  }
  return {key.begin(), key.end()};
}

}  // namespace odeon::tournaments
