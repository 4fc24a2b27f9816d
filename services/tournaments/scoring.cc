#include "odeon/services/tournaments/scoring.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace odeon::tournaments {
namespace {

Showing ShowingOf(const Ledger& ledger, uint32_t game, int seat) {
  const Ledger::SeatResult& result = ledger.ResultsOf(game)[seat];
  const int entrant = ledger.EntrantAt(game, seat);
  const bool missing =
      result.fault == Ledger::Fault::kAbsence || ledger.entrants()[entrant].disqualified();
  return {.entrant = entrant,
          .team = ledger.terms().founding().teams(seat),
          .value = missing ? ledger.terms().founding().min_return() : result.value,
          .forfeited = missing || result.fault == Ledger::Fault::kForfeit,
          .rated = !missing};
}

bool Counts(const Ledger::Game& game) {
  return game.status == v1::GAME_STATUS_PLAYED || game.status == v1::GAME_STATUS_WALKOVER;
}

// A seed counts for all or for none.
Contest SoloContestOf(const Ledger& ledger, const Ledger::Set& set) {
  Contest contest;
  for (uint32_t game = set.first_game; game < set.first_game + set.games; ++game) {
    if (set.unsettled > 0 || !Counts(ledger.games()[game])) return {};
    contest.push_back(ShowingOf(ledger, game, 0));
    contest.back().team = game;
  }
  return contest;
}

// The returns that a forfeit would have given.
void Award(const log::v1::Founding& founding, Contest& contest) {
  for (Showing& showing : contest) {
    const bool lost = std::ranges::any_of(contest, [&](const Showing& other) {
      return other.forfeited && other.team == showing.team;
    });
    showing.value = lost ? founding.min_return() : founding.max_return();
    showing.rated = false;
  }
}

}  // namespace

Contest ContestOf(const Ledger& ledger, uint32_t game) {
  const Ledger::Game& own = ledger.games()[game];
  if (ledger.terms().solo()) return SoloContestOf(ledger, ledger.sets()[own.set]);
  if (!Counts(own)) return {};
  Contest contest;
  contest.reserve(ledger.terms().seats());
  for (int seat = 0; seat < ledger.terms().seats(); ++seat) {
    contest.push_back(ShowingOf(ledger, game, seat));
  }
  // At a larger table the others keep their order when one is disqualified.
  const bool unopposed = contest.size() == 2 && !(contest[0].rated && contest[1].rated);
  const bool missed = std::ranges::count(ledger.ResultsOf(game), Ledger::Fault::kAbsence,
                                         &Ledger::SeatResult::fault) > 0;
  if (missed || unopposed) Award(ledger.terms().founding(), contest);
  return contest;
}

std::vector<Contest> ContestsOf(const Ledger& ledger, const Ledger::Set& set) {
  std::vector<Contest> contests(ledger.terms().solo() ? 1 : set.games);
  for (uint32_t each = 0; each < contests.size(); ++each) {
    contests[each] = ContestOf(ledger, set.first_game + each);
  }
  return contests;
}

int64_t PartsOfPoint(const Ledger& ledger) {
  const Terms& terms = ledger.terms();
  if (terms.by_score()) return 1;
  if (terms.solo()) return 2 * std::max<int64_t>(std::ssize(ledger.entrants()) - 1, 1);
  std::map<uint32_t, int> sizes;
  for (const uint32_t team : terms.founding().teams()) ++sizes[team];
  // Past this, points are rounded.
  constexpr int64_t kMost = 1'000'000'000;
  int64_t parts = 1;
  for (const auto& [team, size] : sizes) {
    parts = std::min(std::lcm(parts, int64_t{std::max(terms.seats() - size, 1)}), kMost);
  }
  return 2 * parts;
}

int64_t PointsOf(const Terms& terms, const Contest& contest, size_t place, int64_t parts) {
  const Showing& own = contest[place];
  if (terms.by_score()) return own.value;
  double score = 0;
  int opponents = 0;
  for (const Showing& other : contest) {
    if (other.team == own.team) continue;
    score += own.ScoreAgainst(other);
    ++opponents;
  }
  return opponents == 0 ? 0 : std::llround(score * static_cast<double>(parts) / opponents);
}

void AddMeetings(const Terms& terms, const Contest& contest,
                 std::vector<ratings::Meeting>& meetings) {
  // A forfeit ends a match with all the others level, which says nothing of them.
  const bool cut_short = !terms.solo() && std::ranges::any_of(contest, [](const Showing& each) {
    return each.forfeited && each.rated;
  });
  for (size_t place = 0; place < contest.size(); ++place) {
    const Showing& first = contest[place];
    for (const Showing& second : std::span(contest).subspan(place + 1)) {
      const int forfeits = (first.forfeited ? 1 : 0) + (second.forfeited ? 1 : 0);
      if (first.team == second.team || !first.rated || !second.rated) continue;
      if (forfeits == 2 || (forfeits == 0 && cut_short)) continue;
      meetings.push_back({first.entrant, second.entrant, 1, first.ScoreAgainst(second)});
    }
  }
}

}  // namespace odeon::tournaments
