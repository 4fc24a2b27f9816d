// The figures of other programs and of real events.

#include <gmock/gmock.h>

#include <map>

#include "odeon/services/tournaments/ratings/bradley_terry.h"
#include "odeon/services/tournaments/ratings/cross_table.h"
#include "odeon/services/tournaments/ratings/sprt.h"
#include "outside_data.h"
#include "tournaments/ratings/results.h"

namespace odeon::ratings {
namespace {

class Published : public OutsideDataTest {
 protected:
  // Fails unless it has as many rows as it should.
  static Rows Table(const std::string& name) {
    Rows rows = ReadRows("tournament/" + name);
    size_t expected = 0;
    for (const Row& row : ReadRows("tournament/expected.tsv")) {
      if (row.at("table") == name) expected = std::stoul(row.at("rows"));
    }
    EXPECT_EQ(rows.size(), expected) << name;
    return rows;
  }

  static double Number(const Row& row, const std::string& column) {
    return std::stod(row.at(column));
  }

  static std::vector<uint64_t> CountsIn(const Row& row) {
    std::vector<uint64_t> counts;
    for (const absl::string_view count : absl::StrSplit(row.at("counts_worst_to_best"), ',')) {
      counts.push_back(std::stoull(std::string(count)));
    }
    return counts;
  }

  // All examples of a table are numbered together, so each is a group.
  int NumberOf(const std::string& example, const std::string& player) {
    return numbers.try_emplace({example, player}, numbers.size()).first->second;
  }

  std::map<std::pair<std::string, std::string>, int> numbers;
};

TEST_F(Published, LeadsAndTheirIntervals) {
  for (const Row& row : Table("elo.tsv")) {
    const Lead lead = LeadOf(CountsIn(row));
    EXPECT_NEAR(lead.elo.value(), Number(row, "elo"), 1e-4);
    EXPECT_NEAR(lead.elo_95.value(), Number(row, "elo_95"), 1e-4);
  }
}

TEST_F(Published, LikelihoodRatiosAndDecisions) {
  const std::map<std::string, EloModel> models = {{"logistic", EloModel::kLogistic},
                                                  {"normalized", EloModel::kNormalized},
                                                  {"bayesian", EloModel::kBayesian}};
  const std::map<std::string, Decision> decisions = {
      {"continue", Decision::kContinue}, {"H0", Decision::kH0}, {"H1", Decision::kH1}};
  for (const Row& row : Table("sprt.tsv")) {
    SCOPED_TRACE(row.at("counts_worst_to_best"));
    const Sprt test{Number(row, "elo0"), Number(row, "elo1"), Number(row, "alpha"),
                    Number(row, "beta"), models.at(row.at("elo_model"))};
    const double llr = test.Llr(CountsIn(row));
    EXPECT_NEAR(llr, Number(row, "llr"), 1e-4);
    EXPECT_NEAR(llr, Number(row, "published_llr"), 0.03);
    EXPECT_NEAR(test.Lower(), Number(row, "lower"), 1e-4);
    EXPECT_NEAR(test.Upper(), Number(row, "upper"), 1e-4);
    EXPECT_EQ(test.Decide(llr), decisions.at(row.at("decision")));
  }
}

TEST_F(Published, MaximumLikelihoodRatings) {
  Evidence evidence;
  for (const Row& row : Table("bradley_terry_games.tsv")) {
    const int first = NumberOf(row.at("example"), row.at("a"));
    const int second = NumberOf(row.at("example"), row.at("b"));
    AddGames(evidence, first, second, std::stoi(row.at("a_wins")), 0, std::stoi(row.at("b_wins")));
  }
  const std::vector<Rating> ratings = Rate(evidence, static_cast<int>(numbers.size()), 0);
  for (const Row& row : Table("bradley_terry.tsv")) {
    const double elo = ratings.at(NumberOf(row.at("example"), row.at("player"))).elo.value();
    EXPECT_NEAR(elo, Number(row, "elo_mean_zero"), 1e-3) << row.at("player");
    EXPECT_NEAR(std::pow(10, elo / 400), Number(row, "strength"), 1e-6) << row.at("player");
  }
}

TEST_F(Published, TieBreaks) {
  const std::map<std::string, double> scores = {{"1-0", 1}, {"1/2-1/2", 0.5}, {"0-1", 0}};
  CrossTable table;
  std::vector<double> points;
  for (const Row& row : Table("tiebreak_games.tsv")) {
    const int white = NumberOf(row.at("event"), row.at("white"));
    const int black = NumberOf(row.at("event"), row.at("black"));
    const double score = scores.at(row.at("result"));
    table.Add(white, black, score);
    table.Add(black, white, 1 - score);
    points.resize(numbers.size());
    points[white] += score;
    points[black] += 1 - score;
  }
  for (const Row& row : Table("tiebreaks.tsv")) {
    SCOPED_TRACE(row.at("player"));
    const int player = NumberOf(row.at("event"), row.at("player"));
    EXPECT_EQ(table.Row(player).size(), Number(row, "games"));
    EXPECT_EQ(table.Buchholz(player, points), Number(row, "buchholz"));
    EXPECT_EQ(table.SonnebornBerger(player, points), Number(row, "sonneborn_berger"));
  }
}

}  // namespace
}  // namespace odeon::ratings
