#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "odeon/services/tournaments/terms.h"
#include "odeon/storage/match_id.h"

namespace odeon::tournaments {

// A tournament's entrants, games and results. It follows from the acts, in their order, and the
// results, which may come in any order and at any time after the act that ordered their games.
class Ledger {
 public:
  // A game is void once this many matches of one edition have been aborted.
  static constexpr uint32_t kAttempts = 3;

  struct Entrant {
    v1::Entrant plan;
    v1::EntrantStatus status = v1::ENTRANT_STATUS_ENTERED;
    uint32_t byes = 0;
    uint32_t live_games = 0;
    uint32_t open_sets = 0;

    bool active() const { return status == v1::ENTRANT_STATUS_ACTIVE; }
    bool disqualified() const { return status == v1::ENTRANT_STATUS_DISQUALIFIED; }
    bool has_left() const { return status == v1::ENTRANT_STATUS_WITHDRAWN || disqualified(); }
  };

  struct Set {
    uint32_t round = 0;
    uint32_t opening = 0;
    uint32_t first_game = 0;
    uint32_t games = 0;
    uint32_t unsettled = 0;
    uint32_t edition = 0;  // How often all its games were ordered to be played again.
    uint32_t first_member = 0;
    uint32_t members = 0;
  };

  struct Game {
    uint32_t set = 0;
    uint32_t edition = 0;
    uint32_t attempt = 0;
    v1::GameStatus status = v1::GAME_STATUS_WAITING;
    MatchId match;  // All zero where there is none, or its creation is under way.

    bool settled() const { return status > v1::GAME_STATUS_LIVE; }
  };

  enum class Fault : uint8_t { kNone, kForfeit, kAbsence };

  struct SeatResult {
    int32_t value = 0;
    Fault fault = Fault::kNone;
  };

  // What has changed since its reader last cleared it.
  struct News {
    std::vector<uint32_t> settled;   // Games.
    std::vector<uint32_t> closed;    // Sets whose last game was settled.
    std::vector<uint32_t> requeued;  // Games that wait again.
    std::vector<int> freed;          // Entrants who have a live game less.
    std::vector<MatchId> orphans;    // Live matches that no longer count.
    bool rewritten = false;          // What was settled counts otherwise now.
  };

  explicit Ledger(log::v1::Founding founding);

  // False, and the ledger is good for nothing, if the act does not fit those before it.
  [[nodiscard]] bool Apply(const log::v1::Act& act);
  // False, with nothing changed, unless the game was waiting for just this result.
  bool Apply(const log::v1::GameResult& result);

  // These three are not stored. Awaits tells whether such a match would count.
  bool Awaits(uint32_t game, uint32_t edition, uint32_t attempt) const;
  void MarkLive(uint32_t game, const MatchId& match = {});
  void MarkWaiting(uint32_t game) { SetStatus(game, v1::GAME_STATUS_WAITING); }

  const Terms& terms() const { return terms_; }
  const std::vector<Entrant>& entrants() const { return entrants_; }
  const std::deque<Set>& sets() const { return sets_; }
  const std::deque<Game>& games() const { return games_; }
  std::span<const int> MembersOf(const Set& set) const {
    return std::span(members_).subspan(set.first_member, set.members);
  }
  int EntrantAt(uint32_t game, int seat) const;
  // -1 where the entrant has none.
  int SeatOf(uint32_t game, int entrant) const;
  std::span<const SeatResult> ResultsOf(uint32_t game) const {
    return std::span(results_).subspan(size_t{game} * terms_.seats(), terms_.seats());
  }

  v1::Stage stage() const;
  bool started() const { return started_; }
  bool paused() const { return paused_; }
  bool finished() const { return finished_; }
  bool stopped() const { return stopped_; }
  const std::string& closing_remark() const { return closing_remark_; }
  // The entrants who were active at the start.
  const std::vector<int>& field() const { return field_; }
  uint32_t draws() const { return draws_; }
  uint32_t drawn_rounds() const { return sets_.empty() ? 0 : sets_.back().round; }
  // The latest with a game that has been live or played.
  uint32_t round() const { return round_; }
  uint32_t CountOf(v1::GameStatus status) const { return counts_[status]; }
  uint32_t unsettled() const {
    return CountOf(v1::GAME_STATUS_WAITING) + CountOf(v1::GAME_STATUS_LIVE);
  }
  int64_t bytes() const;

  News& news() { return news_; }

 private:
  void Enter(const v1::Entrant& entrant);
  bool Change(const log::v1::StatusChange& change);
  void Start();
  bool Add(const log::v1::Draw& draw);
  bool Concede(const log::v1::Walkover& walkover);
  bool Reopen(const log::v1::Redo& redo);
  bool Finish(const log::v1::Finish& finish);
  // Sets the status of a game for which no match counts.
  void Discard(uint32_t game, v1::GameStatus status);
  void SetStatus(uint32_t game, v1::GameStatus status);
  void CountUnsettled(uint32_t set, int change);
  SeatResult& ResultAt(uint32_t game, uint32_t seat) {
    return results_[size_t{game} * terms_.seats() + seat];
  }

  Terms terms_;
  std::vector<Entrant> entrants_;
  std::vector<int> field_;
  std::deque<Set> sets_;
  std::vector<int> members_;
  std::deque<Game> games_;
  std::vector<SeatResult> results_;
  std::array<uint32_t, v1::GameStatus_ARRAYSIZE> counts_{};
  uint32_t draws_ = 0;
  uint32_t round_ = 0;
  bool started_ = false;
  bool paused_ = false;
  bool finished_ = false;
  bool stopped_ = false;
  std::string closing_remark_;
  News news_;
};

}  // namespace odeon::tournaments
