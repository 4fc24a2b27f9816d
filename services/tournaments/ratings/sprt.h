#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <optional>
#include <span>

// Counts run from the worst result to the best: three of games, or five of pairs.

namespace odeon::ratings {

enum class EloModel : uint8_t { kLogistic, kNormalized, kBayesian };
enum class Decision : uint8_t { kContinue, kH0, kH1 };

// Wald's sequential probability ratio test of a lead in Elo.
struct Sprt {
  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;
  double beta = 0.05;
  EloModel model = EloModel::kLogistic;

  // InvalidArgument unless it can judge that many counts. The other calls need that.
  absl::Status Check(int counts) const;
  double Lower() const;
  double Upper() const;
  double Llr(std::span<const uint64_t> counts) const;
  Decision Decide(double llr) const;
};

struct Lead {
  // Nothing where it is unbounded.
  std::optional<double> elo;
  std::optional<double> elo_95;
  // The ends of the 95% interval, whose width is twice `elo_95`.
  std::optional<double> low;
  std::optional<double> high;
};

Lead LeadOf(std::span<const uint64_t> counts);

}  // namespace odeon::ratings
