#include "odeon/services/training/tensors/picks.h"

namespace odeon::tensors {

std::vector<Digit> DigitsOf(const ActionSchema& action) {
  std::vector<Digit> digits;
  for (int choice = 0; choice < std::ssize(action.choices); ++choice) {
    const DomainSchema& domain = action.choices[choice].domain;
    const int64_t most = domain.max - domain.min;
    int64_t weight = 1;
    while (most / weight >= Digit::kBase) weight *= Digit::kBase;
    digits.push_back({choice, weight, static_cast<int>(most / weight) + 1});
    while ((weight /= Digit::kBase) > 0) digits.push_back({choice, weight, Digit::kBase});
  }
  return digits;
}

}  // namespace odeon::tensors
