#include "odeon/services/runner/held_inputs.h"

#include <algorithm>

namespace odeon::hosting {

const Answered& HeldInputs::LatestOf(int seat) const {
  static constexpr Answered kNone;
  return seat < std::ssize(seats_) ? seats_[seat].latest : kNone;
}

void HeldInputs::Hold(int seat, const Answered& answer) {
  seats_.resize(std::max<size_t>(seats_.size(), seat + 1));
  seats_[seat] = {answer, ++arrivals_};
}

void HeldInputs::Forget(int seat) {
  if (seat < std::ssize(seats_)) seats_[seat] = {};
}

std::vector<HeldInputs::Input> HeldInputs::TakeAll() {
  std::vector<Input> inputs;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (Holds(seat)) inputs.push_back({seat, seats_[seat].latest});
  }
  std::ranges::sort(inputs, {}, [&](const Input& input) { return seats_[input.seat].arrival; });
  for (const Input& input : inputs) seats_[input.seat].arrival = 0;
  return inputs;
}

}  // namespace odeon::hosting
