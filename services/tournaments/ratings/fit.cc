#include "odeon/services/tournaments/ratings/fit.h"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>

#include "odeon/services/tournaments/ratings/scale.h"

namespace odeon::ratings {
namespace {

using Eigen::VectorXd;
using Sparse = Eigen::SparseMatrix<double>;

// The lower triangle of the information. Its values lie in the order of the links, with each
// player's own before those of the links in which it is first.
Sparse PatternOf(const Field& field) {
  const auto size = std::ssize(field.players);
  Eigen::VectorXi counts = Eigen::VectorXi::Ones(size);
  for (const Field::Link& link : field.links) ++counts[link.first];
  Sparse pattern(size, size);
  pattern.reserve(counts);
  for (int player = 0; player < size; ++player) pattern.insert(player, player) = 0;
  for (const Field::Link& link : field.links) pattern.insert(link.second, link.first) = 0;
  pattern.makeCompressed();
  return pattern;
}

// Gives the gradient of the log-likelihood, and fills in the information.
VectorXd Differentiate(const Field& field, double prior, const VectorXd& strengths,
                       Sparse& information) {
  VectorXd gradient(strengths.size());
  VectorXd own(strengths.size());
  for (int player = 0; player < strengths.size(); ++player) {
    gradient[player] = prior * (0.5 - ExpectedScore(strengths[player]));
    own[player] = prior * Information(strengths[player]);
  }
  int64_t done = 0;
  for (const Field::Link& link : field.links) {
    const double lead = strengths[link.first] - strengths[link.second];
    // The weaker side's share keeps its precision, however small it is.
    const double share = ExpectedScore(-std::abs(lead));
    const double surplus =
        lead < 0 ? link.score - link.games * share : link.games * share - (link.games - link.score);
    gradient[link.first] += surplus;
    gradient[link.second] -= surplus;
    const double weight = link.games * share * (1 - share);
    own[link.first] += weight;
    own[link.second] += weight;
    information.valuePtr()[++done + link.first] = -weight;
  }
  // Without a prior all could move together. This holds one still, and changes no difference.
  if (prior == 0) own[0] *= 2;
  for (int player = 0; player < strengths.size(); ++player) {
    information.valuePtr()[information.outerIndexPtr()[player]] = own[player];
  }
  return gradient;
}

// The most that a step changes the lead in any game.
double ReachOf(const Field& field, double prior, const VectorXd& step) {
  double reach = prior > 0 ? step.cwiseAbs().maxCoeff() : 0;
  for (const Field::Link& link : field.links) {
    reach = std::max(reach, std::abs(step[link.first] - step[link.second]));
  }
  return reach;
}

}  // namespace

// Newton's method. Conjugate gradients solve each step in a few passes over the links.
std::vector<double> Fit(const Field& field, double prior) {
  constexpr int kMaxSteps = 500;
  constexpr double kSettled = 1e-8;
  VectorXd strengths = VectorXd::Zero(std::ssize(field.players));
  Sparse information = PatternOf(field);
  Eigen::ConjugateGradient<Sparse, Eigen::Lower> solver;
  solver.setTolerance(1e-7);
  solver.setMaxIterations(2 * strengths.size() + 100);
  for (int steps = 0; steps < kMaxSteps; ++steps) {
    const VectorXd gradient = Differentiate(field, prior, strengths, information);
    const VectorXd step = solver.compute(information).solve(gradient);
    const double reach = ReachOf(field, prior, step);
    if (reach == 0 || !std::isfinite(reach)) break;
    // A game's information changes at most e-fold with each unit of lead, so this much of a step
    // is sure to raise the likelihood.
    strengths += std::log1p(reach) / reach * step;
    if (reach < kSettled) break;
  }
  return {strengths.begin(), strengths.end()};
}

}  // namespace odeon::ratings
