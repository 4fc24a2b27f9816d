#include "odeon/services/tournaments/tally.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace odeon::tournaments {
namespace {

std::vector<ratings::Meeting> MeetingsIn(const Ledger& ledger, const Ledger::Set& set) {
  std::vector<ratings::Meeting> meetings;
  for (const Contest& contest : ContestsOf(ledger, set)) {
    AddMeetings(ledger.terms(), contest, meetings);
  }
  return meetings;
}

}  // namespace

Tally::Tally(const Ledger& ledger) : ledger_(ledger) { Recount(); }

void Tally::Recount() {
  parts_ = PartsOfPoint(ledger_);
  lines_.assign(ledger_.entrants().size(), {});
  cross_table_ = {};
  evidence_ = {};
  ++version_;
  test_ = {.counts = std::vector<uint64_t>(ledger_.terms().sprt_counts())};
  for (const Ledger::Set& set : ledger_.sets()) {
    for (const Contest& contest : ContestsOf(ledger_, set)) Count(contest);
    if (set.unsettled == 0) Close(set);
  }
  AdvanceTest();
}

void Tally::Follow(const Ledger::News& news) {
  if (news.rewritten) return Recount();
  lines_.resize(ledger_.entrants().size());
  const bool solo = ledger_.terms().solo();
  for (const uint32_t game : news.settled) {
    if (!solo) Count(ContestOf(ledger_, game));
  }
  for (const uint32_t number : news.closed) {
    const Ledger::Set& set = ledger_.sets()[number];
    if (solo) Count(ContestOf(ledger_, set.first_game));
    Close(set);
  }
  AdvanceTest();
}

void Tally::Count(const Contest& contest) {
  for (size_t place = 0; place < contest.size(); ++place) {
    const Showing& own = contest[place];
    double worst = own.forfeited ? 0 : 1;
    for (const Showing& other : contest) {
      if (other.team == own.team) continue;
      const double score = own.ScoreAgainst(other);
      cross_table_.Add(own.entrant, other.entrant, score);
      worst = std::min(worst, score);
    }
    Line& line = lines_[own.entrant];
    line.parts += PointsOf(ledger_.terms(), contest, place, parts_);
    ++(worst == 1 ? line.wins : worst == 0 ? line.losses : line.draws);
    if (own.forfeited) ++line.forfeits;
  }
}

void Tally::Close(const Ledger::Set& set) {
  const std::vector<ratings::Meeting> meetings = MeetingsIn(ledger_, set);
  if (meetings.empty()) return;
  evidence_.Add(meetings);
  ++version_;
}

void Tally::AdvanceTest() {
  const Terms& terms = ledger_.terms();
  if (!terms.plan().has_sprt()) return;
  const ratings::Sprt sprt = terms.sprt();
  while (test_.decision == ratings::Decision::kContinue && test_.sets < ledger_.sets().size() &&
         ledger_.sets()[test_.sets].unsettled == 0) {
    const std::vector<ratings::Meeting> meetings =
        MeetingsIn(ledger_, ledger_.sets()[test_.sets++]);
    if (std::ssize(meetings) != terms.seats()) continue;
    const bool paired = test_.counts.size() == 5;
    int64_t halves = 0;
    for (const ratings::Meeting& meeting : meetings) {
      halves += std::lround(2 * (meeting.first == 0 ? meeting.score : 1 - meeting.score));
      if (!paired) ++test_.counts[std::exchange(halves, 0)];
    }
    if (paired) ++test_.counts[halves];
    test_.llr = sprt.Llr(test_.counts);
    test_.decision = sprt.Decide(test_.llr);
  }
}

std::vector<double> Tally::Points() const {
  const Terms& terms = ledger_.terms();
  const int64_t bye = terms.by_score() ? 0 : parts_ * terms.games_per_pairing();
  std::vector<double> points(lines_.size());
  for (size_t each = 0; each < points.size(); ++each) {
    const Ledger::Entrant& entrant = ledger_.entrants()[each];
    const int64_t parts = lines_[each].parts + (entrant.disqualified() ? 0 : bye * entrant.byes);
    points[each] = static_cast<double>(parts) / static_cast<double>(parts_);
  }
  return points;
}

}  // namespace odeon::tournaments
