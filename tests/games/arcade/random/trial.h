#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "odeon/engine/catalogue.h"

namespace odeon::arcade {

inline constexpr int kTrialSteps = 100;

// What came of playing a game at random, and starting it again whenever it ended.
struct Trial {
  enum class End : uint8_t { kPlayed, kTooManyObjects, kTooMuchWork, kFailed };

  std::vector<uint64_t> digests;  // After each step.
  End end = End::kPlayed;
  std::string error;
};

// The seed decides the moves and the chance. Before the step `restore_at` the state is saved and
// restored.
Trial PlayTrial(const GameDefinition& definition, uint64_t seed,
                std::optional<int> restore_at = {});

}  // namespace odeon::arcade
