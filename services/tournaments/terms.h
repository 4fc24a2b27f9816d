#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "odeon/engine/chance.h"
#include "odeon/log/v1/tournament_log.pb.h"
#include "odeon/services/tournaments/ratings/sprt.h"
#include "odeon/v1/game_runner.pb.h"

namespace odeon::tournaments {

// A tournament's plan and its game, with every default filled in.
class Terms {
 public:
  static constexpr int kMostEntrants = 2'000;
  static constexpr uint32_t kMostGames = 4'000'000;
  static constexpr uint32_t kMostSeatsInGames = 16'000'000;

  explicit Terms(log::v1::Founding founding) : founding_(std::move(founding)) {}

  const log::v1::Founding& founding() const { return founding_; }
  const v1::TournamentPlan& plan() const { return founding_.plan(); }
  v1::Format format() const;
  int seats() const { return founding_.teams_size(); }
  bool solo() const { return seats() == 1; }
  bool by_score() const { return plan().scoring() == v1::SCORING_SCORE; }
  // Entrants may come and go after the start.
  bool has_open_field() const {
    return format() == v1::FORMAT_SWISS || format() == v1::FORMAT_LADDER;
  }
  bool open() const { return plan().open() || format() == v1::FORMAT_LADDER; }
  bool shares_deals() const { return solo() || (plan().shared_deals() && founding_.has_chance()); }

  // Of one table. In a game for one seat: of one entrant.
  uint32_t games_per_pairing() const;
  uint32_t sets_per_pairing() const;
  // Those of a pairing's set, from 0. For two seats or more.
  uint32_t GamesInSet(uint32_t set) const;
  // For three seats or more.
  int most_tables_each() const {
    return plan().rounds() == 0 ? 100 : static_cast<int>(plan().rounds());
  }
  uint32_t most_games() const;
  uint32_t concurrency() const;
  uint32_t ConcurrencyOf(const v1::Entrant& entrant) const;
  uint32_t extra_pairs() const { return plan().has_extra_pairs() ? plan().extra_pairs() : 4; }

  ratings::Sprt sprt() const;
  // The number of results that the test tells apart.
  int sprt_counts() const { return plan().sprt().trinomial() || solo() ? 3 : 5; }

  // For one of its matches, with no seats.
  v1::CreateMatchesRequest Request() const;
  // Nobody who lacks the key can tell it from random, whatever other seeds they know.
  Seed SeedFor(std::string_view purpose, uint64_t number, uint64_t version = 0) const;

 private:
  log::v1::Founding founding_;
};

// A match with a player in it gets the default clock, unless it has one.
void AddSeat(const v1::Entrant& entrant, v1::CreateMatchesRequest& request);
void BeginWith(const v1::Opening& opening, v1::CreateMatchesRequest& request);

// A founding's key: random, unless the plan has a seed.
std::string KeyFor(const v1::TournamentPlan& plan, const std::string& store_secret);

}  // namespace odeon::tournaments
