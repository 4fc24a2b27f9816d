#include "odeon/engine/information_state.h"

#include <xxhash.h>

namespace odeon {

template <class T>
void InformationState::Mix(std::span<const T> items) {
  key_ = XXH3_64bits_withSeed(items.data(), items.size_bytes(), key_);
}

void InformationState::Observe(const Observation& observation) {
  const ViewChange& change = observation.change;
  // A step that shows the seat nothing must not show in its key either.
  if (change.cells.empty() && change.hidden.empty() && observation.events.empty()) return;
  Mix<Cell>(change.cells);
  Mix<uint32_t>(change.hidden);
  for (const Event& event : observation.events) {
    Mix<int>({&event.type, 1});
    Mix<int32_t>(event.values);
  }
}

void InformationState::Play(Move move) { Mix<Move>({&move, 1}); }

}  // namespace odeon
