#include "odeon/services/tournaments/ratings/sandwich.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <optional>

#include "odeon/services/tournaments/ratings/scale.h"

namespace odeon::ratings {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Columns that are worked on at once.
constexpr Index kBlock = 128;

// A few observations say little of their own scatter, and a fit takes up part of it: all, where
// its `leverage` is 1. So the scatter is pooled with the model's, which for each rating that is
// fitted weighs as much as this many observations.
constexpr double kModelObservations = 4;

struct Pooling {
  explicit Pooling(double leverage)
      : seen(1 / (1 + (kModelObservations - 1) * leverage)),
        modelled(kModelObservations * leverage * seen) {}

  double seen;
  double modelled;
};

// Adds the variance of something that one player gains and the other loses.
void AddBetween(Index first, Index second, double variance, MatrixXd& matrix) {
  matrix(first, first) += variance;
  matrix(second, second) += variance;
  matrix(first, second) -= variance;
  matrix(second, first) -= variance;
}

// In a third of the time that solving for a whole identity matrix takes.
std::optional<MatrixXd> Inverse(MatrixXd matrix) {
  const Eigen::LLT<Eigen::Ref<MatrixXd>> factors(matrix);
  if (factors.info() != Eigen::Success) return std::nullopt;
  for (Index start = 0; start < matrix.cols(); start += kBlock) {
    const Index rest = matrix.cols() - start;
    const Index width = std::min(kBlock, rest);
    MatrixXd columns = MatrixXd::Identity(rest, width);
    const auto factor = matrix.bottomRightCorner(rest, rest);
    factor.triangularView<Eigen::Lower>().solveInPlace(columns);
    factor.transpose().triangularView<Eigen::Upper>().solveInPlace(columns);
    matrix.block(start, start, width, rest) = columns.transpose();
    matrix.block(start, start, rest, width) = columns;
  }
  return matrix;
}

MatrixXd InformationOf(const Field& field, std::span<const double> strengths, double prior) {
  const Index size = std::ssize(strengths);
  MatrixXd information = MatrixXd::Zero(size, size);
  for (const Field::Link& link : field.links) {
    const double lead = strengths[link.first] - strengths[link.second];
    AddBetween(link.first, link.second, link.games * Information(lead), information);
  }
  for (Index each = 0; each < size; ++each) {
    information(each, each) += prior * Information(strengths[each]);
  }
  // Any player may be held still, since only differences are asked for.
  if (prior == 0) information(0, 0) *= 2;
  return information;
}

// The covariance of the players' total scores.
class Scatter {
 public:
  Scatter(const Field& field, std::span<const double> strengths, double prior,
          const MatrixXd& inverse)
      : field_(field),
        strengths_(strengths),
        inverse_(inverse),
        matrix_(MatrixXd::Zero(inverse.rows(), inverse.cols())) {
    for (Index each = 0; each < matrix_.rows(); ++each) {
      matrix_(each, each) = prior * Information(strengths[each]);
    }
    for (const Field::Link& link : field.links) {
      if (link.duel != nullptr) AddDuel(link.first, link.second, *link.duel);
    }
    for (const auto* circle : field.circles) AddCircle(circle->first, circle->second);
  }

  const MatrixXd& matrix() const { return matrix_; }

 private:
  // A player's places in a circle and in the field.
  struct Member {
    size_t seat = 0;
    Index place = 0;
  };

  double VarianceOfLead(Index first, Index second) const {
    return inverse_(first, first) + inverse_(second, second) - 2 * inverse_(second, first);
  }

  void AddDuel(Index first, Index second, const Evidence::Duel& duel) {
    const double lead = strengths_[first] - strengths_[second];
    // From the weaker one's side, or lopsided results would cancel down to the noise of rounding.
    const double share = ExpectedScore(-std::abs(lead));
    const double by_score =
        lead > 0 ? duel.games_squared - duel.games_by_score : duel.games_by_score;
    const double squared =
        lead > 0 ? duel.score_squared - duel.games_by_score + by_score : duel.score_squared;
    const double seen = squared - 2 * share * by_score + share * share * duel.games_squared;
    const double modelled = duel.games * Information(lead);
    const Pooling pooling(modelled * VarianceOfLead(first, second) / duel.observations);
    AddBetween(first, second, pooling.seen * std::max(seen, 0.0) + pooling.modelled * modelled,
               matrix_);
  }

  std::vector<Member> MembersAmong(const std::vector<int>& players) const {
    std::vector<Member> members;
    for (size_t seat = 0; seat < players.size(); ++seat) {
      const auto found = std::ranges::lower_bound(field_.players, players[seat]);
      if (found == field_.players.end() || *found != players[seat]) continue;
      members.push_back({seat, found - field_.players.begin()});
    }
    return members;
  }

  void AddCircle(const std::vector<int>& players, const Evidence::Circle& circle) {
    const std::vector<Member> members = MembersAmong(players);
    const Index size = std::ssize(members);
    if (size < 2) return;
    const size_t seats = players.size();
    VectorXd margins = VectorXd::Zero(size);
    VectorXd surplus = VectorXd::Zero(size);
    MatrixXd modelled = MatrixXd::Zero(size, size);
    MatrixXd form = MatrixXd::Zero(size, size);
    double leverage = 0;
    for (Index one = 0; one < size; ++one) {
      const auto [seat, place] = members[one];
      for (size_t other = 0; other < seats; ++other) {
        margins[one] +=
            (circle.scores[seat * seats + other] - circle.scores[other * seats + seat]) / 2;
      }
      for (Index other = one + 1; other < size; ++other) {
        const double score = circle.scores[seat * seats + members[other].seat];
        const double games = score + circle.scores[members[other].seat * seats + seat];
        const double lead = strengths_[place] - strengths_[members[other].place];
        const double unexpected = score - games * ExpectedScore(lead);
        surplus[one] += unexpected;
        surplus[other] -= unexpected;
        const double weight = games * Information(lead);
        AddBetween(one, other, weight, modelled);
        AddBetween(one, other, std::sqrt(weight), form);
        leverage += weight * VarianceOfLead(place, members[other].place);
      }
    }
    // In a random ranking, two comparisons that share a player have a correlation of a third.
    modelled.noalias() += form * form;
    modelled /= 3;

    const Pooling pooling(leverage / (circle.observations * static_cast<double>(size - 1)));
    for (Index one = 0; one < size; ++one) {
      for (Index other = 0; other < size; ++other) {
        // About the circle's own mean, and that mean's distance from the fitted one.
        const double seen =
            circle.products[members[one].seat * seats + members[other].seat] +
            (surplus[one] * surplus[other] - margins[one] * margins[other]) / circle.observations;
        matrix_(members[other].place, members[one].place) +=
            pooling.seen * seen + pooling.modelled * modelled(other, one);
      }
    }
  }

  const Field& field_;
  std::span<const double> strengths_;
  const MatrixXd& inverse_;
  MatrixXd matrix_;
};

// The diagonal of `bread * filling * bread.transpose()`, for a symmetric filling.
VectorXd DiagonalOf(const MatrixXd& bread, const MatrixXd& filling) {
  constexpr Index kSparseBelowOneIn = 8;
  const Index size = filling.cols();
  const bool sparse = (filling.array() != 0).count() * kSparseBelowOneIn < size * size;
  VectorXd diagonal = VectorXd::Zero(size);
  for (Index start = 0; start < size; start += kBlock) {
    const Index width = std::min(kBlock, size - start);
    // What lies below the diagonal counts twice, and what lies above it not at all.
    MatrixXd columns = 2 * filling.block(start, start, size - start, width);
    columns.topRows(width) /= 2;
    MatrixXd product = MatrixXd::Zero(size, width);
    if (!sparse) product.noalias() = bread.rightCols(size - start) * columns;
    for (Index column = 0; sparse && column < width; ++column) {
      for (Index row = 0; row < columns.rows(); ++row) {
        const double factor = columns(row, column);
        if (factor != 0) product.col(column) += factor * bread.col(start + row);
      }
    }
    diagonal += product.cwiseProduct(bread.middleCols(start, width)).rowwise().sum();
  }
  return diagonal;
}

}  // namespace

std::vector<double> Variances(const Field& field, std::span<const double> strengths, double prior) {
  std::optional<MatrixXd> inverse = Inverse(InformationOf(field, strengths, prior));
  if (!inverse) return {};
  const Scatter scatter(field, strengths, prior, *inverse);
  // Each row then says how scores move a player's distance from the mean.
  for (auto column : inverse->colwise()) column.array() -= column.mean();
  const VectorXd variances = DiagonalOf(*inverse, scatter.matrix());
  return {variances.begin(), variances.end()};
}

}  // namespace odeon::ratings
