#include "odeon/services/tournaments/standings.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

namespace odeon::tournaments {
namespace {

void WriteTest(const ratings::Sprt& sprt, const Tally::Test& test, v1::TestProgress& progress) {
  progress.mutable_counts()->Add(test.counts.begin(), test.counts.end());
  progress.set_llr(test.llr);
  progress.set_lower(sprt.Lower());
  progress.set_upper(sprt.Upper());
  if (test.decision == ratings::Decision::kH0) progress.set_decision(v1::DECISION_H0);
  if (test.decision == ratings::Decision::kH1) progress.set_decision(v1::DECISION_H1);
  const ratings::Lead lead = ratings::LeadOf(test.counts);
  if (lead.elo) progress.set_elo(*lead.elo);
  if (lead.elo_95) progress.set_elo_95(*lead.elo_95);
}

}  // namespace

Standings::Standings(const Ledger& ledger, const Presence& presence)
    : ledger_(ledger),
      presence_(presence),
      tally_(ledger),
      format_(FormatFor(
          {.ledger = ledger,
           .tally = tally_,
           .is_present = [this](int each) { return presence_.Has(ledger_.entrants()[each].plan); },
           .ratings = [this]() -> const std::vector<ratings::Rating>& { return Ratings(); }})) {}

const std::vector<ratings::Rating>& Standings::Ratings() {
  constexpr int kRestPerWork = 9;
  ratings_.resize(ledger_.entrants().size());
  const hosting::Instant start = hosting::SteadyNow();
  if (!ratings_lag() || (start < next_rating_ && !ledger_.finished())) return ratings_;
  ratings_ = ratings::Rate(tally_.evidence(), static_cast<int>(ratings_.size()));
  rated_version_ = tally_.version();
  const hosting::Instant end = hosting::SteadyNow();
  next_rating_ = end + kRestPerWork * (end - start);
  return ratings_;
}

v1::Tournament Standings::Outline() const {
  const Terms& terms = ledger_.terms();
  v1::Tournament outline;
  outline.set_name(terms.plan().name());
  outline.set_game(terms.plan().game());
  outline.set_format(terms.format());
  outline.set_stage(ledger_.stage());
  *outline.mutable_create_time() =
      google::protobuf::util::TimeUtil::MillisecondsToTimestamp(terms.founding().unix_ms());
  outline.set_entrant_count(ledger_.entrants().size());
  outline.set_round(ledger_.round());
  outline.set_games_done(ledger_.CountOf(v1::GAME_STATUS_PLAYED) +
                         ledger_.CountOf(v1::GAME_STATUS_WALKOVER));
  outline.set_games_live(ledger_.CountOf(v1::GAME_STATUS_LIVE));
  const Format::Extent planned = format_->Planned();
  outline.set_rounds(planned.rounds);
  outline.set_games_planned(ledger_.finished() ? outline.games_done() : planned.games);
  if (ledger_.finished()) outline.set_remark(ledger_.closing_remark());
  if (terms.plan().has_sprt()) WriteTest(terms.sprt(), tally_.test(), *outline.mutable_sprt());
  return outline;
}

std::vector<v1::Placing> Standings::Lines() {
  const std::vector<ratings::Rating>& ratings = Ratings();
  const std::vector<double> points = tally_.Points();
  std::vector<v1::Placing> lines(points.size());
  for (int each = 0; each < std::ssize(lines); ++each) {
    const Ledger::Entrant& entrant = ledger_.entrants()[each];
    const Tally::Line& sums = tally_.LineOf(each);
    v1::Placing& line = lines[each];
    line.set_name(entrant.plan.name());
    line.set_points(points[each]);
    line.set_games(sums.games());
    line.set_wins(sums.wins);
    line.set_draws(sums.draws);
    line.set_losses(sums.losses);
    line.set_forfeits(sums.forfeits);
    line.set_byes(entrant.byes);
    line.set_buchholz(tally_.cross_table().Buchholz(each, points));
    line.set_sonneborn_berger(tally_.cross_table().SonnebornBerger(each, points));
    const ratings::Rating& rating = ratings[each];
    if (rating.elo) line.set_elo(*rating.elo);
    if (rating.elo_95) line.set_elo_95(*rating.elo_95);
    line.set_group(rating.group);
    line.set_status(entrant.status);
    line.set_connected(!ledger_.finished() && presence_.Has(entrant.plan));
    if (!entrant.plan.bot().empty()) line.set_connected(true);
  }
  return lines;
}

v1::Tournament Standings::Whole() {
  std::vector<v1::Placing> lines = Lines();
  std::vector<Merit> merits = format_->Merits(lines);
  // Sums of thirds differ in their last bits by their order, which must not part equals.
  constexpr double kGrain = 1e6;
  for (Merit& merit : merits) {
    for (double& value : merit) value = std::round(value * kGrain);
  }
  const auto key = [&](int each) {
    return std::tuple(!ledger_.entrants()[each].disqualified(), merits[each]);
  };
  std::vector<int> order(lines.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), key);

  v1::Tournament whole = Outline();
  uint32_t rank = 1;
  for (size_t place = 0; place < order.size(); ++place) {
    if (place > 0 && key(order[place]) != key(order[place - 1])) rank = place + 1;
    lines[order[place]].set_rank(rank);
    *whole.add_standings() = std::move(lines[order[place]]);
  }
  return whole;
}

v1::CrossRow Standings::RowOf(int entrant) const {
  v1::CrossRow row;
  row.set_name(ledger_.entrants()[entrant].plan.name());
  for (const auto& [opponent, cell] : tally_.cross_table().Row(entrant)) {
    row.add_opponents(opponent);
    row.add_games(cell.games);
    row.add_scores(cell.score);
  }
  return row;
}

v1::TournamentGame Standings::GameOf(uint32_t number) const {
  const Terms& terms = ledger_.terms();
  const Ledger::Game& game = ledger_.games()[number];
  const Ledger::Set& set = ledger_.sets()[game.set];
  v1::TournamentGame message;
  message.set_number(number);
  message.set_round(set.round);
  message.set_pair(game.set);
  message.set_status(game.status);
  if (game.match != MatchId{}) message.set_match_id(game.match.text());
  const Contest contest = ContestOf(ledger_, number);
  const int64_t parts = tally_.parts_of_point();
  for (int seat = 0; seat < terms.seats(); ++seat) {
    message.add_entrants(ledger_.entrants()[ledger_.EntrantAt(number, seat)].plan.name());
    const Ledger::SeatResult& result = ledger_.ResultsOf(number)[seat];
    if (game.status == v1::GAME_STATUS_PLAYED) message.add_returns(result.value);
    bool forfeited = result.fault != Ledger::Fault::kNone;
    if (!contest.empty()) {
      const size_t place = terms.solo() ? number - set.first_game : seat;
      message.add_points(static_cast<double>(PointsOf(terms, contest, place, parts)) /
                         static_cast<double>(parts));
      forfeited = contest[place].forfeited;
    }
    if (forfeited) message.add_forfeited_seats(seat);
  }
  return message;
}

}  // namespace odeon::tournaments
