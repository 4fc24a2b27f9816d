#include "odeon/cli/sprt_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string_view>

#include "odeon/cli/layout.h"
#include "odeon/cli/real_number.h"

namespace odeon::cli {
namespace {

using ratings::Decision;

// In the order of their enumerations.
constexpr std::array<std::string_view, 3> kModels = {"logistic", "normalized", "bayesian"};
constexpr std::array<std::string_view, 3> kDecisions = {"continue", "H0", "H1"};

std::string_view NameOf(ratings::EloModel model) { return kModels.at(static_cast<size_t>(model)); }

Reader Model(ratings::EloModel& model) {
  return [&model](const std::string& word) {
    const auto* found = std::ranges::find(kModels, word == "normalised" ? "normalized" : word);
    if (found == kModels.end()) return MustBe("logistic, normalized or bayesian", word);
    model = static_cast<ratings::EloModel>(found - kModels.begin());
    return absl::OkStatus();
  };
}

std::string Sample(std::span<const uint64_t> counts) {
  const uint64_t total = std::accumulate(counts.begin(), counts.end(), uint64_t{0});
  return counts.size() == 5 ? Counted(total, "pair", "pairs") : Counted(total, "game", "games");
}

std::string LeadText(std::span<const uint64_t> counts) {
  const ratings::Lead lead = ratings::LeadOf(counts);
  if (lead.elo && lead.elo_95) return fmt::format("{:+.1f} ± {:.1f}", *lead.elo, *lead.elo_95);
  std::string bound = "with no bounds yet";
  if (lead.low) bound = fmt::format("at least {:+.1f}", *lead.low);
  if (lead.high) bound = fmt::format("at most {:+.1f}", *lead.high);
  if (lead.elo) return fmt::format("{:+.1f}, {}", *lead.elo, bound);
  return lead.low || lead.high ? bound : "unknown";
}

}  // namespace

void AddSprtFlags(Usage& usage, ratings::Sprt& test, bool bounds_required) {
  const auto bound = [&](std::string name, std::string_view help, double& elo) {
    usage.Add({.name = std::move(name),
               .value = "ELO",
               .help = bounds_required ? std::string(help)
                                       : fmt::format("{} {} unless given.", help, elo),
               .read = RealNumber(elo, "a number", [](double /*any*/) { return true; }),
               .required = bounds_required});
  };
  const auto chance = [&](std::string name, std::string_view help, double& value) {
    usage.Add({.name = std::move(name),
               .value = "P",
               .help = fmt::format("{} {} unless given.", help, value),
               .read = RealNumber(value, "a number between 0 and 1",
                                  [](double given) { return given > 0 && given < 1; })});
  };
  bound("--elo0", "The lead under H0.", test.elo0);
  bound("--elo1", "The lead under H1, which is greater.", test.elo1);
  usage.Add({.name = "--model",
             .value = "NAME",
             .help = fmt::format("Their scale: logistic, normalized or bayesian. {} unless given.",
                                 NameOf(test.model)),
             .read = Model(test.model)});
  chance("--alpha", "The chance of accepting H1 where H0 holds.", test.alpha);
  chance("--beta", "The chance of accepting H0 where H1 holds.", test.beta);
}

Json SprtJson(const ratings::Sprt& test, std::span<const uint64_t> counts) {
  const double llr = test.Llr(counts);
  const ratings::Lead lead = ratings::LeadOf(counts);
  return Json()
      .Add("counts", counts)
      .Add("llr", llr)
      .Add("lower", test.Lower())
      .Add("upper", test.Upper())
      .Add("decision", kDecisions.at(static_cast<size_t>(test.Decide(llr))))
      .Add("elo", lead.elo.value_or(NAN))
      .Add("elo_95", lead.elo_95.value_or(NAN));
}

std::string SprtText(const ratings::Sprt& test, std::span<const uint64_t> counts) {
  const double llr = test.Llr(counts);
  const Decision decision = test.Decide(llr);
  const bool ahead = decision == Decision::kH1;
  const std::string verdict =
      decision == Decision::kContinue
          ? fmt::format("continue: neither {} nor {} Elo is ruled out", test.elo0, test.elo1)
          : fmt::format("{}: a lead of {} Elo fits better than one of {}", ahead ? "H1" : "H0",
                        ahead ? test.elo1 : test.elo0, ahead ? test.elo0 : test.elo1);
  return Aligned({{"Results", fmt::format("{}, from worst to best: {}", Sample(counts),
                                          fmt::join(counts, ", "))},
                  {"Elo (95%)", LeadText(counts)},
                  {"LLR", fmt::format("{:.2f} ({}), with bounds at {:.2f} and {:.2f}", llr,
                                      NameOf(test.model), test.Lower(), test.Upper())},
                  {"Decision", verdict}});
}

}  // namespace odeon::cli
